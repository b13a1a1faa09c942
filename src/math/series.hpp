#pragma once

#include <cstddef>

namespace hence::math {

/// Horner's rule; the highest coefficient comes first.
template <std::size_t N>
double horner(double x, const double (&coefficients)[N]) {
  double sum = coefficients[0];
#pragma GCC unroll 16
  for (std::size_t k = 1; k < N; ++k) {
    sum = sum * x + coefficients[k];
  }
  return sum;
}

/// With s = x / (2 + x), ln(1 + x) = 2 atanh(s) = 2s + s³ P(s²). This P is good to rounding for |x| up to the radius.
inline constexpr double atanh_series[]{2.0 / 19, 2.0 / 17, 2.0 / 15, 2.0 / 13, 2.0 / 11,
                                       2.0 / 9,  2.0 / 7,  2.0 / 5,  2.0 / 3};
inline constexpr double log1pmx_radius = 0.25;

}  // namespace hence::math
