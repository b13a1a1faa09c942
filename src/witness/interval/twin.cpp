#include "witness/interval/twin.hpp"

#include <array>

namespace hence::witness {

std::vector<double> find_other_peaks(Sampler& sampler, std::span<const Survey> surveys, Peak peak) {
  // A twin rises over the second half of the way to it, so steps of less than 2 cannot pass it by.
  constexpr int count = 12;
  constexpr double growth = 1.6;
  std::array<double, 2 * count> places{};
  double offset = 1.07 * peak.width;
  for (int i = 0; i < count; ++i, offset *= growth)
    places[count - 1 - i] = peak.x - offset, places[count + i] = peak.x + offset;

  std::vector<double> peaks;
  sampler.clear();
  // The surveys are in order along the line, so the batch is too.
  for (const Survey& survey : surveys) {
    std::size_t n = 0;
    for (const double x : places) {
      const double distance = survey.ray.direction * (x - survey.ray.anchor);
      if (!(distance > 0 && distance < survey.ray.length)) continue;
      *sampler.distance(sampler.size() + n) = distance;
      *sampler.log_distance(sampler.size() + n++) = std::log(distance);
    }
    if (n > 0) sampler.add(survey.ray, n);
  }
  if (sampler.size() == 0) return peaks;
  sampler.evaluate();
  for (std::size_t i = 1; i < sampler.size(); ++i) {
    if (*sampler.x(i - 1) < peak.x && peak.x < *sampler.x(i)) continue;
    const std::size_t outer = *sampler.x(i) <= peak.x ? i - 1 : i, inner = 2 * i - 1 - outer;
    const double rise = *sampler.log_abs(outer) - *sampler.log_abs(inner);
    if (rise > 1 + 1e-9 * std::abs(*sampler.log_abs(outer))) {
      // The top may lie anywhere up to the next place.
      peaks.insert(peaks.end(), {*sampler.x(outer), peak.x + growth * (*sampler.x(outer) - peak.x)});
    }
  }
  return peaks;
}

}  // namespace hence::witness
