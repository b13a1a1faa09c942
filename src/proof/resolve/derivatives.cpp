// Derivatives, limits and evaluation brackets.
#include <utility>

#include "proof/resolve/resolver.hpp"

namespace hence::proof {
namespace {

constexpr int max_order = 8;

}  // namespace

// The variable that a bracket or a prime leaves unnamed: that of the chain's integrals, or else the most like one.
Tree Resolver::likely_variable(const Node& node) const {
  Tree found;
  const auto consider = [&](const Tree& symbol) {
    if (!found && latex::mentions(node.args[0], symbol->key) && bound(symbol->key) == nullptr) found = symbol;
  };
  std::vector<Tree> sides(step_.sides.begin(), step_.sides.end());
  for (const Passage* passage : std::span(scene_.neighbours()).first(1)) {
    for (const latex::Side& side : passage->sides) sides.push_back(side.tree);
  }
  for (const Tree& side : sides) {
    if (!side || found) continue;
    latex::walk(side, [&](const Tree& part) {
      if (part->is(Kind::integral) && part->args[1]->is(Kind::symbol)) consider(part->args[1]);
      return !found;
    });
  }
  for (const char* letter : {"x", "t", "u", "z", "y", "s", "r", "v", "w", "\\theta"}) {
    if (!latex::mentions(node.args[1], letter) && !latex::mentions(node.args[2], letter))
      consider(latex::symbol(letter));
  }
  for (const Tree& symbol : latex::symbols_of(node.args[0])) consider(symbol);
  if (!found) throw Unreadable{"it is not clear what varies in `" + node.key + "`"};
  return found;
}

Expr Resolver::derivative_at(const Tree& variable, int order, const std::function<Expr()>& body) {
  if (order < 0 || order > max_order) throw Unreadable{"a derivative's order is past the limit of 8"};
  const Expr at = resolve(variable);
  Scope scope(*this);
  const Expr varied = scope.bind_variable(variable, at.shape());
  Expr slope = body();
  for (int i = 0; i < order; ++i) slope = make(Op::derivative, varied, slope);
  return varied == at ? slope : make(Op::let, varied, slope, at);
}

Expr Resolver::derivative(const Node& node) {
  const Tree variable = *node.args[1] ? node.args[1] : likely_variable(node);
  const Tree& body = latex::likeliest(node.args[0]);
  const bool is_variable =
      variable->is(Kind::symbol) || (variable->is(Kind::power) && variable->args[0]->is(Kind::symbol));
  if (!is_variable) return opaque(node);
  const Tree symbol = variable->is(Kind::symbol) ? variable : variable->args[0];
  // In dL(â)/da the hat marks where the derivative is taken.
  const Tree hatted = latex::symbol("\\hat{" + symbol->text + "}", symbol->args);
  const bool at_estimate = !latex::mentions(body, symbol->key) && latex::mentions(body, hatted->key);
  const Tree varied = !at_estimate ? variable : latex::replace(variable, symbol.get(), hatted);
  // In ∇_x f(μ) it is taken at μ.
  if (!at_estimate && body->is(Kind::apply) && operator_of(*body) != Operator::expectation &&
      !latex::mentions(body, symbol->key)) {
    const std::vector<Tree> arguments = arguments_of(*body);
    const bool is_point =
        arguments.size() == 1 && variable == symbol && is_one_of(symbol->key, "x t") && !is_moment(operator_of(*body));
    if (is_point &&
        takes(Offer::Kind::notation, "at " + body->key, "the derivative is taken at `" + arguments[0]->key + "`")) {
      Scope scope(*this);
      scope.bind(symbol->key, resolve(arguments[0]));
      return resolve(latex::make(Kind::derivative, node.text,
                                 {latex::replace(body, arguments[0].get(), symbol), variable, node.args[2]}));
    }
  }
  bool depends = true;
  const int definitions = trace_.definitions;
  Expr slope = derivative_at(varied, whole(node.args[2]), [&] {
    Expr inner = resolve(body);
    const Expr& own = bindings_.back().value;
    depends = depends_on(inner, (own.op() == Op::sqrt ? own[0] : own).text());
    return inner;
  });
  if (mode_ != Mode::drawn) return slope;
  // y in dy/dx is a function of x that the document may not have defined.
  const bool free =
      trace_.leaves[side_].contains(leaf_of(*body)) || (trace_.definitions == definitions && !body->is(Kind::symbol));
  if (!depends && is_name(body) && (free || !slope.shape() || !slope.shape()->is_scalar())) return opaque(node);
  if (!depends && body->is(Kind::apply))
    trace_.doubt("`" + body->key + "` may mark where the derivative is taken", Doubt::misread);
  for (const Tree& other : latex::symbols_of(body)) {
    const bool constant =
        other->key == symbol->key || other->key == "\\pi" || other->key == "e" || !domain_of(*other).empty();
    if (!constant && (is_capital(other->text) || is_one_of(other->text, "u v w y z f g h")) &&
        bound(other->key) == nullptr && trace_.leaves[side_].contains(leaf_of(*other))) {
      if (!depends) return opaque(node);
      trace_.doubt("`" + other->key + "` may depend on `" + symbol->key + "`", Doubt::stand_in);
    }
  }
  if (!slope.shape() || !slope.shape()->is_scalar()) {
    if (takes(Offer::Kind::convention, "layout", "derivatives are laid out transposed"))
      return make(Op::transpose, slope);
  }
  return slope;
}

Expr Resolver::limit(const Node& node) {
  const Expr target = resolve(node.args[2]);
  Scope scope(*this);
  const Expr variable = scope.bind_variable(node.args[1], Shape{});
  return make(Op::limit, variable, resolve(node.args[0]), target, node.text.empty() ? 0 : node.text == "+" ? 1 : -1);
}

Expr Resolver::evaluated(const Node& node) {
  const auto value = [](const Tree& bound) { return bound->is(Kind::relation, "=") ? bound->args[1] : bound; };
  const Tree variable = node.args[1]->is(Kind::relation, "=") ? node.args[1]->args[0] : likely_variable(node);
  const Expr from = resolve(value(node.args[1]));
  const Expr to = *node.args[2] ? resolve(value(node.args[2])) : from;
  Scope scope(*this);
  const Expr varied = scope.bind_variable(variable, from.shape());
  const Expr body = resolve(node.args[0]);
  return *node.args[2] ? make(Op::bracket, varied, body, from, to) : make(Op::let, varied, body, from);
}

}  // namespace hence::proof
