// The logarithms of Γ and its ratios. These need no Boost.Math, so the file compiles quickly.

#include "hence/math/special.hpp"

#include <cmath>

#include "math/series.hpp"

namespace hence::math {
namespace {

/// From here on, the asymptotic series below are good to rounding.
constexpr double asymptotic = 10;

}  // namespace

double log_gamma(double x) {
  int sign = 0;
  return ::lgamma_r(x, &sign);  // std::lgamma writes to a global.
}

double log1pmx(double x) {
  if (!(std::abs(x) <= log1pmx_radius)) {
    return std::log1p(x) - x;
  }
  const double s = x / (2 + x);
  return s * (s * s * horner(s * s, atanh_series) - x);
}

double log_ratio(double a, double b) { return std::isnormal(a / b) ? std::log(a / b) : std::log(a) - std::log(b); }

double log1p_ratio(double a, double b) { return a < b ? std::log1p(a / b) : log_ratio(a, b) + std::log1p(b / a); }

double stirling_remainder(double a) {
  if (a < asymptotic) {
    return log_gamma(a) - ((a - 0.5) * std::log(a) - a + log_two_pi / 2);
  }
  const double r = 1 / a;
  if (a > 256) {
    return r * horner(r * r, {1.0 / 1260, -1.0 / 360, 1.0 / 12});
  }
  return r * horner(r * r, {-3617.0 / 122400, 1.0 / 156, -691.0 / 360360, 1.0 / 1188, -1.0 / 1680, 1.0 / 1260,
                            -1.0 / 360, 1.0 / 12});
}

double digamma_remainder(double a) {
  if (a < asymptotic) {
    return digamma(a) - std::log(a);
  }
  const double r = 1 / (a * a);
  return -0.5 / a - r * horner(r, {-3617.0 / 8160, 1.0 / 12, -691.0 / 32760, 1.0 / 132, -1.0 / 240, 1.0 / 252,
                                   -1.0 / 120, 1.0 / 12});
}

double log_scaled_gamma_ratio(double a, double h) {
  if (a < asymptotic) {
    return log_gamma_ratio(a, h) - h * std::log(a);
  }
  if (std::isinf(a)) {
    return 0;
  }
  return a * log1pmx(h / a) + (h - 0.5) * std::log1p(h / a) + (stirling_remainder(a + h) - stirling_remainder(a));
}

double log_gamma_ratio(double a, double h) {
  if (a >= asymptotic) {
    return log_scaled_gamma_ratio(a, h) + h * std::log(a);
  }
  return log_gamma(a + h) - log_gamma(a);
}

}  // namespace hence::math
