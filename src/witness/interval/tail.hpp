#pragma once

#include <array>

#include "hence/core/wide.hpp"
#include "witness/interval/sampler.hpp"

namespace hence::witness {

/// What lies beyond the last place on a ray at which the integrand can be evaluated.
struct Tail {
  enum class Kind { finite, diverges, oscillates, unknown };

  Kind kind = Kind::finite;
  double log_abs = -infinity;  ///< Of the integral over the tail.
  double sign = 1;
  double relative_error = 0;
};

/// Judges a tail by four samples, evenly spaced in ln d and in order outwards, and integrates it
/// from sample `start` on. The model is a power of d times a power of |ln d - origin|.
/// An error below exp(`negligible`) is not worth reducing.
Tail extrapolate_tail(const std::array<Sample, 4>& samples, int start, double origin, double negligible);

}  // namespace hence::witness
