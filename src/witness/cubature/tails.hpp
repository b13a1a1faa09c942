#pragma once

#include <optional>
#include <span>
#include <vector>

#include "witness/cubature/field.hpp"

// The rules space their points evenly in t, where z = 3 sinh(t / 3) on each axis. So an exponential
// tail, however long, takes few points.

namespace hence::witness {

/// Nodes evenly spaced in t.
struct Grid {
  std::vector<double> z;
  std::vector<double> log_weight;  ///< ln(dz/dt).

  Grid(double first, double step, int count);
};

/// The range of t outside which an axis has no mass, on a line through the centre.
struct Reach {
  double lower = 0;
  double upper = 0;

  /// Set if the mass lies in separate peaks: values of z within them, in order.
  std::vector<double> islands;
};

/// What the lines through the centre show.
struct Tails {
  std::vector<Reach> reaches;       ///< One for each axis, unless there is a `failure`.
  std::optional<Estimate> failure;  ///< Divergence, or why a tail cannot be followed to its end.
};

/// Follows each axis both ways until the height in t stays `depth` below its top.
Tails follow_tails(Field& field, double depth);

}  // namespace hence::witness
