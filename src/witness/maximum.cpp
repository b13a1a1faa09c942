#include <algorithm>
#include <cmath>
#include <vector>

#include "hence/witness/calculus.hpp"
#include "witness/differences.hpp"
#include "witness/doubles.hpp"
#include "witness/require.hpp"

// The maximum of a function of one variable.

namespace hence {
namespace {

using witness::epsilon, witness::infinity;

using Function = std::function<double(double)>;

struct Probe {
  double x = 0;
  double value = 0;
};

Maximum without_answer(const Estimate& why) { return {{why}, why}; }

/// Places in order, at every scale of distance from each finite end and from zero.
std::vector<double> ladder(Interval interval) {
  std::vector<double> places;
  for (const double anchor : {interval.lower, interval.upper, 0.0}) {
    for (int i = -70; i <= 70 && std::isfinite(anchor); ++i) {
      const double distance = std::exp(0.3 * i + 0.017 + 210 * std::pow(i / 70.0, 9));
      for (const double x : {anchor - distance, anchor + distance}) places.push_back(x);
    }
  }
  for (int i = 1; i < 16; ++i) places.push_back(std::lerp(interval.lower, interval.upper, i / 16.1));
  std::erase_if(places, [&](double x) { return !(x > interval.lower && x < interval.upper); });
  std::sort(places.begin(), places.end());
  places.erase(std::unique(places.begin(), places.end()), places.end());
  return places;
}

/// The answer for a function that is highest at an end. The probes run towards it.
Maximum at_end(double end, const Probe& far, const Probe& near, const Probe& nearest) {
  const double rise = nearest.value - near.value, before = near.value - far.value;
  const double noise = 4 * epsilon * std::abs(nearest.value);
  Maximum result{.location = {Estimate::exact(end)}};
  if (nearest.value == infinity || (rise > 1e6 * noise && rise > 0.5 * before)) {
    result.value = Estimate::diverging("the function grows without bound at the end", infinity);
  } else {
    result.value = {.value = nearest.value, .error = std::abs(rise) + std::abs(before) + noise};
  }
  return result;
}

Probe golden_section(const Function& f, double left, Probe best, double right) {
  for (int i = 0; i < 200; ++i) {
    const double x = std::lerp(best.x, right - best.x > best.x - left ? right : left, 0.381966);
    if (x == best.x) break;
    Probe other{x, f(x)};
    if (other.value > best.value) std::swap(other, best);
    (other.x < best.x ? left : right) = other.x;
  }
  return best;
}

/// A distance at which f is clearly below its top on both sides, so that the true peak is within it.
double flat_radius(const Function& f, Probe top, double room) {
  for (double radius = std::max(2 * epsilon * std::abs(top.x), 1e-150); radius < room; radius *= 2) {
    const double drop = top.value - std::max(f(top.x - radius), f(top.x + radius));
    if (drop > 8 * epsilon * std::abs(top.value) && drop > 16 * witness::measure_noise(f, top.x, radius / 4)) {
      return radius;
    }
  }
  return infinity;
}

/// Values fix a smooth peak to half a double's digits. A Newton step on the derivative gives the rest.
Maximum polish(const Function& f, Probe top, double room) {
  const double radius = flat_radius(f, top, room);
  if (radius == infinity) return without_answer(Estimate::undecided("the function is flat at its top"));
  const double drop = top.value - std::min(f(top.x - radius), f(top.x + radius));
  const double width = std::min(0x1p22 * radius, room / 2);
  Maximum result{
      .location = {{.value = top.x, .error = radius, .magnitude = std::max(width, std::abs(top.x))}},
      .value = {.value = top.value, .error = drop, .magnitude = std::max(std::abs(top.value), 0x1p44 * drop)}};

  const auto slope = witness::differentiate(f, top.x, width, 1), bend = witness::differentiate(f, top.x, width, 2);
  if (slope && bend && bend->error < -1e-3 * bend->value) {
    const double move = -slope->value / bend->value;
    const double error = -(2 * slope->error + std::abs(move) * bend->error) / bend->value + 0x1p-16 * std::abs(move) +
                         epsilon * std::abs(top.x);
    if (std::abs(move) < radius && error < radius) {
      result.location[0].value = top.x + move;
      result.location[0].error = error;
    }
  }
  return result;
}

Maximum search(const Function& f, Interval interval) {
  std::vector<Probe> probes;
  for (const double x : ladder(interval)) probes.push_back({x, f(x)});
  const auto lower = [](const Probe& a, const Probe& b) { return a.value < b.value; };
  const auto best = std::max_element(probes.begin(), probes.end(), lower);
  if (probes.size() < 3) return without_answer(Estimate::undecided("the interval is too narrow to search"));

  const auto ties = [&](const Probe& p) {
    return p.value >= best->value * (1 - std::copysign(4 * epsilon, best->value));
  };
  const std::size_t n = probes.size();
  if (ties(probes[0]) && ties(probes[n - 1])) {
    return without_answer(Estimate::undecided("the function is as high at both ends as anywhere"));
  }
  if (ties(probes[0])) return at_end(interval.lower, probes[2], probes[1], probes[0]);
  if (ties(probes[n - 1])) return at_end(interval.upper, probes[n - 3], probes[n - 2], probes[n - 1]);

  const auto first = std::find_if(probes.begin(), probes.end(), ties);
  const auto last = std::find_if(probes.rbegin(), probes.rend(), ties);
  const Probe top = golden_section(f, first[-1].x, *best, last[-1].x);
  if (top.value == infinity) {
    return {{{.value = top.x, .error = epsilon * std::abs(top.x)}},
            Estimate::diverging("the function has a pole", infinity)};
  }
  return polish(f, top, std::min({top.x - interval.lower, interval.upper - top.x, 1e150}));
}

}  // namespace

Maximum maximize(const Function& f, Interval interval) {
  witness::require_in_order(interval);
  std::int64_t evaluations = 0;
  double undefined_at = std::nan("");
  Maximum result = search(
      [&](double x) {
        ++evaluations;
        const double value = f(x);
        if (std::isnan(value)) undefined_at = x;
        return std::isnan(value) ? -infinity : value;
      },
      interval);
  if (!std::isnan(undefined_at)) {
    return without_answer(Estimate::undefined("the function is NaN at x = " + to_string(undefined_at, 6)));
  }
  // The search goes on until rounding is what stops it.
  for (Estimate* part : {&result.value, result.location.data()}) part->rounding = part->error;
  result.value.evaluations = result.location[0].evaluations = evaluations;
  return result;
}

}  // namespace hence
