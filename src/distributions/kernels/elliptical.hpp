#pragma once

#include <cstddef>
#include <span>

#include "distributions/kernels/columns.hpp"
#include "hence/distributions/detail/gamma_forms.hpp"

namespace hence::detail {

/// The kernels take this many rows of a matrix at a time.
inline constexpr std::size_t row_block = 4;

constexpr std::size_t padded_rows(std::size_t rows) { return (rows + row_block - 1) / row_block * row_block; }

/// A centre and an upper triangular matrix, stored by columns of padded_rows(dimension) entries.
struct Ellipsoid {
  const double* centre;
  const double* upper;
  std::size_t dimension;
};

/// offset + slope Δ², where Δ = |upper (x - centre)|.
void quadratic_forms(const Ellipsoid& e, double offset, double slope, const Input& x, std::span<double> out);

/// log_peak - (ν + D)/2 ln(1 + Δ²/ν), for finite ν.
void student_log_densities(const Ellipsoid& e, double dof, double log_peak, const Input& x, std::span<double> out);

/// centre + s upper z for standard normal z, where s is drawn from `stretch`, or is 1 without one.
void elliptical_draws(const Ellipsoid& e, const StudentStretch* stretch, Rng& rng, const Output& out);

/// One such draw, for a given s.
void elliptical_draw(const Ellipsoid& e, double stretch, Rng& rng, double* out);

}  // namespace hence::detail
