// Probabilities and unnamed densities. All come from one random joint law, a mixture of three laws under each of which
// the variables are independent. So any set of variables has a density in closed form, and the marginals agree.
#include <fmt/core.h>

#include <utility>

#include "proof/resolve/resolver.hpp"

namespace hence::proof {
namespace {

// p, P, Pr, p_θ and f_X are one law; q and p_1 are others.
std::string law_name(const Node& head) {
  const std::string_view word = latex::word_of(head.text);
  const bool of_variable = !head.args.empty() && is_capital(head.args[0]->text);
  const bool plain = head.args.empty() || head.key == "p_{\\theta}";
  return (is_one_of(word, "p P Pr Prob") && (plain || of_variable)) || (word == "f" && of_variable) ? "p" : head.key;
}

Tree cdf_of(const Tree& variable, const Tree& at) {
  return latex::make(Kind::apply, {},
                     {latex::symbol("F", {variable}), latex::make(Kind::list, {}, {at}), latex::make(Kind::list)});
}

bool is_variable(const Tree& tree) { return tree->is(Kind::symbol) && is_capital(tree->text); }

}  // namespace

bool Resolver::independent() {
  // An author who arrives at a covariance does not take it to be zero.
  const auto has_covariance = [](const Tree& side) {
    return latex::any_node(side, [](const Node& node) { return operator_of(node) == Operator::covariance; });
  };
  if (has_covariance(step_.sides[1]) && !has_covariance(step_.sides[0])) return false;

  return takes(Offer::Kind::structure, "independent", "the random variables are independent");
}

std::vector<Expr> Resolver::support(const Tree& symbol, Shape shape, int size) {
  const std::string name =
      step_.has_density ? variable_name(symbol->text) : latex::symbol(variable_name(symbol->text), symbol->args)->key;
  std::vector<Expr> values;
  values.reserve(static_cast<std::size_t>(size));
  for (int k = 0; k < size; ++k)
    values.push_back(drawn_value(symbol, fmt::format("{}@{}.{}.{}", name, k, shape.rows, shape.columns), shape));
  return values;
}

// The variable, if the reading has one, given which the others are independent.
Tree Resolver::common_cause() {
  for (const Tree& variable : step_.conditioned_on) {
    const std::string name = variable_name(variable->text);
    if (takes(Offer::Kind::structure, "independent given " + name,
              "the other variables are independent given `" + variable->key + "`"))
      return variable;
  }
  return nullptr;
}

// One variable's probability, under a law that depends on `tilt`.
Expr Resolver::mass(const std::string& name, const Observed& one, const Expr& tilt) {
  const std::string own = name + " " + variable_name(one.variable->text);
  const auto weight = [&](const Expr& value) {
    return constant(own + " floor") / 2 + pow(as_number(value) - 2 * constant(own) * tilt, 2);
  };
  std::vector<Expr> weights = support(one.variable, one.value.shape().value_or(Shape{}));
  for (Expr& value : weights) value = weight(value);
  spend(20);
  return weight(one.value) / combine(Op::add, weights);
}

Expr Resolver::joint(const std::string& head, const std::vector<Observed>& observed) {
  if (observed.empty()) return 1;
  const Expr tilt =
      head == "p" && step_.parameter && step_.has_derivative ? arbitrary("tilt", {resolve(step_.parameter)}) : 1;
  const Tree cause = common_cause();
  const auto is_cause = [&](const Observed& one) {
    return cause && variable_name(one.variable->text) == variable_name(cause->text);
  };
  const auto seen = std::find_if(observed.begin(), observed.end(), is_cause);
  // The classes of the mixture are the values of the common cause, if there is one.
  const std::vector<Expr> classes = seen != observed.end() ? std::vector{seen->value}
                                    : cause                ? support(cause, shape_of(*cause))
                                                           : std::vector<Expr>(independent() ? 1 : 3);
  std::vector<Expr> terms;
  std::vector<Expr> shares;
  for (const Expr& value : classes) {
    const std::string name = cause ? head : fmt::format("{} class {}", head, terms.size());
    shares.push_back(cause ? mass(name, {cause, value}, tilt) : constant(name));
    std::vector<Expr> factors{shares.back()};
    for (const Observed& one : observed) {
      if (!is_cause(one)) factors.push_back(mass(name, one, cause ? tilt * arbitrary("cause", {value}) : tilt));
    }
    terms.push_back(combine(Op::multiply, factors));
  }
  return cause ? combine(Op::add, terms) : combine(Op::add, terms) / combine(Op::add, shares);
}

// The variables and their values before a density's bar (part 1) or after it (part 2).
std::vector<Resolver::Observed> Resolver::observations(const Node& node, std::size_t part) {
  const Node& head = *node.args[0];
  const bool named_by_head = part == 1 && law_name(head) == "p" && head.args.size() == node.args[1]->args.size() &&
                             is_capital(head.args[0]->text);
  std::vector<Observed> observed;
  std::vector<Tree> arguments = node.args[part]->args;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Tree argument = arguments[i];
    if (argument->is(Kind::operation, "\\cap") || argument->is(Kind::operation, "\\wedge")) {
      arguments.insert(arguments.end(), argument->args.begin(), argument->args.end());
    } else if (argument->is(Kind::relation, "=") && argument->args[0]->is(Kind::symbol)) {
      observed.push_back({argument->args[0], resolve(argument->args[1])});
    } else {
      const std::vector<Tree> symbols = latex::symbols_of(argument);
      const Tree variable = named_by_head ? head.args[i] : symbols.empty() ? latex::symbol("x") : symbols.front();
      const bool is_value = !latex::any_node(
          argument, [](const Node& n) { return n.is(Kind::relation) || n.is(Kind::operation) || n.is(Kind::dots); });
      for (const Expr& value : is_value ? list_items(argument) : std::vector{opaque(*argument)})
        observed.push_back({variable, value});
    }
  }
  return observed;
}

