// CDFs and quantiles: Boost.Math where it is accurate, and asymptotic forms beyond.

#include <algorithm>
#include <cmath>
#include <numbers>

#include "hence/math/kernels.hpp"
#include "hence/math/special.hpp"
#include "math/boost_special.hpp"
#include "math/series.hpp"

namespace hence::math {
namespace {

using from_boost::Tail;

/// Beyond this shape Boost's incomplete gamma loses digits in the tails, and near 1e12 it throws.
constexpr double large_shape = 1e5;

/// Temme's uniform expansion (DLMF 8.12), for a large shape. There the tails underflow before |η| reaches 1/8, so short
/// series serve for its coefficients.
double temme(Tail tail, double a, double x) {
  const double excess = std::clamp((x - a) / a, -0.5, 0.5);
  const double eta = std::copysign(std::sqrt(-2 * log1pmx(excess)), excess);
  const double c0 = horner(eta, {-281.0 / 151559100, -571.0 / 261273600, 1.0 / 25515, -139.0 / 777600, 1.0 / 2835,
                                 1.0 / 864, -2.0 / 135, 1.0 / 12, -1.0 / 3});
  const double c1 = horner(eta, {1.0 / 4860, -77.0 / 77760, 1.0 / 378, -1.0 / 288, -1.0 / 540});
  const double c2 = 25.0 / 6048;
  const double z = eta * std::sqrt(a);
  const double rest = std::exp(-(z * z + log_two_pi) / 2) / std::sqrt(a) * (c0 + (c1 + c2 / a) / a);
  return tail == Tail::lower ? normal_cdf(z) - rest : normal_cdf(-z) + rest;
}

double gamma_tail(Tail tail, double a, double x) {
  return a < large_shape ? from_boost::incomplete_gamma(tail, a, x) : temme(tail, a, x);
}

double gamma_tail_inverse(Tail tail, double a, double p) {
  if (a < large_shape) {
    return from_boost::incomplete_gamma_inverse(tail, a, p);
  }
  // Wilson and Hilferty's cube of a normal quantile is nearly right; move the quantile by what it misses.
  const auto cube = [a](double z) { return a * std::pow(std::max(0.0, 1 - 1 / (9 * a) + z / (3 * std::sqrt(a))), 3); };
  const double target = tail == Tail::lower ? normal_quantile(p) : -normal_quantile(p);
  double z = target;
  for (int step = 0; step < 5; ++step) {
    const double reached =
        target < 0 ? normal_quantile(temme(Tail::lower, a, cube(z))) : -normal_quantile(temme(Tail::upper, a, cube(z)));
    if (std::isfinite(reached)) {
      z += target - reached;
    }
  }
  return cube(z);
}

/// Beyond this ν the t is the Gaussian to rounding, as far out as its tails are doubles.
constexpr double gaussian_dof = 1e23;

/// Where ln(|t| / √ν) exceeds this, the t's tail is a pure power. Boost squares t, which overflows long before a heavy
/// tail ends.
constexpr double log_far = 20;

/// The ln k in tail = k (|t| / √ν)^-ν.
double log_tail_constant(double dof) {
  return log_gamma((dof + 1) / 2) - log_gamma_1p(dof / 2) - std::log(4 * std::numbers::pi) / 2;
}

}  // namespace

double gamma_p(double a, double x) { return gamma_tail(Tail::lower, a, x); }

double gamma_q(double a, double x) { return gamma_tail(Tail::upper, a, x); }

double gamma_p_inverse(double a, double p) { return gamma_tail_inverse(Tail::lower, a, p); }

double gamma_q_inverse(double a, double q) { return gamma_tail_inverse(Tail::upper, a, q); }

double normal_cdf(double z) { return std::erfc(-z / std::numbers::sqrt2) / 2; }

double normal_quantile(double p) {
  normal_quantile({&p, 1}, {&p, 1});
  return p;
}

double student_t_cdf(double dof, double t) {
  if (dof > gaussian_dof) {
    return normal_cdf(t);
  }
  if (dof == 1) {
    return std::atan2(1, -t) / std::numbers::pi;  // Boost's arcsine keeps half of the digits near the median.
  }
  const double log_distance = std::log(std::abs(t)) - std::log(dof) / 2;
  if (log_distance > log_far) {
    const double tail = std::exp(log_tail_constant(dof) - dof * log_distance);
    return t < 0 ? tail : 1 - tail;
  }
  return from_boost::student_t_cdf(dof, t);
}

double student_t_quantile(double dof, double p) {
  if (dof > gaussian_dof || p == 0.5) {
    return normal_quantile(p);
  }
  const double tail = std::min(p, 1 - p);
  const double log_distance = (log_tail_constant(dof) - std::log(tail)) / dof;
  // Not Boost's quantile of the t, whose closed form for ν = 4 keeps five digits near the median.
  const double size = log_distance > log_far
                          ? std::exp(log_distance + std::log(dof) / 2)
                          : std::sqrt(dof / from_boost::incomplete_beta_inverse_odds(dof / 2, 0.5, 2 * tail));
  return std::copysign(size, p - 0.5);
}

}  // namespace hence::math
