#pragma once

#include <cstddef>
#include <span>

#include "distributions/kernels/columns.hpp"
#include "hence/distributions/detail/gamma_forms.hpp"

namespace hence::detail {

// Log densities over batches. Those that take spans check their sizes.

void gamma_log_densities(const GammaDensity& g, Scale scale, std::span<const double> x, std::span<double> out);

/// log_peak - [(x - mean) factor]².
void gaussian_log_densities(double mean, double factor, double log_peak, std::span<const double> x,
                            std::span<double> out);

/// log_peak - |x|^q exp(-log_divisor).
void power_log_densities(double q, double log_divisor, double log_peak, std::span<const double> x,
                         std::span<double> out);

/// ridge(τ) - τ [(μ - mean) factor]².
void gauss_gamma_log_densities(const GammaDensity& ridge, double mean, double factor, std::span<const double> mu,
                               Scale scale, std::span<const double> tau, std::span<double> out);

/// constant + Σ parts[k](x_k) on the simplex, and -inf off it.
void dirichlet_log_densities(std::span<const GammaDensity> parts, double constant, Scale scale, const Input& x,
                             std::span<double> out);

}  // namespace hence::detail
