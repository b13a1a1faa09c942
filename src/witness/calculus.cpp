#include "hence/witness/calculus.hpp"

#include <cmath>
#include <limits>

#include "witness/differences.hpp"
#include "witness/require.hpp"

namespace hence {

Estimate limit_at_zero(const std::function<double(double)>& f, double start) {
  witness::require_finite("start", start);
  witness::require_positive("|start|", std::abs(start));
  constexpr int levels = 28;
  std::int64_t evaluations = 0;
  const auto counted = [&](double h) { return ++evaluations, f(h); };
  std::vector<witness::Term> terms;
  double magnitude = 0;
  for (int level = 0; level < levels; ++level) {
    const double h = std::ldexp(start, -level), value = counted(h);
    if (std::isnan(value)) return Estimate::undefined("the function is NaN at h = " + to_string(h, 6));
    const double noise = witness::measure_noise(counted, h, 0x1p-10 * h);
    terms.push_back({value, noise + 2 * std::numeric_limits<double>::epsilon() * std::abs(value)});
    // Rounding that has grown to swallow the function's changes may also leave it flat, and seemingly exact.
    if (level > 0) terms.back().error = std::max(terms.back().error, level > 3 ? terms[level - 1].error : 0);
    if (level < 4) magnitude = std::max(magnitude, std::abs(value));
  }
  const auto limit = witness::extrapolate_sequence(terms);
  if (!limit || limit->error > 1e-3 * std::max(magnitude, std::abs(limit->value))) {
    return Estimate::undecided("the values do not settle to a limit");
  }
  return {.value = limit->value,
          .error = limit->error,
          .magnitude = magnitude,
          .rounding = limit->rounding,
          .evaluations = evaluations};
}

Estimate derivative(const std::function<double(double)>& f, double x, const DerivativeOptions& options) {
  witness::require_finite("x", x);
  witness::require_between("order", options.order, 1, 2);
  const double step = options.step != 0 ? options.step : (x == 0 ? 1 : std::abs(x)) / 8;
  witness::require_positive("step", step);
  const double centre = f(x);
  if (!std::isfinite(centre)) return Estimate::undefined("the function has no finite value at the point");

  std::int64_t evaluations = 1;
  const auto result = witness::differentiate([&](double y) { return ++evaluations, f(y); }, x, step, options.order);
  if (!result) return Estimate::undecided("the differences do not settle, as at a kink");
  // The yardstick for a derivative of zero is how much f changes over the widest step.
  const double change = std::abs(f(x + step) - centre) + std::abs(f(x - step) - centre);
  return {.value = result->value,
          .error = result->error,
          .magnitude = std::isfinite(change) ? change / (2 * std::pow(step, options.order)) : 0,
          .rounding = result->error,  // The steps shrink until rounding is what stops them.
          .evaluations = evaluations + 2};
}

}  // namespace hence
