#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include "calibration.hpp"

// Pieces of integrands and closed forms that several families share.

namespace hence::calibration {

using std::abs, std::exp, std::log, std::log1p, std::pow;
using Long = long double;

inline constexpr double inf = HUGE_VAL;
inline constexpr Long pi = std::numbers::pi_v<Long>;
inline constexpr Truth divergent{.diverges = true};

/// exp(log_abs) times a factor.
struct Signed {
  Signed(double log_abs, double factor = 1) : log_abs(log_abs + log(abs(factor))), sign(factor < 0 ? -1 : 1) {}

  double log_abs, sign;
};

/// A shape whose difference from 1 is exact, so that the integrand has the shape that the closed form has.
inline double shape(Draw& draw, double low, double high) { return (draw.log_uniform(low, high) - 1) + 1; }

inline Long log_gamma_mass(Long a, Long b) { return std::lgamma(a) - a * log(b); }
inline Long log_bell_mass(Long s) { return log(s) + log(2 * pi) / 2; }
inline double bell(double x, double m, double s) { return -0.5 * pow((x - m) / s, 2); }
inline double log_sum(double a, double b) { return a == b ? a + log(2.0) : std::max(a, b) + log1p(exp(-abs(a - b))); }

inline Long log_beta(Long a, Long b) {
  if (a < b) std::swap(a, b);
  if (a < 200) return std::lgamma(a) + std::lgamma(b) - std::lgamma(a + b);
  // Stirling's series, with the large terms of ln Γ(a) - ln Γ(a + b) cancelled by hand.
  const auto rest = [](Long x) { return (1.0L / 12 - (1.0L / 360 - 1 / (1260 * x * x)) / (x * x)) / x; };
  return std::lgamma(b) + b - b * log(a + b) - (a - 0.5L) * log1p(b / a) + rest(a) - rest(a + b);
}

inline Long digamma(Long a) {
  Long shift = 0;
  for (; a < 200; ++a) shift -= 1 / a;
  const Long r = 1 / (a * a);
  return shift + log(a) - 0.5L / a - r * (1.0L / 12 - r * (1.0L / 120 - r / 252));
}

}  // namespace hence::calibration
