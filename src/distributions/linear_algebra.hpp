#pragma once

#include "distributions/validate.hpp"
#include "hence/distributions/matrix.hpp"

// Eigen's products and decompositions are slow to compile, so they all stand behind this header.
namespace hence::detail {

void require_finite(Name name, const MatrixView& m);

/// The lower Cholesky factor of a parameter that must be symmetric positive definite. Mirrored entries that differ by
/// rounding are replaced by their mean.
Matrix checked_cholesky(const Name& name, Matrix& m);

double log_determinant_from_cholesky(const Matrix& factor);
Matrix inverse_of_lower(const Matrix& lower);

/// m mᵀ, exactly symmetric.
Matrix times_transpose(const Matrix& m);

/// diag(p) - p pᵀ, accurate also where one p_k is nearly 1.
Matrix one_hot_covariance(const Vector& p);

struct ShrunkScale {
  Matrix scale;
  double log_determinant;
  double log_shrinkage;  ///< The fall in the log determinant, accurate also when it is tiny.
};

/// (W⁻¹ + Σ r rᵀ)⁻¹ over the rows r of `residuals`.
ShrunkScale add_scatter_to_inverse(const Matrix& scale, const Matrix& residuals);

}  // namespace hence::detail
