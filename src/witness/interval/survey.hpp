#pragma once

#include <array>
#include <optional>
#include <span>

#include "witness/interval/sampler.hpp"
#include "witness/interval/tail.hpp"

namespace hence::witness {

/// Where an integrand is high, and its mass over its height there.
struct Peak {
  double x = 0;
  double distance = 0;  ///< From its ray's anchor.
  double width = 0;

  /// Whether it is on a finer scale than the survey around it was.
  bool is_narrow() const {
    return (distance > 3.5 * width || width < 0.05 || width > 500) && width > 1e-290 && width < 1e290;
  }
};

/// How an attempt at an integral ended, and what might be tried next if it gave up.
struct Outcome {
  Estimate result;
  std::optional<double> pole;  ///< A point to make a break of.
  bool may_oscillate = false;
  std::optional<Peak> peak;
};

/// The setback for a NaN or +infinity at x, where `alone` says that its neighbours were finite.
Outcome setback_at(double x, double log_abs, bool alone);

/// A first look along one ray: samples in order of distance, dense at ordinary scales and sparse
/// beyond, as far each way as the integrand matters, and a verdict on the rest.
struct Survey {
  static constexpr int capacity = 160;
  using Buffer = std::array<double, capacity + slack>;

  // NOLINTNEXTLINE(*-member-init): only [first, last] of the buffers is ever set.
  explicit Survey(const Ray& along) : ray(along) {}

  Ray ray;
  int first = 0;
  int last = 0;
  double centre = 0;  ///< The ln d of an ordinary scale for this ray.
  Tail inner, outer;
  Buffer distance, log, height, sign;

  int size() const { return last - first + 1; }
  Place place(int i) const { return {distance[i], log[i]}; }
};

/// Fills in the surveys, which reach past every hint. Masses `depth` below the greatest, in logarithm, are negligible.
std::optional<Outcome> survey_rays(Sampler& sampler, std::span<Survey> surveys, std::span<const double> hints,
                                   double depth);

}  // namespace hence::witness
