// Integrals, and the choice among binders.
#include "evaluate/lower/lowering.hpp"
#include "evaluate/lower/region.hpp"

namespace hence::evaluate {
namespace {

// Zero and infinity are left out of a variable's range, so that x > 0 and 1/x > 0 are seen to hold throughout.
constexpr Real tiny{1, 0, -1e6};
constexpr Real vast{1, 0, 1e6};

Range open_range(const Range& from, const Range& to) {
  const auto inside = [](const Real& end, double inwards) {
    return end.is_infinite() ? Real{std::copysign(1, end.mid)} * vast : end.is_zero() ? Real{inwards} * tiny : end;
  };
  return {inside(std::min(from.low, to.low), 1), inside(std::max(from.high, to.high), -1)};
}

// The variables of a cone are the Cholesky factor's entries.
Tensor matrix_from_factor(Tape& tape, const Variables& variables, int n) {
  Tensor factor(Shape{n, n});
  Ref root = one;
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j <= i; ++j) factor.at(i, j) = variables.first + triangle_index(i, j);
    root = tape.multiply(root, factor.at(i, i));
  }
  Tensor matrix = product(tape, factor, transposed(factor));
  mirror_lower_triangle(matrix);
  matrix.determinant = tape.square(root);
  return matrix;
}

// The last part of a simplex is often written as 1 less the others, which would cancel near an edge.
void restore_last_part(Tape& tape, Tensor& integrand, const Variables& parts) {
  const Ref last = parts.first + parts.count - 1;
  Ref others = zero;
  Ref rest = one;
  for (Ref part = parts.first; part < last; ++part) {
    others = tape.add(others, part);
    rest = tape.subtract(rest, part);
  }
  tape.replace(integrand.refs(), parts.level, {{rest, last}, {tape.subtract(one, others), last}});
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
      if (size(e[2]) == 1) return lower_with(e[1], name_of(e[0]), one, zeros_);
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
  return map_linear(std::move(body), [&](Ref entry) { return tape_.bind(code, binder, entry, from, to); });
}

Tensor Lowering::integral(const Expr& e) {
  const Name name = name_of(e[0]);
  const Ref from = scalar(e[2]);
  const Ref to = scalar(e[3]);
  const Variables x = tape_.open(1, open_range(tape_.range(from), tape_.range(to)));
  const Tensor body = lower_with(e[1], name, x.first, Zeros::always);
  tape_.close();
  return integrate_over(tape_, {{x}, from, to}, body);
}

Tensor Lowering::multiple_integral(const Expr& variable, const Expr& body, const Domain& domain, Shape shape) {
  const Name name = name_of(variable);
  const Domain::Kind kind = domain.factors()[0].kind;
  const Variables x = tape_.open(domain.coordinates(), kind == Domain::Kind::simplex ? Range{tiny, {1}} : Range{});
  Tensor value(shape);
  if (kind == Domain::Kind::cone && !shape.is_scalar()) {
    value = matrix_from_factor(tape_, x, shape.rows);
  } else {
    for (int i = 0; i < x.count; ++i) value.entries[i] = x.first + i;
  }
  Tensor integrand = lower_with(body, name, value, Zeros::always);
  tape_.close();
  if (kind == Domain::Kind::simplex) restore_last_part(tape_, integrand, x);
  if (x.count > 1) return integrate_over(tape_, {{x, domain}}, integrand);
  const Ref from = kind == Domain::Kind::cone ? zero : tape_.exact(-HUGE_VAL);
  return integrate_over(tape_, {{x}, from, tape_.exact(HUGE_VAL)}, integrand);
}

}  // namespace hence::evaluate
