#pragma once

#include <functional>

#include "hence/claims/witness.hpp"
#include "hence/witness/cubature.hpp"
#include "hence/witness/monte_carlo.hpp"

// The integrators, as witnesses that take their accuracy and their streams from a claim.
namespace hence {

/// Adaptive quadrature, in up to three dimensions.
Witnesses quadrature(const Domain& domain, const MultiIntegrand& f);

/// Importance sampling on randomised Sobol points, in any dimension.
Witnesses sobol(const Domain& domain, const MultiIntegrand& f);

/// Both of the above, or only the second past three dimensions.
Witnesses integral(const Domain& domain, const MultiIntegrand& f);

/// The mean of independent draws, which are given by logarithm and sign.
Witnesses mean_of_draws(const std::function<void(Rng&, const Values&)>& draw);

/// The mean of f over the unit cube, on independent points and on randomised Sobol points.
Witnesses mean_over_cube(int dimension, const std::function<void(const CubePoints&, std::span<double>)>& f);

}  // namespace hence
