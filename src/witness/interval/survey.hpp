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
  double width = 0;
};

/// How an attempt at an integral ended, and what might be tried next if it gave up.
struct Outcome {
  Estimate result;
  std::optional<double> pole;  ///< A point to make a break of.
  bool may_oscillate = false;
  std::optional<Peak> narrow_peak;  ///< Set if the mass is on a finer scale than the survey was.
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
