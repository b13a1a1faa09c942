#pragma once

#include <cstdint>
#include <span>

#include "witness/cubature/tails.hpp"

namespace hence::witness {

/// The trapezoid rule in two or three dimensions, whose error falls exponentially for a smooth field.
/// It is undecided for any other, or once the chart has made `limit` evaluations.
Estimate integrate_on_lattice(Field& field, std::span<const Reach> reaches, double tolerance, std::int64_t limit);

}  // namespace hence::witness
