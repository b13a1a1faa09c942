// Integrals: over a stated region, over the support that the integrand implies, or formally.
#include <utility>

#include "proof/resolve/resolver.hpp"

namespace hence::proof {
namespace {

using Is = Condition::Kind;

bool is_infinite(const Tree& bound) {
  return latex::any_node(bound, [](const Node& node) { return node.is(Kind::infinity); });
}

bool has_unnamed_density(const Tree& body) {
  return latex::any_node(body, [](const Node& node) { return operator_of(node) == Operator::density; });
}

// Whether the body takes a logarithm or a general power of something that passes `test`.
template <class Test>
bool needs_positive(const Tree& body, Test test) {
  return latex::any_node(body, [&](const Node& node) {
    const bool root = node.is(Kind::function) && is_one_of(node.text, "ln log sqrt");
    if (!root && !(node.is(Kind::power) && !literal(*node.args[1]))) return false;
    const Tree& base = latex::likeliest(node.args[0]);
    const bool monomial = base->is(Kind::product) || base->is(Kind::fraction);
    return test(*base) ||
           (monomial && std::any_of(base->args.begin(), base->args.end(), [&](const Tree& t) { return test(*t); }));
  });
}

}  // namespace

// In d(σu + μ) the variable is the symbol that does not occur in the bounds, or else the one most like a variable.
Tree Resolver::variable_of_integration(const Node& node) const {
  const Tree& differential = node.args[1];
  if (differential->is(Kind::symbol) || (differential->is(Kind::power) && differential->args[0]->key == "\\sigma"))
    return differential;
  Tree best;
  int best_score = -1;
  for (const Tree& symbol : latex::symbols_of(differential)) {
    const bool in_bounds = latex::mentions(node.args[2], symbol->key) || latex::mentions(node.args[3], symbol->key);
    const int score = (in_bounds ? 0 : 4) + (is_one_of(symbol->key, "u v w x y z") ? 2
                                             : is_one_of(symbol->key, "s t r")     ? 1
                                                                                   : 0);
    if (score > best_score && symbol->key != "\\pi" && bound(symbol->key) == nullptr) {
      best = symbol;
      best_score = score;
    }
  }
  if (!best) throw Unreadable{"the differential has no variable"};
  return best;
}

// dμ is over a vector if the integrand has the μ_k.
Shape Resolver::shape_of_variable(const Tree& variable, const Node& integral) {
  const Tree& body = integral.args[0];
  const Node& region = *integral.args[2];
  if (mode_ == Mode::symbolic && region.is(Kind::power) && !*integral.args[3]) return {whole(region.args[1]), 1};
  if (!variable->is(Kind::symbol) || mode_ == Mode::symbolic) return {};
  const Range* entries = range_of_entries(*variable);
  if (shapes_->of(*variable) || entries == nullptr || !entries->to) return shape_of(*variable);
  const bool by_entries = latex::any_node(body, [&](const Node& node) {
    return node.is(Kind::symbol, variable->text) && node.args.size() == variable->args.size() + 1 &&
           context_.families.is_index(*node.args.back());
  });
  return by_entries && !latex::mentions(body, variable->key) ? Shape{whole(entries->to), 1} : Shape{};
}

Expr Resolver::integrand(const Node& node, const Tree& variable, const Expr& value) {
  Expr body = resolve(node.args[0]);
  if (node.args[1] == variable) return body;
  const Expr slope = derivative_at(variable, 1, [&] { return resolve(node.args[1]); });
  return body * (value.shape() && !value.shape()->is_scalar() ? make(Op::abs, slope) : slope);
}

Expr Resolver::integral(const Node& node) {
  const Tree variable = variable_of_integration(node);
  if (step_.indefinite && !*node.args[2] && !*node.args[3]) return antiderivative(node, variable);
  const bool unbounded =
      !*node.args[3] || (is_infinite(node.args[3]) && (is_infinite(node.args[2]) || node.args[2]->key == "0"));
  const bool formal = step_.integrals_on_both || (unbounded && has_unnamed_density(node.args[0]));
  if (mode_ == Mode::drawn && formal && !takes(Offer::Kind::method, "integrate", ""))
    return formal_integral(node, variable);
  const Shape shape = shape_of_variable(variable, node);
  const Region over = region(node, variable, shape);
  Scope scope(*this);
  const Expr value = scope.bind_variable(variable, shape);
  const Expr body = integrand(node, variable, value);
  return over.op == Op::integral ? make(Op::integral, value, body, over.from, over.to)
                                 : make(over.op, value, body, shape.rows);
}

// From a fixed point, which changes the result only by a constant.
Expr Resolver::antiderivative(const Node& node, const Tree& variable) {
  const Expr to = resolve(variable);
  const Expr from = drawn_value(variable, "start of " + variable->key, Shape{});
  Scope scope(*this);
  const Expr value = scope.bind_variable(variable, Shape{});
  return make(Op::integral, value, integrand(node, variable, value), from, to);
}

// A weighted sum over a few points stands in for the integral. Sides that agree for any such sum agree as integrals, so
// this confirms a step that only rewrites an integrand, whatever the region. It refutes nothing.
Expr Resolver::formal_integral(const Node& node, const Tree& variable) {
  trace_.doubt("the integrands differ, and the integrals could not be worked out",
               step_.changes_variable ? Doubt::misread : Doubt::stand_in);
  if (!variable->is(Kind::symbol)) throw Unreadable{"`" + variable->key + "` cannot be a variable"};
  const Tree symbol = concrete(variable);
  const bool bounded = *node.args[2] && *node.args[3];
  const bool finite_from = bounded && !is_infinite(node.args[2]);
  const bool finite_to = bounded && !is_infinite(node.args[3]);
  const bool whole_support =
      !finite_to && (!finite_from || node.args[2]->key == "0") && (!bounded || step_.has_density);
  const Expr from = finite_from ? resolve(node.args[2]) : Expr(0);
  const Expr to = finite_to ? resolve(node.args[3]) : Expr(0);
  std::vector<Expr> terms;
  for (Expr point : support(symbol, shape_of_variable(symbol, node))) {
    Expr weight = 1;
    if (!whole_support && point.shape() && point.shape()->is_scalar()) {
      const Expr size = make(Op::abs, point);
      weight = constant("weight" + std::to_string(terms.size()) + (finite_from ? "[" : "(") + (finite_to ? "]" : ")"));
      if (finite_from && finite_to) {
        point = from + (to - from) * size / (1 + size);
        weight = weight * (to - from);
      } else if (finite_from || finite_to) {
        point = finite_from ? from + size : to - size;
      } else {
        point = terms.size() == 1 && draw_.number() % 2 == 1 ? -size : size;
      }
    }
    Scope scope(*this);
    scope.bind(symbol->key, point);
    terms.push_back(weight * integrand(node, variable, point));
  }
  return combine(Op::add, terms);
}

Resolver::Region Resolver::region(const Node& node, const Tree& variable, Shape shape) {
  const Node& below = *node.args[2];
  if (*node.args[3] && below) {
    const Tree& lower = below.is(Kind::relation, "=") ? below.args[1] : node.args[2];
    const Expr from = resolve(lower);
    if (shape.is_scalar()) return {.from = from, .to = resolve(node.args[3])};
    if (!is_infinite(lower)) throw Unreadable{"the bounds of an integral over a vector are not understood"};
    return {Op::space_integral};
  }
  const Tree& set = below.is(Kind::relation, "\\in") ? below.args[1] : node.args[2];
  const Node& name = set->is(Kind::power) ? *set->args[0] : *set;
  if (below.is(Kind::relation, "\\succ") && mode_ == Mode::symbolic)
    throw Unreadable{"the size of the matrices is not stated"};
  if (below.is(Kind::relation, "\\succ")) return {Op::cone_integral};
  if (set->is(Kind::power) && set->args[1]->key != "1" && shape.is_scalar())
    throw Unreadable{"the region `" + set->key + "` does not fit its variable"};
  if (letter_of(name.text) == "\\Delta" && !shape.is_scalar()) return {Op::simplex_integral};
  if (set->is(Kind::list) && set->text != "{}" && set->args.size() == 2)
    return {.from = resolve(set->args[0]), .to = resolve(set->args[1])};
  if (name.text == "\\mathbb{R}" && shape.columns == 1) {
    if (!shape.is_scalar()) return {Op::space_integral};
    const bool positive = !name.args.empty() || (mode_ == Mode::drawn && takes(Offer::Kind::structure, "half line",
                                                                               "the integrand vanishes below 0"));
    return {.from = positive ? Expr(0) : -make(Op::infinity), .to = make(Op::infinity)};
  }
  if (below.is(Kind::relation) && !below.is(Kind::relation, "\\in"))
    throw Unreadable{"the region `" + below.key + "` is not understood"};
  if (mode_ == Mode::symbolic) throw Unreadable{"the integral has no bounds"};
  return implied_region(node, variable, shape);
}

Resolver::Region Resolver::implied_region(const Node& node, const Tree& variable, Shape shape) {
  LawCall density;
  latex::walk(node.args[0], [&](const Tree& part) {
    const LawCall call = law_call(*part);
    if (call && call.at && call.at->key == variable->key) density = call;
    return !density;
  });
  if (!density) density = law_of(variable).value_or(LawCall{});
  const Domain domain = domain_of(*variable);
  const Doubt unstated = step_.changes_variable ? Doubt::misread : Doubt::stand_in;
  if (!shape.is_vector()) return {Op::cone_integral};
  if (!shape.is_scalar()) {
    const auto is_entry = [&](const Node& part) { return part.is(Kind::symbol, variable->text); };
    const bool simplex = density ? density.name->law == formula::Law::dirichlet
                                 : domain.get(Is::simplex) != nullptr || needs_positive(node.args[0], is_entry);
    if (!density && domain.get(Is::simplex) == nullptr) trace_.doubt("the integral's region is not stated", unstated);
    return {simplex ? Op::simplex_integral : Op::space_integral};
  }
  if (*node.args[2] || !density) trace_.doubt("the integral's region is not stated", unstated);
  if (density) {
    const formula::Support implied = formula::support(law(density));
    return {.from = implied.from, .to = implied.to};
  }
  const auto is_variable = [&](const Node& part) { return part.key == variable->key; };
  const auto is_complement = [&](const Node& part) { return part.key == "1 - " + variable->key; };
  const Expr infinity = make(Op::infinity);
  if (needs_positive(node.args[0], is_complement)) return {.from = 0, .to = 1};
  const bool positive =
      needs_positive(node.args[0], is_variable) ||
      takes(Offer::Kind::notation, "positive " + variable->key, "`" + variable->key + "` is integrated from 0");
  return {.from = positive ? Expr(0) : -infinity, .to = infinity};
}

}  // namespace hence::proof
