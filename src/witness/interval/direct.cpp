#include "witness/interval/direct.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <string>
#include <vector>

#include "witness/interval/panels.hpp"
#include "witness/interval/trapezoid.hpp"
#include "witness/interval/twin.hpp"

namespace hence::witness {
namespace {

using Surveys = boost::container::small_vector<Survey, 2>;

/// Zero is always an anchor, since doubles are densest there.
void cut_into_rays(const Problem& problem, std::span<const double> breaks, Surveys& surveys) {
  const auto [lower, upper] = problem.interval;
  boost::container::small_vector<double, 8> anchors{lower, upper};
  if (lower < 0 && 0 < upper) anchors.insert(anchors.begin() + 1, 0);
  for (const double x : breaks) {
    if (!(lower < x && x < upper)) continue;
    const auto place = std::lower_bound(anchors.begin(), anchors.end(), x);
    if (*place != x) anchors.insert(place, x);
  }
  const auto add = [&, ends = problem.interval](double anchor, double direction, double length) {
    const bool has_log = anchor == ends.lower || anchor == ends.upper || anchor == 0;
    if (length > 0) surveys.emplace_back(Ray{anchor, direction, length, problem.plain || !has_log});
  };
  for (std::size_t i = 1; i < anchors.size(); ++i) {
    const double left = anchors[i - 1], right = anchors[i];
    // The rays meet off the middle, where a removable singularity is likely.
    const double meeting = left == -infinity ? left : left + 0.4921 * (right - left);
    if (left > -infinity) add(left, 1, meeting - left);
    if (right < infinity) add(right, -1, right - meeting);
  }
}

std::string name_of_end(const Ray& ray, bool outer) {
  if (outer) return ray.direction > 0 ? "in the upper tail" : "in the lower tail";
  return fmt::format("just {} x = {:.6g}", ray.direction > 0 ? "above" : "below", ray.anchor);
}

/// Each tail and pole is judged alone, so two that would cancel still diverge.
std::optional<Outcome> judge_tails(const Surveys& surveys) {
  std::string diverging, unknown;
  double towards = 0;
  for (const Survey& survey : surveys) {
    for (const bool outer : {false, true}) {
      const Tail& tail = outer ? survey.outer : survey.inner;
      if (tail.kind == Tail::Kind::finite) continue;
      const bool diverges = tail.kind == Tail::Kind::diverges;
      std::string& list = diverges ? diverging : unknown;
      list += (list.empty() ? "" : " and ") + name_of_end(survey.ray, outer);
      towards += diverges ? tail.sign * infinity : std::nan("");
    }
  }
  if (!diverging.empty()) return Outcome{Estimate::diverging("the integral diverges " + diverging, towards)};
  if (unknown.empty()) return std::nullopt;
  return Outcome{.result = Estimate::undecided("cannot tell whether the integral converges " + unknown),
                 .may_oscillate = true};
}

/// A place where an integrand that has been zero so far is not, from ever finer grids in ln d.
std::optional<double> search_for_support(Sampler& sampler, const Surveys& surveys, std::int64_t max_evaluations) {
  for (const double step : {0x1p-4, 0x1p-7, 0x1p-10}) {
    for (const Survey& survey : surveys) {
      const double first = survey.centre - 24, last = std::min(survey.centre + 24, survey.log[survey.last]);
      const auto count = static_cast<std::size_t>(std::max(last - first, 0.0) / step);
      for (std::size_t done = 0; done < count && sampler.evaluations() < max_evaluations;) {
        const std::size_t n = std::min(Sampler::capacity, count - done);
        sampler.clear();
        for (std::size_t i = 0; i < n; ++i) {
          *sampler.log_distance(i) = first + step * (static_cast<double>(done++) + 0.37);
          *sampler.distance(i) = std::exp(*sampler.log_distance(i));
        }
        sampler.add(survey.ray, n);
        sampler.evaluate();
        for (std::size_t i = 0; i < n; ++i) {
          if (*sampler.log_abs(i) != -infinity) return *sampler.x(i);
        }
      }
    }
  }
  return std::nullopt;
}

bool is_zero(const Outcome& outcome) { return outcome.result.has_value() && outcome.result.magnitude.sign() == 0; }

Outcome attempt(Sampler& sampler, std::span<const double> breaks, const QuadratureOptions& options,
                std::int64_t limit) {
  Surveys surveys;
  cut_into_rays(sampler.problem(), breaks, surveys);
  const std::span all(surveys.data(), surveys.size());
  if (auto setback = survey_rays(sampler, all, options.hints, depth_for(options.tolerance))) return std::move(*setback);
  if (auto setback = judge_tails(surveys)) return std::move(*setback);

  std::vector<double> hints = options.hints;
  std::optional<Outcome> quick;
  if (hints.empty() && breaks.empty()) quick = integrate_smooth(sampler, all, options.tolerance);
  Outcome outcome = quick ? std::move(*quick) : integrate_panels(sampler, all, hints, options.tolerance, limit);
  if (is_zero(outcome) && !options.trust_zero) {
    const std::int64_t before = sampler.evaluations();
    const auto support = search_for_support(sampler, surveys, options.max_evaluations);
    if (support) {
      hints.push_back(*support);
      limit += sampler.evaluations() - before;
      outcome = integrate_panels(sampler, all, hints, options.tolerance, limit);
    }
  }
  if (outcome.peak && outcome.peak->is_narrow()) {
    if (const std::vector<double> others = find_other_peaks(sampler, all, *outcome.peak); !others.empty()) {
      hints.insert(hints.end(), others.begin(), others.end());
      hints.push_back(outcome.peak->x);
      Outcome again = integrate_panels(sampler, all, hints, options.tolerance, limit);
      // Other cuts may lose a peak that the first ones chanced on.
      if (!again.result.has_value() || again.result.magnitude > outcome.result.magnitude) outcome = std::move(again);
    }
  }
  if (!is_zero(outcome) || options.trust_zero) return outcome;
  return {Estimate::undecided("the integrand is zero at every point tried, but its mass may lie between them")};
}

}  // namespace

Outcome integrate_directly(Sampler& sampler, const QuadratureOptions& options, std::int64_t limit) {
  constexpr std::size_t max_poles = 16;
  std::vector<double> breaks = options.breaks;
  while (true) {
    Outcome outcome = attempt(sampler, breaks, options, limit);
    if (!outcome.pole || breaks.size() >= options.breaks.size() + max_poles ||
        std::find(breaks.begin(), breaks.end(), *outcome.pole) != breaks.end()) {
      return outcome;
    }
    breaks.push_back(*outcome.pole);
  }
}

}  // namespace hence::witness
