#include "witness/interval/oscillation.hpp"

#include <algorithm>
#include <vector>

#include "witness/extrapolation.hpp"
#include "witness/interval/direct.hpp"

namespace hence::witness {
namespace {

/// The greatest log magnitude among some points near a distance. NaN if any is.
double envelope(Sampler& sampler, const Ray& ray, double distance) {
  double top = -infinity;
  for (int i = 0; i < 24; ++i) {
    const Sample sample = sampler.at(ray, Place::at(distance * (1 + 0.0173 * i * i)));
    const double log_abs = sample.height - sample.place.log;
    if (std::isnan(log_abs)) return log_abs;
    top = std::max(top, log_abs);
  }
  return top;
}

/// Whether some tail falls like a power, and none fails to fall: a window would give even cos x an integral.
bool tails_fall_slowly(Sampler& sampler) {
  const auto [lower, upper] = sampler.problem().interval;
  bool any = false;
  for (const double end : {lower, upper}) {
    if (std::isfinite(end)) continue;
    const Ray ray{.anchor = std::clamp(0.0, lower, upper), .direction = std::copysign(1.0, end)};
    const double near = envelope(sampler, ray, 1e20), far = envelope(sampler, ray, 1e40);
    if (far != -infinity && !(far < near - 0.9)) return false;
    any = any || far > near - 500;
  }
  return any;
}

/// The integral under a window that falls from 1 at `centre` to 0 at twice `width` from it.
Estimate integrate_window(const Problem& problem, double centre, double width, const QuadratureOptions& options) {
  const Interval whole = problem.interval;
  const Interval part{whole.lower == -infinity ? centre - 2 * width : whole.lower,
                      whole.upper == infinity ? centre + 2 * width : whole.upper};
  std::vector<double> endless;
  const Integrand windowed = [&](Points points, const Values& values) {
    endless.resize(points.size(), infinity);
    if (whole.lower == -infinity) points.log_from_lower = endless;
    if (whole.upper == infinity) points.log_to_upper = endless;
    problem.f(points, values);
    for (std::size_t i = 0; i < points.size(); ++i) {
      const double offset = points.x[i] - centre;
      if (std::isfinite(offset > 0 ? whole.upper : whole.lower)) continue;
      values.log_abs[i] += std::log(std::erfc(6 * (std::abs(offset) / width - 1)) / 2);
    }
  };
  const Problem inner{windowed, part, problem.plain};
  Sampler sampler(inner);
  Estimate result = integrate_directly(sampler, options, options.max_evaluations).result;
  result.evaluations = sampler.evaluations();
  return result;
}

/// The limit of the last few windows' integrals.
Estimate settle(const std::vector<Estimate>& windows) {
  const std::size_t used = std::min<std::size_t>(windows.size(), 7);
  Estimate result = windows.back();
  const Wide unit = result.magnitude;
  std::vector<Term> terms;
  for (std::size_t i = windows.size() - used; i < windows.size(); ++i) {
    terms.push_back({(windows[i].value / unit).to_double(), (windows[i].error / unit).to_double()});
  }
  const auto limit = extrapolate_sequence(terms);
  if (!limit || limit->error > 1e-6) return Estimate::undecided("the oscillating tail does not settle");
  result.value = unit * limit->value;
  result.error = unit * (2 * limit->error);
  return result;
}

}  // namespace

Estimate integrate_oscillating(const Problem& problem, const QuadratureOptions& options) {
  Sampler sampler(problem);
  if (!tails_fall_slowly(sampler)) return Estimate::undecided("the tails do not fall like a power");

  QuadratureOptions each = options;
  each.tolerance = options.tolerance / 100;
  each.trust_zero = true;
  const double centre = std::clamp(0.0, problem.interval.lower, problem.interval.upper);
  double width = std::max(0x1p-10, 0x1p-20 * std::abs(centre));
  double farthest = 0;
  for (const auto* places : {&options.hints, &options.breaks}) {
    for (const double x : *places) farthest = std::max(farthest, std::isfinite(x) ? std::abs(x - centre) : 0);
  }

  // The cost of a window counts its oscillations, and only many of them show the tail's true form.
  constexpr std::int64_t few_periods = 1000, many_periods = 40'000;
  std::vector<Estimate> windows;
  std::int64_t evaluations = sampler.evaluations();
  while (evaluations < options.max_evaluations && width < 1e60) {
    Estimate window = integrate_window(problem, centre, width, each);
    evaluations += window.evaluations;
    const std::int64_t cost = window.evaluations;
    if (window.has_value()) {
      if (cost < few_periods) windows.clear();
      windows.push_back(std::move(window));
      if (cost < many_periods || windows.size() < 5 || width < 16 * farthest) {
        width *= cost < few_periods / 2 ? 4 : 2;
        continue;
      }
      window = settle(windows);
    }
    window.evaluations = evaluations;
    return window;
  }
  return Estimate::undecided("the oscillating tail does not settle");
}

}  // namespace hence::witness
