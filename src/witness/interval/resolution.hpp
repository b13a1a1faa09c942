#pragma once

#include <optional>

#include "witness/interval/sampler.hpp"

// Panels so narrow that the spacing of doubles shows.

namespace hence::witness {

/// The size of the number whose rounding limits how well the integrand knows this place.
double grain(const Ray& ray, double distance);

/// Moves a panel's nodes to the distances that their rounded x really has.
void snap_nodes(const Ray& ray, double* distance, double* log_distance);

/// Turns values at `actual` nodes, which are close to a panel's, into values at the panel's own.
void restore_nodes(const PanelArray& actual, double* values);

/// The double near this place at which the integrand has a pole, if it has one.
std::optional<double> find_pole(Sampler& sampler, const Ray& ray, double distance);

}  // namespace hence::witness