Expr Resolver::conditional(const Node& node, std::vector<Observed> observed) {
  const std::string head = law_name(*node.args[0]);
  const std::vector<Observed> given = observations(node, 2);
  observed.insert(observed.end(), given.begin(), given.end());
  for (const Observed& one : observed)
    add_leaf((head == "p" ? "law of " : head + " of ") + variable_name(one.variable->text));
  const Expr numerator = joint(head, observed);
  return given.empty() ? numerator : numerator / joint(head, given);
}

Expr Resolver::density(const Node& node) {
  const std::vector<Observed> observed = observations(node, 1);
  if (observed.size() == 1 && node.text.empty() && law_name(*node.args[0]) == "p") {
    if (const std::optional<Expr> known = continuous_law(observed[0].variable))
      return make(Op::density, observed[0].value, *known);
  }
  trace_.doubt("the law behind `" + node.args[0]->key + "` is not stated");
  return conditional(node, observed);
}

Expr Resolver::distribution_function(const Node& node) {
  const Tree variable = concrete(node.args[0]->args[0]);
  const Tree& at = node.args[1]->args[0];
  if (const std::optional<Expr> known = continuous_law(variable)) return make(Op::cdf, resolve(at), *known);
  if (!step_.has_compound_event) return unknown_function(node);
  trace_.coarse = true;
  const Expr bound = resolve(at);
  const Tree mean = latex::make(Kind::angle, {}, {variable, latex::none()});
  return expectation(*mean, [&] { return make(Op::less_equal, resolve(variable), bound); });
}

// Pr(X ≤ bound), or if `strict` Pr(X < bound). They differ if X is discrete.
Expr Resolver::chance_below(const Tree& variable, const Tree& bound, bool strict) {
  const std::optional<LawCall> stated = law_of(concrete(variable));
  if (stated && stated->name->discrete) {
    if (!bound->is(Kind::number)) whole_if_closed(bound);
    const Expr at = resolve(bound);
    return make(Op::cdf, strict ? make(Op::ceil, at) - 1 : at, law(*stated));
  }
  if (strict && !stated) {
    // For a variable whose law is not stated, the bound's own mass is 0 only if it is continuous.
    const bool counts = latex::any_node(
        bound, [&](const Node& node) { return is_one_of(node.key, "j k m n") || scene_.whole.contains(node.key); });
    if (counts) return opaque(*latex::make(Kind::relation, "<", {variable, bound}));
    trace_.doubt("the end of a range matters if the variable is discrete", Doubt::stand_in);
  }
  return resolve(cdf_of(variable, bound));
}

Expr Resolver::probability(const Node& node) {
  const std::vector<Tree> arguments = arguments_of(node);
  const auto compares = [](const Node& part) {
    return part.is(Kind::relation) && (is_inequality(part.text) || !part.args[0]->is(Kind::symbol));
  };
  if (std::none_of(arguments.begin(), arguments.end(),
                   [&](const Tree& event) { return latex::any_node(event, compares); })) {
    return density(node);
  }
  const Node& event = *arguments.front();
  const auto below = [](const Node& part) { return part.is(Kind::relation) && is_one_of(part.text, "< \\leq"); };
  if (arguments.size() == 1 && !step_.has_compound_event) {
    if (event.is(Kind::relation) && is_inequality(event.text) && is_variable(event.args[0])) {
      const Expr chance = chance_below(event.args[0], event.args[1], is_one_of(event.text, "< \\geq"));
      return below(event) ? chance : 1 - chance;
    }
    if (event.is(Kind::operation, "\\wedge") && event.args.size() == 2 && below(*event.args[0]) &&
        below(*event.args[1]) && event.args[0]->args[1] == event.args[1]->args[0] &&
        is_variable(event.args[1]->args[0])) {
      const Tree& variable = event.args[1]->args[0];
      const Expr upper = chance_below(variable, event.args[1]->args[1], event.args[1]->text == "<");
      return upper - chance_below(variable, event.args[0]->args[0], event.args[0]->text != "<");
    }
  }
  if (!node.text.empty() || latex::any_node(node.args[1], [](const Node& part) {
        return part.is(Kind::relation, "=") || part.is(Kind::opaque);
      })) {
    return opaque(node);
  }
  trace_.coarse = true;
  const Tree mean = latex::make(Kind::angle, {}, {node.args[1], latex::none()});
  return expectation(*mean, [&] { return condition(node.args[1]); });
}

}  // namespace hence::proof
