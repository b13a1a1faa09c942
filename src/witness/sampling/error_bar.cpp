#include "witness/sampling/error_bar.hpp"

#include <algorithm>
#include <cmath>

#include "hence/math/kernels.hpp"

namespace hence::witness {
namespace {

/// A standard error is trusted once this many draws, in effect, make up the variance.
constexpr double enough_contributors = 64;

/// A run whose tail has looked heavy for three rounds in a row stops at this count.
constexpr double patience = 0x1p22;

double variance(const Tally& tally) {
  const double mean = tally.sum1 / tally.count;
  return std::max(tally.sum2 / tally.count - mean * mean, 0.0);
}

/// (Σd²)² / Σd⁴. It grows with the count if the variance is finite, and stays near 1 if it is not.
double contributors(const Tally& tally) {
  const double n = tally.count, mean = tally.sum1 / n;
  const double fourth = tally.sum4 - mean * (4 * tally.sum3 - mean * (6 * tally.sum2 - 3 * mean * tally.sum1));
  return fourth > 0 ? n * n * variance(tally) * variance(tally) / fourth : 0;
}

/// An upper bound on Student's quantile, from the normal one (Wallace, 1959).
double student_quantile(double normal, double freedom) {
  return std::sqrt(freedom * std::expm1(normal * normal / (freedom - 0.5)));
}

}  // namespace

Spread independent_spread(const Tally& tally) {
  return {std::sqrt(variance(tally) / (tally.count - 1)), tally.count - 1};
}

StoppingRule::StoppingRule(const MonteCarloOptions& options, Units units) : options_(options), units_(units) {
  const double tail = options.false_alarm / 2;
  math::normal_quantile({&tail, 1}, {&normal_quantile_, 1});
}

double StoppingRule::shortfall(const Tally& tally, Spread spread) {
  const double n = tally.count, deviation = tally.sum1 / n;
  const double mean = units_.shift + deviation, magnitude = tally.magnitude / n;
  if (std::isnan(magnitude) || !std::isfinite(tally.sum4)) {
    result_ = std::isnan(magnitude) ? Estimate::undefined("a sampled value is NaN")
                                    : Estimate::undecided("a sampled value is infinite, or dwarfs all the others");
    result_.evaluations = static_cast<std::int64_t>(n);
    return 0;
  }
  if (tally.least == tally.greatest) return give_up_or_go_on(tally, "every sampled value is the same");

  double range = std::max(tally.greatest - deviation, deviation - tally.least);
  if (contributors(tally) < enough_contributors) {
    // Values that are all but constant have few contributors too, and harmless ones.
    if (range > 4 * magnitude) return give_up_or_go_on(tally, "a few draws carry the variance, which may be infinite");
    range = 4 * magnitude;
  }
  doubtful_rounds_ = 0;

  // The second term is Bernstein's. It allows for skewness, and for a region too small to have been hit.
  const double rounding = tally.rounding / n + 0x1p-48 * magnitude;
  const double error = student_quantile(normal_quantile_, spread.freedom) * spread.standard_error +
                       std::log(2 / options_.false_alarm) * range / n;
  result_ = {.value = units_.unit * mean,
             .error = units_.unit * (error + rounding),
             .magnitude = units_.unit * magnitude,
             .rounding = units_.unit * rounding,
             .evaluations = static_cast<std::int64_t>(n)};
  const double size = std::abs(mean) > error + rounding ? std::abs(mean) : magnitude;
  // A little under the tolerance, so that the bar also fits it when measured by the true value.
  return error / std::max(0.98 * options_.tolerance * size - rounding, rounding);
}

double StoppingRule::give_up_or_go_on(const Tally& tally, const char* reason) {
  result_ = Estimate::undecided(reason);
  result_.evaluations = static_cast<std::int64_t>(tally.count);
  return ++doubtful_rounds_ >= 3 && tally.count >= patience ? 0 : 2;
}

}  // namespace hence::witness
