// Named laws, and the conventions for their parameters.
#include <utility>

#include "proof/resolve/resolver.hpp"

namespace hence::proof {

using formula::Law;

Expr Resolver::law(const LawCall& call) {
  const LawName& name = *call.name;
  std::vector<Expr> parameters;
  for (std::size_t i = 0; i < call.parameters.size(); ++i) {
    if (name.parameters[i] == 'n' && mode_ == Mode::drawn) whole_if_closed(call.parameters[i]);
    parameters.push_back(resolve(call.parameters[i]));
  }
  if (name.law == Law::geometric || name.law == Law::negative_binomial) {
    trace_.doubt("the law may count trials or failures", Doubt::misread);
  }
  if (name.parameters == "+" && name.law == Law::student_t) return formula::law(name.law, {0, 1, parameters[0]});
  if (name.disputed >= 0) {
    const auto place = static_cast<std::size_t>(name.disputed);
    const std::string spelling(name.spellings.substr(0, name.spellings.find(' ')));
    const bool squared = call.parameters[place]->is(Kind::power) || !parameters[place].shape() ||
                         !parameters[place].shape()->is_scalar();
    const bool open = mode_ != Mode::symbolic && !(name.law == Law::normal && squared);
    const bool other = open && takes(Offer::Kind::convention, "law " + spelling,
                                     "`" + spelling + "` takes " + std::string(name.other_convention));
    Expr& parameter = parameters[place];
    if (other && name.law == Law::normal) {
      parameter = pow(parameter, 2);
    } else if (other != (spelling == "St")) {  // St(μ, λ, ν) is Bishop's, with a precision.
      parameter = pow(parameter, -1);
    }
  }
  // N(0, Σ) and MN(0, U, V) have as many zeros as they need.
  if (name.parameters.front() == 'm' && parameters[0] == Expr(0) && parameters[1].shape() &&
      parameters[1].shape()->rows > 1) {
    const bool matrix = name.law == Law::matrix_normal && parameters[2].shape();
    parameters[0] = make(Op::zeros, parameters[1].shape()->rows, matrix ? parameters[2].shape()->rows : 1);
  }
  return formula::law(name.law, std::move(parameters));
}

// A law's density; or, for the law itself, its parameters, so that two laws are equal if those are.
Expr Resolver::named_law(const LawCall& call) {
  if (call.at && call.name->discrete && mode_ == Mode::drawn && call.name->parameters.back() != 's')
    whole_if_closed(call.at);
  const Expr named = law(call);
  if (call.at) return make(Op::density, resolve(call.at), named);
  std::vector<Expr> entries{static_cast<int>(call.name->law)};
  for (const Expr& parameter : named.args()) entries.push_back(make(Op::vec, parameter));
  return {Op::above, std::move(entries)};
}

std::optional<LawCall> Resolver::law_of(const Tree& symbol) {
  if (mode_ == Mode::symbolic || !symbol->is(Kind::symbol)) return std::nullopt;
  int rank = 0;
  for (const Fact* fact : context_.facts.laws_of(symbol->text, scene_.passage, step_.cited)) {
    const Node& subject = *fact->subject;
    LawCall call = law_call(*fact->value);
    if (!call || call.at || subject.args.size() != symbol->args.size() || !matches_symbol(subject, *symbol, nullptr))
      continue;
    if (!chooses(*fact, "law of " + variable_name(symbol->text), "", rank)) continue;
    // The parameters of y_i ~ N(μ_i, σ²) are those of this member.
    for (std::size_t place = 0; place < subject.args.size(); ++place) {
      for (Tree& parameter : call.parameters)
        parameter = latex::substitute(parameter, subject.args[place]->key, symbol->args[place]);
    }
    return call;
  }
  return std::nullopt;
}

// The law of a scalar variable: the stated one, or under some readings an arbitrary one with a density.
std::optional<Expr> Resolver::continuous_law(const Tree& symbol) {
  if (const std::optional<LawCall> stated = law_of(symbol)) return law(*stated);
  const std::string name = variable_name(symbol->text);
  const auto integrates = [](const Tree& side) {
    return latex::any_node(side, [](const Node& node) { return node.is(Kind::integral) || node.is(Kind::derivative); });
  };
  if (step_.parameter || std::none_of(step_.sides.begin(), step_.sides.end(), integrates)) return std::nullopt;
  const bool real = takes(Offer::Kind::notation, "continuous", "random variables have densities");
  if (!real && !takes(Offer::Kind::structure, "continuous and positive", "the random variables are positive"))
    return std::nullopt;
  trace_.doubt("the law of `" + symbol->key + "` is not stated");
  const Expr first = constant(name + " first");
  return formula::law(real ? Law::logistic : Law::gamma, {real ? first : first + 1, constant(name + " second")});
}

}  // namespace hence::proof
