#include "proof/resolve/resolver.hpp"

#include <cmath>
#include <utility>

#include "hence/evaluate/evaluate.hpp"

namespace hence::proof {
namespace {

constexpr int max_resolution_depth = 400;
constexpr std::int64_t max_nodes = 60'000;

// The value of an expression in whole numbers alone.
std::optional<double> folded(const Expr& expr) {
  if (expr.op() == Op::number) return expr.value();
  if (expr.op() < Op::negate || expr.op() > Op::multiply || expr.depth() > 8) return std::nullopt;
  const std::optional<double> first = folded(expr[0]);
  const std::optional<double> last = folded(expr.args().back());
  if (!first || !last) return std::nullopt;
  switch (expr.op()) {
    case Op::negate: return -*first;
    case Op::add: return *first + *last;
    case Op::subtract: return *first - *last;
    default: return *first * *last;
  }
}

}  // namespace

Expr combine(Op op, std::span<const Expr> terms) {
  if (terms.empty()) return op == Op::add ? 0 : 1;
  if (terms.size() == 1) return terms.front();
  const std::size_t half = (terms.size() + 1) / 2;
  return make(op, combine(op, terms.first(half)), combine(op, terms.subspan(half)));
}

Resolver::Scope::~Scope() {
  resolver_.bindings_.resize(size_);
  if (memo_) resolver_.memo_ = std::move(*memo_);
}

void Resolver::Scope::forget() {
  Memo before = std::exchange(resolver_.memo_, {});
  if (!memo_) memo_ = std::move(before);
}

void Resolver::Scope::bind_index(const std::string& name, int value) {
  resolver_.bindings_.push_back({name, value, value});
}

void Resolver::Scope::bind(const std::string& name, const Expr& value) {
  forget();
  const bool whole = value.op() == Op::number && value.value() == std::floor(value.value()) && value.value() < 1e6;
  resolver_.bindings_.push_back({name, value, whole ? std::optional(static_cast<int>(value.value())) : std::nullopt});
}

Expr Resolver::Scope::bind_variable(const Tree& variable, std::optional<Shape> shape) {
  const bool squared = variable->is(Kind::power) && variable->args[1]->key == "2";
  const Tree& written = squared ? variable->args[0] : variable;
  if (!written->is(Kind::symbol)) throw Unreadable{"`" + variable->key + "` cannot be a variable"};
  const Tree symbol = resolver_.concrete(written);
  std::string name = squared ? variable->key : symbol->key;
  // A name of its own keeps the variable from capturing a drawn symbol or an outer variable.
  if (resolver_.mode_ != Mode::symbolic) name += "#" + std::to_string(resolver_.bindings_.size());
  Expr fresh = formula::symbol(name, shape ? *shape : resolver_.shape_of(*symbol));
  bind(symbol->key, squared ? make(Op::sqrt, fresh) : fresh);
  return fresh;
}

Resolver::Resolver(const Step& step, const Reading& reading, Draw& draw, Mode mode)
    : step_(step),
      scene_(*step.scene),
      context_(scene_.context),
      reading_(reading),
      draw_(draw),
      mode_(mode),
      shapes_(&scene_.shapes(true)) {
  if (shapes_->forms().any_array() && may_take_local_shapes() &&
      takes(Offer::Kind::notation, "local shapes", "shapes come from this chain alone")) {
    shapes_ = &scene_.shapes(false);
  }
}

// A number for a matrix would make AB = BA true, and a stated size is not to be overruled.
bool Resolver::may_take_local_shapes() const {
  for (const Tree& side : step_.sides) {
    for (const Tree& symbol : latex::symbols_of(side)) {
      const Condition* stated = domain_of(*symbol).get(Condition::Kind::array);
      if (stated != nullptr && literal(*stated->first)) return false;
      if (shapes_->of(*symbol) && !scene_.shapes(false).of(*symbol)) return false;
    }
  }
  return true;
}

Expr Resolver::resolve_side(std::size_t side, const Tree& tree) {
  side_ = side;
  memo_.clear();
  // The other side may have ended in an exception.
  frames_.clear();
  expanding_.clear();
  drawing_.clear();
  counting_ = false;
  depth_ = 0;
  return resolve(tree);
}

bool Resolver::takes(Offer offer) {
  if (reading_.contains(offer.name)) return true;
  const auto known =
      std::find_if(trace_.offers.begin(), trace_.offers.end(), [&](const Offer& o) { return o.name == offer.name; });
  (known == trace_.offers.end() ? trace_.offers.emplace_back(std::move(offer)) : *known).sides |= 1U << side_;
  return false;
}

bool Resolver::takes(Offer::Kind kind, const std::string& name, const std::string& note) {
  if (!takes({.kind = kind, .name = name, .subject = name})) return false;
  if (kind == Offer::Kind::convention) trace_.conventions.insert(name);
  if (!note.empty()) {
    (kind == Offer::Kind::structure ? trace_.conditions
     : kind == Offer::Kind::guess   ? trace_.guesses
                                    : trace_.notes)
        .insert(note);
  }
  return true;
}

const Resolver::Binding* Resolver::bound(std::string_view name) const {
  const auto found =
      std::find_if(bindings_.rbegin(), bindings_.rend(), [&](const Binding& b) { return b.name == name; });
  return found == bindings_.rend() ? nullptr : &*found;
}

double Resolver::value_of(const Expr& expr) {
  if (const std::optional<double> value = folded(expr)) return *value;
  const evaluate::Result result = evaluate::evaluate(expr, draw_.point, {.max_work = 100'000});
  work_ += result.work / 20;
  return result.has_value() && result.shape.is_scalar() ? result.front().value.to_double() : NAN;
}

std::optional<int> Resolver::whole_if_closed(const Tree& tree) {
  if (const std::optional<int> value = literal(*tree)) return value;
  const bool was_counting = std::exchange(counting_, true);
  const Expr expr = resolve(tree);
  counting_ = was_counting;
  const double value = value_of(expr);
  if (!(std::abs(value) < 1e9)) return std::nullopt;
  if (std::abs(value - std::round(value)) > 1e-9) throw Inadmissible{};
  return static_cast<int>(std::round(value));
}

int Resolver::whole(const Tree& tree) {
  const std::optional<int> value = whole_if_closed(tree);
  if (!value) throw Unreadable{"`" + tree->key + "` must be a fixed whole number here"};
  return *value;
}

void Resolver::spend(std::int64_t nodes) {
  work_ += nodes;
  if (work_ > max_nodes) throw Unreadable{"written out, the step has more than the limit of 60,000 terms"};
}

Expr Resolver::resolve(const Tree& tree) {
  spend(1);
  if (++depth_ > max_resolution_depth) throw Unreadable{"definitions nest too deeply"};
  const bool may_be_defined =
      !tree->is(Kind::symbol) && !tree->is(Kind::number) && !tree->is(Kind::product) && !tree->is(Kind::ambiguous);
  const std::optional<Expr> replaced = may_be_defined ? defined(tree) : std::nullopt;
  Expr expr = replaced ? *replaced : resolve_plainly(tree);
  --depth_;
  return expr;
}

Expr Resolver::ambiguous(const Node& node) {
  for (std::size_t i = 1; i < node.args.size(); ++i) {
    const std::string rank = std::to_string(i);
    const std::string note = "`" + node.key + "` is read as `" + node.args[i]->key + "`";
    if (takes(Offer::Kind::notation, "every " + node.text + rank, note) ||
        takes(Offer::Kind::notation, node.text + rank + node.key, note)) {
      return resolve(node.args[i]);
    }
  }
  return resolve(node.args.front());
}

// A decimal that a step arrives at is right if it matches to its last digit.
Expr Resolver::numeral(const Node& node) {
  Expr exact = formula::number(node.text);
  const std::size_t point = node.text.find('.');
  if (point == std::string::npos || mode_ != Mode::drawn || exact.value() == 0 || !expanding_.empty()) return exact;
  const auto is_this = [&](const Node& other) { return other.key == node.key; };
  const bool many_digits = node.text.size() - node.text.find_first_not_of("0.") > (exact.value() < 1 ? 2 : 3);
  const bool alone = latex::symbols_of(step_.sides[side_]).empty() && step_.sides[side_]->depth <= 2;
  if (!(alone || many_digits) ||
      (side_ == 0 &&
       !(step_.sides[0]->is(Kind::number) || (many_digits && latex::symbols_of(step_.sides[0]).empty()))) ||
      latex::any_node(step_.sides[1 - side_], is_this) || is_inequality(step_.sign)) {
    return exact;
  }
  evaluate::Array value(exact.value());
  value.relative_error = (many_digits && side_ == 1 ? 1 : 0.5) *
                         std::pow(10, 1 - static_cast<int>(node.text.size() - point)) / exact.value();
  draw_.point.values.insert_or_assign(node.text, value);
  trace_.rounded = true;
  trace_.notes.insert("`" + node.text + "` is rounded");
  return formula::symbol(node.text, Shape{});
}

Expr Resolver::resolve_plainly(const Tree& tree) {
  const Node& node = *tree;
  switch (node.kind) {
    case Kind::number: return numeral(node);
    case Kind::infinity: return make(Op::infinity);
    case Kind::symbol: return symbol(tree);
    case Kind::opaque: return opaque(node);
    case Kind::sum: return sum(node);
    case Kind::negate: return -resolve(node.args[0]);
    case Kind::product: return product(node);
    case Kind::fraction: {
      const Expr numerator = resolve(node.args[0]);
      return numerator / resolve(node.args[1]);
    }
    case Kind::power: return power(node);
    case Kind::transpose: return make(Op::transpose, resolve(node.args[0]));
    case Kind::factorial:
    case Kind::binomial:
    case Kind::function: return function(node);
    case Kind::operation: return operation(node);
    case Kind::apply: return call(tree);
    case Kind::bars:
    case Kind::norm: return bars(node);
    case Kind::angle: return call(tree);
    case Kind::entry: return entry(node);
    case Kind::big: return big(node);
    case Kind::integral: return integral(node);
    case Kind::derivative: return derivative(node);
    case Kind::limit: return limit(node);
    case Kind::evaluated: return evaluated(node);
    case Kind::matrix: return blocks(node);
    case Kind::cases: return cases(node);
    case Kind::list: return stacked(tree);
    case Kind::relation: return condition(tree);
    case Kind::ambiguous: return ambiguous(node);
    case Kind::dots: throw Unreadable{"the pattern behind the dots is not plain"};
    default: throw Unreadable{"something is missing from the expression"};
  }
}

}  // namespace hence::proof
