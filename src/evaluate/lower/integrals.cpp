// Integrals, limits and evaluation brackets.
#include <array>

#include "evaluate/lower/lowering.hpp"

namespace hence::evaluate {
namespace {

bool may_jump(const Expr& e) {
  constexpr std::array jumps = {Op::cases, Op::sign,       Op::floor,     Op::ceil,    Op::equal,
                                Op::less,  Op::less_equal, Op::not_equal, Op::density, Op::cdf};
  return std::any_of(jumps.begin(), jumps.end(), [&](Op op) { return contains(e, op); });
}

bool has_binder(const Expr& e) {
  constexpr std::array binders = {Op::sum, Op::product, Op::integral, Op::expectation, Op::limit};
  return std::any_of(binders.begin(), binders.end(), [&](Op op) { return contains(e, op); });
}

// The variables of a cone are the Cholesky factor's entries.
Tensor matrix_from_factor(Tape& tape, const Variables& variables, int n) {
  Tensor factor(Shape{n, n});
  Ref root = Tape::one;
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j <= i; ++j) factor.at(i, j) = variables.first + triangle_index(i, j);
    root = tape.multiply(root, factor.at(i, i));
  }
  Tensor matrix = product(tape, factor, transposed(factor));
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j < i; ++j) matrix.at(j, i) = matrix.at(i, j);
  }
  matrix.determinant = tape.square(root);
  return matrix;
}

}  // namespace

Tensor Lowering::binder(const Expr& e) {
  switch (e.op()) {
    case Op::let: return lower_with(e[1], name_of(e[0]), lower(e[2]), zeros_);
    case Op::sum_over: return sum_over(e);
    case Op::sum_over_counts: return sum_over_counts(e);
    case Op::integral: return integral(e);
    case Op::space_integral: return multiple_integral(e[0], e[1], Domain::reals(size(e[2])), {size(e[2]), 1});
    case Op::simplex_integral:
      if (size(e[2]) == 1) return lower_with(e[1], name_of(e[0]), Tape::one, zeros_);
      return multiple_integral(e[0], e[1], Domain::simplex(size(e[2])), {size(e[2]), 1});
    case Op::cone_integral: return multiple_integral(e[0], e[1], Domain::cone(size(e[2])), {size(e[2]), size(e[2])});
    case Op::limit: return limit(e, scalar(e[2]), scalar(e[3]));
    case Op::bracket: return bracket(e);
    case Op::expectation: return expectation(e);
    default: return sum_or_product(e);
  }
}

int Lowering::size(const Expr& e) {
  const int n = whole_number(tape_, lower(e), "a dimension");
  if (n < 1) throw Refusal(Fault::not_whole, "a dimension is less than 1");
  return Tensor(Shape{n, 1}).shape.rows;  // Checks the limit.
}

Tensor Lowering::bind_each(Code code, const Binder& binder, Tensor body, Ref from, Ref to) {
  std::unordered_map<Ref, Ref> done = {{Tape::zero, Tape::zero}};
  for (Ref& entry : body.entries) {
    const auto [place, is_new] = done.try_emplace(entry);
    if (is_new) place->second = tape_.bind(code, binder, entry, from, to);
    entry = place->second;
  }
  body.determinant.reset();
  return body;
}

Tensor Lowering::integral(const Expr& e) {
  const Name name = name_of(e[0]);
  const Ref from = scalar(e[2]);
  const Ref to = scalar(e[3]);
  const Variables x = tape_.open(1);
  const Tensor body = lower_with(e[1], name, x.first, Zeros::always);
  tape_.close();
  return bind_each(Code::integral, {x}, body, from, to);
}

Tensor Lowering::multiple_integral(const Expr& variable, const Expr& body, const Domain& domain, Shape shape) {
  const Name name = name_of(variable);
  const Domain::Kind kind = domain.factors()[0].kind;
  const Variables x = tape_.open(domain.coordinates());
  Tensor value(shape);
  if (kind == Domain::Kind::cone && !shape.is_scalar()) {
    value = matrix_from_factor(tape_, x, shape.rows);
  } else {
    for (int i = 0; i < x.count; ++i) value.entries[i] = x.first + i;
  }
  const Tensor integrand = lower_with(body, name, value, Zeros::always);
  tape_.close();
  if (x.count > 1) return bind_each(Code::multiple_integral, {x, domain}, integrand);
  const Ref from = kind == Domain::Kind::cone ? Tape::zero : tape_.exact(-HUGE_VAL);
  return bind_each(Code::integral, {x}, integrand, from, tape_.exact(HUGE_VAL));
}

Tensor Lowering::limit(const Expr& e, Ref target, Ref side) {
  const Name name = name_of(e[0]);
  // Every other function is continuous wherever it has a value, even at infinity. A bracket means the value anyway.
  const bool is_infinite = tape_.value(target).is_infinite();
  if ((e.op() == Op::bracket && !is_infinite) || (!may_jump(e[1]) && !has_binder(e[1]))) {
    const Ref start = tape_.size();
    Tensor direct = lower_with(e[1], name, tape_.push(Code::copy, target), Zeros::never);
    const auto is_sound = [&](Ref ref) { return tape_.value(ref).is_finite(); };
    // 0⁰ = 1 is a convention, not a limit.
    bool has_zero_power = false;
    for (Ref ref = start; ref < tape_.size(); ++ref) {
      has_zero_power |= tape_[ref].code == Code::power && tape_.value(tape_[ref].a).may_be_zero() &&
                        tape_[ref].b >= start && tape_.value(tape_[ref].b).may_be_zero();
    }
    if (!has_zero_power && std::all_of(direct.entries.begin(), direct.entries.end(), is_sound)) return direct;
  }
  const Variables x = tape_.open(1);
  const Tensor body = lower_with(e[1], name, x.first, Zeros::never);
  tape_.close();
  return bind_each(Code::limit, {x}, body, target, side);
}

Tensor Lowering::bracket(const Expr& e) {
  const Ref from = scalar(e[2]);
  const Ref to = scalar(e[3]);
  const double inwards = tape_.value(to) < tape_.value(from) ? -1 : 1;
  return operate(tape_, Op::subtract,
                 std::array{limit(e, to, tape_.exact(-inwards)), limit(e, from, tape_.exact(inwards))});
}

}  // namespace hence::evaluate
