#pragma once

#include <optional>
#include <span>

#include "witness/cubature/field.hpp"

namespace hence::witness {

/// Where the height bends along a line, as a mean and a deviation weighted by mass. For a Gaussian
/// these are its own. For a Gamma of tiny shape they mark the cliff, which a rule has to resolve,
/// and not the long straight tail.
struct Bend {
  double centre = 0;
  double width = 1;
};

/// Searches along one axis through `base`. Nothing if the line has no mass, or its mass has no peak.
std::optional<Bend> find_bend(Field& field, int axis, std::span<const double> base);

}  // namespace hence::witness
