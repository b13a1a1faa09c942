// Symbols, scopes and cases.
#include "evaluate/lower/lowering.hpp"

#include <fmt/format.h>

namespace hence::evaluate {
namespace {

Real input_value(double x, double relative_error) {
  int exponent = 0;
  const double leading = std::ldexp(std::frexp(x, &exponent), 40);
  if (leading != std::floor(leading)) relative_error += 4 * unit_roundoff;
  return normalized({x, relative_error * std::abs(x)});
}

bool is_logarithm(const Expr& e) {
  const bool wraps = e.op() == Op::negate || e.op() == Op::divide;
  return e.op() == Op::log || (wraps && is_logarithm(e[0]));
}

}  // namespace

Tensor Lowering::lower(const Expr& e) {
  // A node's value lasts as long as the innermost scope that it mentions, which hoists it out of the others.
  const auto scope =
      std::find_if(scopes_.rbegin(), scopes_.rend(), [&](const Scope& s) { return (s.name_bit & e.name_bits()) != 0; });
  const std::int64_t serial = scope == scopes_.rend() ? 0 : scope->serial;
  const auto [place, is_new] = slots_.try_emplace(&e, memo_.size());
  const std::size_t slot = place->second;
  if (is_new) memo_.emplace_back();
  if (memo_[slot].serial == serial) return memo_[slot].value;
  Tensor value = lower_afresh(e);
  tape_.spend(4 + value.shape.size() / 4);
  memo_[slot] = {serial, value};
  return value;
}

Tensor Lowering::lower_afresh(const Expr& e) {
  switch (e.op()) {
    case Op::number: return tape_.decimal(e.text(), e.value());
    case Op::pi: return tape_.constant(Code::pi);
    case Op::euler_gamma: return tape_.constant(Code::euler_gamma);
    case Op::infinity: return tape_.exact(HUGE_VAL);
    case Op::symbol:
    case Op::entry: return look_up(name_of(e), scopes_.size());
    case Op::cases: return cases(e.args());
    case Op::derivative: return derivative(e);
    case Op::density:
    case Op::cdf: return density_or_cdf(e);
    case Op::law: throw Refusal(Fault::unsupported, "a law has no value of its own");
    default: break;
  }
  if (is_binder(e.op())) return binder(e);
  boost::container::small_vector<Tensor, 2> args;
  for (const Expr& arg : e.args()) args.push_back(lower(arg));
  const bool absorbs = zeros_ == Zeros::always || (zeros_ == Zeros::beside_logarithms && e.op() == Op::multiply &&
                                                   (is_logarithm(e[0]) || is_logarithm(e[1])));
  return operate(tape_, e.op(), {args.data(), args.size()}, absorbs ? Code::weigh : Code::multiply);
}

Ref Lowering::scalar(const Expr& e) {
  const Tensor value = lower(e);
  if (!value.shape.is_scalar()) throw Refusal(Fault::shape, "a number is needed, not " + to_string(value.shape));
  return value.scalar();
}

Lowering::Name Lowering::name_of(const Expr& variable) {
  Name name{variable.text(), {}};
  for (const Expr& index : variable.args()) name.second.push_back(whole_number(tape_, lower(index), "an index"));
  return name;
}

// Looks in the outermost `scopes` scopes, then at the point.
Tensor Lowering::look_up(const Name& name, std::size_t scopes) {
  for (std::size_t i = scopes; i-- > 0;) {
    const Scope& scope = scopes_[i];
    if (scope.name.first != name.first) continue;
    if (scope.name.second == name.second) return scope.value;
    if (scope.name.second.empty()) return scope.value.entries[position(scope.value.shape, name.second)];
    if (name.second.empty()) {
      Tensor whole = look_up(name, i);
      whole.entries[position(whole.shape, scope.name.second)] = scope.value.scalar();
      whole.determinant.reset();
      return whole;
    }
  }
  if (const auto found = free_values_.find(name); found != free_values_.end()) return found->second;
  return free_values_[name] = free_value(name);
}

Tensor Lowering::free_value(const Name& name) {
  const auto given = point_.values.find(name.first);
  const bool is_given = given != point_.values.end();
  if (is_given && !name.second.empty()) {
    return look_up({name.first, {}}, 0).entries[position(given->second.shape, name.second)];
  }
  const std::optional<Array> supplied =
      !is_given && point_.supply ? point_.supply(name.first, name.second) : std::nullopt;
  const auto label = [&] {
    return name.second.empty() ? name.first : fmt::format("{}_{{{}}}", name.first, fmt::join(name.second, ","));
  };
  if (!is_given && !supplied) throw Refusal(Fault::missing_value, label() + " has no value");
  const Array& array = is_given ? given->second : *supplied;
  Tensor value(array.shape);
  if (array.shape.rows < 1 || array.entries.size() != value.entries.size()) {
    throw Refusal(Fault::shape, "the entries of " + label() + " do not fill its shape");
  }
  for (std::size_t i = 0; i < array.entries.size(); ++i) {
    const Real x = input_value(array.entries[i], array.relative_error);
    value.entries[i] = x.is_zero() ? zero : tape_.input(x);
  }
  return value;
}

Tensor Lowering::lower_with(const Expr& body, const Name& name, Tensor value, Zeros zeros) {
  tape_.spend(2);
  scopes_.push_back({name, formula::name_bit(name.first), std::move(value), ++serial_});
  const Zeros outer = std::exchange(zeros_, zeros);
  Tensor result = lower(body);
  zeros_ = outer;
  scopes_.pop_back();
  return result;
}

Tensor Lowering::cases(std::span<const Expr> args) {
  if (args.empty()) return tape_.input(Real::undefined());
  if (args.size() == 1) return lower(args[0]);
  const Ref condition = scalar(args[0]);
  if (tape_.is_constant(condition)) {
    if (!tape_.value(condition).is_finite()) return condition;
    return tape_.value(condition).is_zero() ? cases(args.subspan(2)) : lower(args[1]);
  }
  const Tensor first = lower(args[1]);
  const Tensor rest = cases(args.subspan(2));
  if (first.shape != rest.shape && !first.shape.is_scalar() && !rest.shape.is_scalar()) {
    throw Refusal(Fault::shape, "the cases differ in shape");
  }
  Tensor result(first.shape.is_scalar() ? rest.shape : first.shape);
  for (std::size_t i = 0; i < result.entries.size(); ++i) {
    result.entries[i] = tape_.push(Code::select, condition, first.entries[i % first.entries.size()],
                                   rest.entries[i % rest.entries.size()]);
  }
  return result;
}

}  // namespace hence::evaluate
