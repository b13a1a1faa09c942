#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <span>
#include <vector>

#include "hence/core/estimate.hpp"
#include "hence/witness/integrand.hpp"

namespace hence {

/// Either end may be infinite. Reversed ends negate the integral.
struct Interval {
  double lower = 0;
  double upper = 1;
};

inline constexpr Interval unit_interval{0, 1};
inline constexpr Interval positive_reals{0, std::numeric_limits<double>::infinity()};
inline constexpr Interval real_line{-std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity()};

/// A batch of points in an interval. The logarithms stay exact where x itself has underflowed,
/// overflowed or rounded to an end, so an integrand that is singular at an end should use them.
struct Points {
  std::span<const double> x;
  std::span<const double> log_x;           ///< ln|x|.
  std::span<const double> log_from_lower;  ///< ln(x - lower), with the smaller end as `lower`.
  std::span<const double> log_to_upper;    ///< ln(upper - x): on the unit interval, ln(1 - x).

  std::size_t size() const { return x.size(); }
};

using Integrand = std::function<void(const Points&, const Values&)>;

struct QuadratureOptions {
  /// The error bar to aim for, relative to the value. Where rounding in the integrand or
  /// cancellation puts it out of reach, the result is a value with a wider bar.
  double tolerance = 1e-10;

  /// Places that must be looked at, such as a narrow second peak. One peak needs no hint.
  std::vector<double> hints;

  /// Poles, kinks and jumps. The integrand is never evaluated at one, and each side of each is
  /// judged for divergence. They save work; most are found without.
  std::vector<double> breaks;

  /// Past this count the result is undecided.
  std::int64_t max_evaluations = 400'000;

  /// An integrand that is zero wherever it is sampled may have its mass elsewhere, so by default
  /// the result is undecided. Set this if `hints` and `breaks` leave it nowhere to hide.
  bool trust_zero = false;
};

/// The integral of f over an interval: a value with an error bar, `diverges` with the tail or pole
/// at fault, `undefined` if f gave a NaN, or `undecided`. Deterministic, thread-safe and re-entrant.
/// Throws std::invalid_argument for a NaN end or a tolerance that is not positive.
Estimate integrate(const Integrand& f, Interval interval, const QuadratureOptions& options = {});

/// The integral of a plain function: `integrate([](double x) { return x * x; }, unit_interval)`.
Estimate integrate(const std::function<double(double)>& f, Interval interval, const QuadratureOptions& options = {});

/// The integral of exp(log_f(x)). Prefer it for a density: it cannot underflow or overflow, and
/// its tails lead the way to a distant peak.
Estimate integrate_exp(const std::function<double(double)>& log_f, Interval interval,
                       const QuadratureOptions& options = {});

}  // namespace hence
