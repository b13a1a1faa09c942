#pragma once

#include <cstdint>
#include <string_view>

namespace hence::formula {

/// What a node of a formula does. Each comment gives the arguments in order.
enum class Op : std::uint8_t {
  // Leaves.
  number,
  symbol,
  pi,
  euler_gamma,
  infinity,
  entry,  ///< Indices. One member of the named family, vector or matrix, counted from 1.

  // Arithmetic, on numbers and matrices alike.
  negate,
  add,
  subtract,
  multiply,  ///< Scales, or is the matrix product.
  divide,    ///< By a number. Dividing by a pole of Γ or of the factorial gives 0.
  power,     ///< 0⁰ = 1. Whole powers of a square matrix, -1 included; any power of a positive definite one.
  sqrt,
  abs,  ///< Vertical bars: a number's modulus, a vector's length, a square matrix's determinant.

  // Functions of one number. They act on each entry of a vector.
  exp,
  log,
  sin,
  cos,
  tan,
  asin,
  acos,
  atan,
  sinh,
  cosh,
  tanh,
  asinh,
  acosh,
  atanh,
  sign,
  floor,
  ceil,
  factorial,
  gamma,
  log_gamma,
  digamma,
  zeta,
  erf,
  erfc,
  erf_inverse,
  normal_cdf,       ///< Φ
  normal_quantile,  ///< Φ⁻¹

  // Functions of several numbers.
  polygamma,           ///< n, x: the nth derivative of ψ
  multivariate_gamma,  ///< p, a: Γ_p(a)
  lower_gamma,         ///< a, x: γ(a, x)
  upper_gamma,         ///< a, x: Γ(a, x)
  beta,                ///< a, b, ...: ∏Γ / Γ(∑), over the entries of any vectors too
  incomplete_beta,     ///< x, a, b: B(x; a, b)
  regularized_beta,    ///< x, a, b: I_x(a, b)
  bessel_i,            ///< ν, x
  bessel_k,            ///< ν, x
  binomial,            ///< n, k
  multinomial,         ///< n, k...: n! / ∏k!, over the entries of any vectors too
  min,                 ///< The least entry of all the arguments.
  max,

  // Matrices. A vector is a column, and a 1 × 1 matrix is a number.
  transpose,
  determinant,
  trace,
  rank,
  cholesky,  ///< The lower factor.
  norm,      ///< A, or A, p: the p-norm of the entries, Euclidean by default.
  kronecker,
  hadamard,
  diag,       ///< A vector's diagonal matrix, a matrix's diagonal, or several arguments as diagonal blocks.
  vec,        ///< The columns, stacked.
  total,      ///< The sum of the entries.
  identity,   ///< n; or nothing, for whatever size fits.
  ones,       ///< rows, columns
  zeros,      ///< rows, columns
  beside,     ///< Blocks, left to right.
  above,      ///< Blocks, top to bottom.
  element,    ///< A, i, j; or v, i
  row,        ///< A, i: a row vector
  column,     ///< A, j
  row_count,  ///< A

  // Conditions, worth 1 or 0, so each is its own indicator. Between matrices, they must hold at every entry.
  // Values that agree to within rounding are equal.
  equal,
  not_equal,
  less,
  less_equal,
  logical_and,
  logical_or,
  logical_not,
  is_integer,
  is_positive_definite,
  cases,  ///< condition, value, condition, value, ..., and perhaps a last value for "otherwise"

  // Binders. The first argument is the variable, a symbol or an entry. Its scope is the second, the body.
  let,               ///< variable, body, value
  sum,               ///< variable, body, from, to. The ends may be infinite.
  product,           ///< variable, body, from, to
  tabulate,          ///< variable, body, from, to: the bodies, top to bottom
  sum_over,          ///< variable, body, vector: the variable takes each entry
  sum_over_counts,   ///< variable, body, parts, total: every vector of whole numbers ≥ 0 with that total
  integral,          ///< variable, body, from, to
  space_integral,    ///< variable, body, n: over Rⁿ
  simplex_integral,  ///< variable, body, parts: in the first parts - 1 coordinates
  cone_integral,     ///< variable, body, n: over the upper triangles of positive definite n × n matrices
  limit,             ///< variable, body, target, side: +1 from above, -1 from below, 0 both
  bracket,           ///< variable, body, from, to: [body], by limits where an end needs them
  expectation,       ///< variable, body, law

  /// variable, body: at the variable's present value, so the variable stays free. It may be a symbol, an entry,
  /// or a power of one (σ²). For a vector or matrix variable the result has the variable's shape, or, if the
  /// body is a vector too, is the Jacobian: a row for each entry of the body.
  derivative,

  // Named laws (law.hpp).
  law,      ///< Parameters. It has no value itself.
  density,  ///< x, law. Zero outside the support; undefined at bad parameters.
  cdf,      ///< x, law
};

inline constexpr int op_count = static_cast<int>(Op::cdf) + 1;

struct OpInfo {
  std::string_view name;  ///< As spelled above.
  int least_args = 0;
  int most_args = 0;
};

const OpInfo& info(Op op);

constexpr bool is_binder(Op op) { return op >= Op::let && op <= Op::expectation; }
constexpr bool is_condition(Op op) { return op >= Op::equal && op <= Op::is_positive_definite; }
constexpr bool is_function_of_one_number(Op op) { return op >= Op::exp && op <= Op::normal_quantile; }

}  // namespace hence::formula
