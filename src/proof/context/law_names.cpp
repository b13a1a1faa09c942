#include "proof/context/law_names.hpp"

#include <array>

#include "proof/context/ellipsis.hpp"

namespace hence::proof {
namespace {

using formula::Law;

constexpr std::array<LawName, 28> laws{{
    {"N Normal Norm Gaussian Gauss MVN", Law::normal, "mv", false, 1, "a standard deviation"},
    {"Gam Gamma Ga G", Law::gamma, "++", false, 1, "a scale"},
    {"St", Law::student_t, "mv+", false, 1, "a squared scale"},
    {"t T Student", Law::student_t, "mv+", false, 1, "a precision"},
    {"t", Law::student_t, "+"},
    {"Exp Expo Exponential", Law::exponential, "+", false, 0, "a scale"},
    {"Bet Beta Be", Law::beta, "++"},
    {"U Unif Uniform", Law::uniform, ".>"},
    {"\\chi^2", Law::chi_squared, "+"},
    {"F", Law::f, "++"},
    {"LN LogNormal Lognormal", Law::log_normal, ".+"},
    {"IG InvGam InvGamma", Law::inverse_gamma, "++"},
    {"Laplace Lap", Law::laplace, ".+"},
    {"Cauchy", Law::cauchy, ".+"},
    {"Wald", Law::wald, "++"},
    {"vM", Law::von_mises, ".+"},
    {"Bern Bernoulli Ber", Law::bernoulli, "p", true},
    {"Bin Binom Binomial", Law::binomial, "np", true},
    {"BetBin BetaBin", Law::beta_binomial, "n++", true},
    {"Poiss Poisson Pois Poi Po", Law::poisson, "+", true},
    {"Geom Geo Geometric", Law::geometric, "p", true},
    {"NB NegBin", Law::negative_binomial, "+p", true},
    {"Cat Categorical", Law::categorical, "s", true},
    {"Mult Multi Multinomial", Law::multinomial, "ns", true},
    {"Dir Dirichlet", Law::dirichlet, "a"},
    {"W Wishart", Law::wishart, "v+"},
    {"IW", Law::inverse_wishart, "v+"},
    {"MN", Law::matrix_normal, "mvv"},
}};

}  // namespace

const LawName* law_named(const Node& head, std::size_t parameters) {
  const std::string_view word = head.is(Kind::symbol) ? latex::word_of(head.text) : head.key;
  // A lone italic letter is more often a function of the author's own.
  if (head.is(Kind::symbol) && word == head.text && word != "N" && !(word == "t" && parameters == 3)) return nullptr;
  for (const LawName& name : laws) {
    if (name.parameters.size() == parameters && is_one_of(word, name.spellings)) return &name;
  }
  return nullptr;
}

LawCall law_call(const Node& node) {
  if (!node.is(Kind::apply)) return {};
  const bool density = !node.text.empty();
  LawCall call{.parameters = node.args[density ? 2 : 1]->args};
  if (density) {
    const std::vector<Tree>& values = node.args[1]->args;
    call.at = values.size() == 1 && !values[0]->is(Kind::big, run_of_items) ? values[0]
                                                                            : latex::make(Kind::list, "()", values);
  }
  for (Tree& parameter : call.parameters) {
    if (parameter->is(Kind::relation, "=")) parameter = parameter->args[1];  // N(\mu = 0, \sigma^2 = 1)
    if (parameter->is(Kind::big, run_of_items)) parameter = latex::make(Kind::list, "()", {parameter});
  }
  call.name = law_named(*node.args[0], call.parameters.size());
  if (call && call.name->law == Law::multinomial && is_one_of(letter_of(call.parameters[1]->text), "n N")) {
    std::swap(call.parameters[0], call.parameters[1]);
  }
  return call;
}

}  // namespace hence::proof
