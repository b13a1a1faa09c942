#pragma once

#include <vector>

#include "hence/witness/monte_carlo.hpp"
#include "witness/cubature/tails.hpp"

namespace hence::witness {

/// Importance sampling by scrambled Sobol points, from a product of histograms that are fitted to the field.
Estimate integrate_by_sampling(Field& field, std::vector<Reach> reaches, MonteCarloOptions options);

}  // namespace hence::witness
