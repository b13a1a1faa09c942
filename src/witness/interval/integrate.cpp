#include "witness/interval/integrate.hpp"

#include <algorithm>

#include "witness/interval/direct.hpp"
#include "witness/interval/oscillation.hpp"

namespace hence::witness {

Estimate integrate_interval(const Problem& problem, const QuadratureOptions& options) {
  // Direct work beyond this on an infinite interval is most often spent on an oscillating tail.
  constexpr std::int64_t first_effort = 30'000;
  const bool is_endless = std::isinf(problem.interval.lower) || std::isinf(problem.interval.upper);
  Sampler sampler(problem);
  const std::int64_t limit = is_endless ? std::min(first_effort, options.max_evaluations) : options.max_evaluations;
  Outcome outcome = integrate_directly(sampler, options, limit);
  if (outcome.may_oscillate && is_endless) {
    Estimate windowed = integrate_oscillating(problem, options);
    const std::int64_t spent = windowed.evaluations;
    if (windowed.status != Status::undecided) {
      outcome.result = std::move(windowed);
    } else if (sampler.evaluations() >= limit && limit < options.max_evaluations - spent) {
      outcome = integrate_directly(sampler, options, options.max_evaluations - spent);
    }
    outcome.result.evaluations = spent;
  }
  outcome.result.evaluations += sampler.evaluations();
  return std::move(outcome.result);
}

}  // namespace hence::witness
