#pragma once

#include <cstddef>
#include <span>

#include "distributions/kernels/columns.hpp"
#include "hence/distributions/detail/gamma_forms.hpp"

namespace hence::detail {

void gamma_draws(const GammaSampler& g, Scale scale, Rng& rng, std::span<double> out);

/// x^(-1/2) for each Gamma draw x.
void inverse_root_draws(const GammaSampler& g, Rng& rng, std::span<double> out);

/// mean + deviation s z for standard normal z, where s is taken from `stretches`, or is 1 if there are none.
void gaussian_draws(double mean, double deviation, std::span<const double> stretches, Rng& rng, std::span<double> out);

/// Uniform draws between -w and w, where w = [x exp(log_factor)]^(1/q) for a Gamma draw x.
void power_draws(const GammaSampler& g, double q, double log_factor, Rng& rng, std::span<double> out);

/// Gamma draws divided by their sum. On the log scale the sum is taken without underflow.
void dirichlet_draws(std::span<const GammaSampler> parts, Scale scale, Rng& rng, const Output& out);

}  // namespace hence::detail
