#pragma once

#include "distributions/validate.hpp"
#include "hence/math/special.hpp"

// The closed forms that the t has in one dimension and in several.
namespace hence::detail {

/// The log density at the centre, from that of the Gaussian limit.
inline double student_log_peak(double gaussian_log_peak, double dof, double dimension) {
  return gaussian_log_peak + math::log_scaled_gamma_ratio(dof / 2, dimension / 2);
}

/// ν / (ν - 2), where that is the ratio of the variance to the Gaussian limit's.
inline double student_variance_factor(double dof) {
  if (dof > 2) {
    return 1 + 2 / (dof - 2);
  }
  return dof > 1 ? infinity : undefined;
}

/// [Δ⁴ - 2DΔ² + D(D - 2)] / 4.
inline double student_limit_coefficient(double squared_distance, double dimension) {
  return (squared_distance * (squared_distance - 2 * dimension) + dimension * (dimension - 2)) / 4;
}

}  // namespace hence::detail
