#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "hence/formula/expr.hpp"

namespace hence::formula {

/// Each comment gives the parameters in order. A reader converts other conventions (a scale, a precision) to these.
enum class Law : std::uint8_t {
  normal,                ///< mean, variance; or mean vector, covariance matrix
  student_t,             ///< location, squared scale (a number or a matrix), degrees of freedom
  generalized_gaussian,  ///< location, s, q: ∝ exp(-|(x - location) / s|^q)
  log_normal,            ///< mean and variance of the logarithm
  gamma,                 ///< shape, rate
  inverse_gamma,         ///< shape, scale
  exponential,           ///< rate
  chi_squared,           ///< degrees of freedom
  f,                     ///< degrees of freedom above and below
  beta,                  ///< α, β
  uniform,               ///< from, to
  laplace,               ///< location, scale
  cauchy,                ///< location, scale
  logistic,              ///< location, scale
  weibull,               ///< shape, scale
  pareto,                ///< least value, shape
  wald,                  ///< drift γ, threshold α
  von_mises,             ///< mean, concentration; on [0, 2π]
  bernoulli,             ///< p
  binomial,              ///< n, p
  beta_binomial,         ///< n, α, β
  poisson,               ///< rate
  geometric,             ///< p; counts the failures before a success
  negative_binomial,     ///< r, p; counts the failures before the rth success
  discrete_uniform,      ///< from, to
  categorical,           ///< probabilities. Its value is a one-hot vector; the density also takes an index.
  multinomial,           ///< n, probabilities
  dirichlet,             ///< concentrations
  gauss_gamma,           ///< mean, precision factor (a number or a matrix), shape, rate. Its value is above(x, τ).
  wishart,               ///< scale matrix, degrees of freedom
  inverse_wishart,       ///< scale matrix, degrees of freedom
  matrix_normal,         ///< mean, covariance between rows, covariance between columns
};

/// For use as `make(Op::density, x, law)`, `make(Op::cdf, x, law)` or `make(Op::expectation, x, body, law)`.
/// Throws std::invalid_argument for the wrong number of parameters.
Expr law(Law family, std::vector<Expr> parameters);
Law family_of(const Expr& law);
int parameter_count(Law family);

struct Support {
  enum class Kind : std::uint8_t {
    interval,  ///< Each entry lies between `from` and `to`.
    integers,  ///< `from` to `to`, both included.
    counts,    ///< Vectors of whole numbers that sum to `to`.
    simplex,
    cone,               ///< Positive definite matrices.
    space_and_positive  ///< Any vector, above a positive number.
  };
  Kind kind = Kind::interval;
  Expr from;
  Expr to;
  Expr rows = 1;  ///< Of a value of the law.
  Expr columns = 1;
};

Support support(const Expr& law);

/// The condition under which the parameters define a law.
Expr parameter_condition(const Expr& law);

/// The density or mass at x, written out in elementary and special functions.
Expr density_formula(const Expr& law, const Expr& x);

/// Likewise the distribution function of a scalar law, as an integral or a sum where it has no closed form.
std::optional<Expr> cdf_formula(const Expr& law, const Expr& x);

}  // namespace hence::formula
