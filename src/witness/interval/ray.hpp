#pragma once

#include <cmath>

#include "witness/doubles.hpp"

namespace hence::witness {

/// Within this |ln d|, a distance d is a normal double with room to spare.
inline constexpr double log_range = 700;

/// A distance along a ray. The logarithm holds where the distance has left a double's range, and
/// the distance holds the last digits that the logarithm lacks.
struct Place {
  double distance = 0;
  double log = -infinity;

  static Place at(double distance) { return {distance, std::log(distance)}; }
  static Place from_log(double log) { return {std::exp(log), log}; }
};

/// The points x = anchor + direction · d for 0 < d < length. An interval is cut into rays, so that
/// every end, break and infinity is approached on a logarithmic scale.
struct Ray {
  double anchor = 0;
  double direction = 1;
  double length = infinity;

  /// Whether the integrand knows the point by x alone, which rounds to the anchor as d falls.
  bool reads_x = false;

  double x(double distance) const { return anchor + direction * distance; }
};

}  // namespace hence::witness
