#pragma once

#include <cstdint>

namespace hence::evaluate {

/// The operations on single numbers to which every formula is reduced. Operands are a, b, c.
enum class Code : std::uint8_t {
  // Leaves.
  input,
  decimal,
  pi,
  euler_gamma,
  variable,  ///< Of a binder.

  copy,  ///< a, under a new name, for differentiating by.
  negate,
  add,
  subtract,
  multiply,
  weigh,  ///< A product in which an exact zero absorbs anything, as in 0 ln 0.
  divide,
  power,
  sqrt,
  abs,
  exp,
  log,
  sin,
  cos,
  asin,
  acos,
  atan,
  sinh,
  cosh,
  tanh,
  asinh,
  acosh,
  atanh,
  gamma,
  log_gamma,
  erf,
  erfc,
  normal_quantile,
  polygamma,
  zeta,
  lower_gamma,
  upper_gamma,
  regularized_beta,
  bessel_i,
  bessel_k,

  // Steps. A number that rounding cannot tell from zero, or from a whole number, counts as one.
  floor,
  is_positive,
  is_zero,
  is_whole,
  select,  ///< b if a is not zero, else c.

  // Binders: a is the body, b and c are the ends.
  integral,
  multiple_integral,
  series,
  limit,  ///< b is the target, and c the side.
};

constexpr bool is_leaf(Code code) { return code <= Code::variable; }
constexpr bool is_special(Code code) { return code >= Code::polygamma && code <= Code::bessel_k; }
constexpr bool is_step(Code code) { return code >= Code::floor && code <= Code::is_whole; }
constexpr bool is_binder(Code code) { return code >= Code::integral; }

/// In units of work: roughly the time taken, against a multiplication's.
constexpr int cost(Code code) {
  if (is_special(code)) return 400;
  return code >= Code::power && code <= Code::normal_quantile ? 3 : 1;
}

}  // namespace hence::evaluate
