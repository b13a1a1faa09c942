// Densities, distribution functions and expectations of named laws.
#include <array>

#include "evaluate/lower/gaussian.hpp"
#include "evaluate/lower/lowering.hpp"

namespace hence::evaluate {

using formula::Law;
using formula::make;
using formula::Support;

const std::vector<Expr>& Lowering::expansion(const Expr& e, const std::function<std::vector<Expr>()>& build) {
  if (const auto found = expansions_.find(e); found != expansions_.end()) return found->second;
  tape_.spend(300);
  return expansions_.emplace(e, build()).first->second;
}

Tensor Lowering::density_or_cdf(const Expr& e) {
  return lower(expansion(e, [&] {
    const std::optional<Expr> formula = e.op() == Op::density ? density_formula(e[1], e[0]) : cdf_formula(e[1], e[0]);
    if (!formula) throw Refusal(Fault::unsupported, "the distribution function of a law of several variables");
    return std::vector{*formula};
  })[0]);
}

// Moments of Gaussians are the commonest expectations, and need no integrator in any dimension.
std::optional<Tensor> Lowering::gaussian_polynomial_mean(const Expr& e, Shape shape) {
  const Expr& law = e[2];
  const Name name = name_of(e[0]);
  const Tensor mean = lower(law[0]);
  const Tensor left = cholesky(tape_, lower(law[1]));
  const Tensor right = law.args().size() == 3 ? transposed(cholesky(tape_, lower(law[2]))) : Tensor(one);
  const Variables z = tape_.open(shape.size());
  Tensor noise(shape);
  for (int i = 0; i < z.count; ++i) noise.entries[i] = z.first + i;
  const Tensor x = operate(tape_, Op::add, std::array{mean, product(tape_, product(tape_, left, noise), right)});
  const Tensor body = lower_with(e[1], name, x, Zeros::always);
  tape_.close();

  return standard_normal_mean(tape_, body, z);
}

Tensor Lowering::expectation(const Expr& e) {
  const Expr& law = e[2];
  const Support where = support(law);
  // The law's parameters are outside the variable's scope, so the variable gets a name that they cannot contain.
  const Expr x = formula::symbol("#x" + std::to_string(e.depth()));
  const std::vector<Expr>& parts = expansion(e, [&] {
    const Expr weighted = density_formula(law, x) * make(Op::let, e[0], e[1], x);
    const Expr whole = where.kind == Support::Kind::counts
                           ? make(Op::sum_over_counts, x, weighted, where.rows, where.to)
                       : where.kind == Support::Kind::integers ? make(Op::sum, x, weighted, where.from, where.to)
                                                               : make(Op::integral, x, weighted, where.from, where.to);
    return std::vector{parameter_condition(law), where.rows, where.columns, whole};
  });
  const Ref is_law = scalar(parts[0]);
  if (tape_.is_constant(is_law) && !tape_.value(is_law).is_positive()) return tape_.input(Real::undefined());
  const Shape shape{size(parts[1]), size(parts[2])};
  const Expr& whole = parts[3];

  if (family_of(law) == Law::normal || family_of(law) == Law::matrix_normal) {
    if (std::optional<Tensor> mean = gaussian_polynomial_mean(e, shape)) return *mean;
  }
  const auto over = [&](const Domain& domain) { return multiple_integral(whole[0], whole[1], domain, shape); };
  switch (where.kind) {
    case Support::Kind::interval: return shape.is_scalar() ? lower(whole) : over(Domain::reals(shape.size()));
    case Support::Kind::simplex:
      return shape.is_scalar() ? lower_with(e[1], name_of(e[0]), one, zeros_) : over(Domain::simplex(shape.rows));
    case Support::Kind::cone: return over(Domain::cone(shape.rows));
    case Support::Kind::space_and_positive: return over(Domain::reals(shape.rows - 1) * positive_reals);
    default: return lower(whole);
  }
}

}  // namespace hence::evaluate
