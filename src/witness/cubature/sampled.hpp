#pragma once

#include <span>

#include "hence/witness/monte_carlo.hpp"
#include "witness/cubature/profile.hpp"

namespace hence::witness {

/// Importance sampling by scrambled Sobol points, from a product of histograms that are fitted to the field.
Estimate integrate_by_sampling(Field& field, std::span<const Reach> reaches, const MonteCarloOptions& options);

}  // namespace hence::witness
