#pragma once

#include <cstddef>
#include <span>

#include "distributions/kernels/columns.hpp"
#include "hence/distributions/detail/gamma_forms.hpp"

namespace hence::detail {

// Bartlett's decomposition. If the scale is C Cᵀ and a Wishart matrix is L Lᵀ, then A = C⁻¹ L has
// independent entries: A_ii² is chi-square on ν - i degrees of freedom, and those below the diagonal
// are standard normal. Draws go from A to L, and densities from L to A.

/// The place of entry (i, j), j <= i, in a lower triangle that is packed row by row.
constexpr std::size_t packed(std::size_t i, std::size_t j) { return i * (i + 1) / 2 + j; }

struct ScaleFactor {
  std::span<const double> entries;       ///< C, packed.
  std::span<const double> log_diagonal;  ///< Its size is the dimension.
};

/// constant + Σ rows[i](A_ii²) - Σ A_ij² / 2. Scale::plain takes whole matrices, and Scale::log their log-Cholesky
/// form.
void wishart_log_densities(const ScaleFactor& c, std::span<const GammaDensity> rows, double constant, Scale scale,
                           const Input& x, std::span<double> out);

void wishart_draws(const ScaleFactor& c, std::span<const GammaSampler> rows, Scale scale, Rng& rng, const Output& out);

}  // namespace hence::detail
