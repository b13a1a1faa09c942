#include "hence/witness/quadrature.hpp"

#include <algorithm>

#include "witness/interval/direct.hpp"
#include "witness/interval/oscillation.hpp"
#include "witness/require.hpp"
#include "witness/scalar.hpp"

namespace hence {
namespace {

Estimate integrate_in_order(const witness::Problem& problem, const QuadratureOptions& options) {
  // Direct work beyond this on an infinite interval is most often spent on an oscillating tail.
  constexpr std::int64_t first_effort = 30'000;
  const bool is_endless = std::isinf(problem.interval.lower) || std::isinf(problem.interval.upper);
  witness::Sampler sampler(problem);
  const std::int64_t limit = is_endless ? std::min(first_effort, options.max_evaluations) : options.max_evaluations;
  witness::Outcome outcome = witness::integrate_directly(sampler, options, limit);
  if (outcome.may_oscillate && is_endless) {
    Estimate windowed = witness::integrate_oscillating(problem, options);
    const std::int64_t spent = windowed.evaluations;
    if (windowed.status != Status::undecided) {
      outcome.result = std::move(windowed);
    } else if (sampler.evaluations() >= limit && limit < options.max_evaluations - spent) {
      outcome = witness::integrate_directly(sampler, options, options.max_evaluations - spent);
    }
    outcome.result.evaluations = spent;
  }
  outcome.result.evaluations += sampler.evaluations();
  return std::move(outcome.result);
}

Estimate integrate_any(const Integrand& f, Interval interval, bool plain, const QuadratureOptions& options) {
  const auto [lower, upper] = interval;
  witness::require_no_nan(interval);
  witness::require_positive("tolerance", options.tolerance);
  if (lower == upper) return {};
  if (lower < upper) return integrate_in_order({f, interval, plain}, options);
  Estimate result = integrate_in_order({f, {upper, lower}, plain}, options);
  result.value = -result.value;
  return result;
}

}  // namespace

Estimate integrate(const Integrand& f, Interval interval, const QuadratureOptions& options) {
  return integrate_any(f, interval, false, options);
}

Estimate integrate(const std::function<double(double)>& f, Interval interval, const QuadratureOptions& options) {
  const auto batched = [&](const Points& points, const Values& values) {
    for (std::size_t i = 0; i < points.size(); ++i) witness::store_value(f(points.x[i]), values, i);
  };
  return integrate_any(batched, interval, true, options);
}

Estimate integrate_exp(const std::function<double(double)>& log_f, Interval interval,
                       const QuadratureOptions& options) {
  const auto batched = [&](const Points& points, const Values& values) {
    for (std::size_t i = 0; i < points.size(); ++i) values.log_abs[i] = log_f(points.x[i]);
  };
  return integrate_any(batched, interval, true, options);
}

}  // namespace hence
