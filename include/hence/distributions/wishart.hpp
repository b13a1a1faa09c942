#pragma once

#include <span>
#include <vector>

#include "hence/distributions/detail/gamma_forms.hpp"
#include "hence/distributions/matrix.hpp"
#include "hence/math/random.hpp"

namespace hence {

/// W(Λ | W, ν) = B(W, ν) |Λ|^((ν-D-1)/2) exp(-Tr(W⁻¹Λ)/2) on symmetric positive definite Λ, with
/// a symmetric positive definite scale W and ν > D - 1.
///
/// In a batch, a row holds the D² entries of one matrix. In a log-Cholesky batch it holds the
/// D(D+1)/2 entries of the lower triangular L with Λ = L Lᵀ, row by row, with logarithms on the
/// diagonal: ln L₀₀, L₁₀, ln L₁₁, L₂₀, ... That form survives where Λ would round to singular.
class Wishart {
 public:
  struct Parameters {
    Matrix scale;
    double dof = 1;
  };

  explicit Wishart(Parameters parameters);

  [[nodiscard]] Eigen::Index dimension() const { return scale_.rows(); }
  [[nodiscard]] const Matrix& scale() const { return scale_; }
  [[nodiscard]] double dof() const { return dof_; }

  [[nodiscard]] double log_density(const MatrixView& x) const;
  [[nodiscard]] double density(const MatrixView& x) const;
  void log_density(const Rows& x, std::span<double> out) const;
  void density(const Rows& x, std::span<double> out) const;
  /// ln W(Λ), given Λ in log-Cholesky form. No Jacobian is added.
  void log_density_from_log_cholesky(const Rows& factors, std::span<double> out) const;

  /// ln B(W, ν).
  [[nodiscard]] double log_normaliser() const;
  [[nodiscard]] Matrix mean() const;
  /// The variance of each entry.
  [[nodiscard]] Matrix variance() const;
  /// D² by D²: entry (i + Dj, k + Dl) is cov[Λ_ij, Λ_kl].
  [[nodiscard]] Matrix covariance() const;
  /// E[ln |Λ|].
  [[nodiscard]] double mean_log_determinant() const;
  /// NaN for ν < D + 1, where the density is unbounded.
  [[nodiscard]] Matrix mode() const;

  Matrix sample(Rng& rng) const;
  /// One draw, without allocating.
  void sample_into(Rng& rng, Eigen::Ref<Matrix> out) const;
  void sample(Rng& rng, MutableRows out) const;
  /// The lower triangular L of one draw.
  Matrix sample_cholesky(Rng& rng) const;
  void sample_log_cholesky(Rng& rng, MutableRows out) const;

 private:
  [[nodiscard]] double entry_covariance(Eigen::Index i, Eigen::Index j, Eigen::Index k, Eigen::Index l) const;

  Matrix scale_;
  double dof_;
  std::vector<double> factor_;  ///< The scale's Cholesky factor, packed row by row.
  std::vector<double> log_factor_diagonal_;
  double log_determinant_ = 0;
  double log_constant_ = 0;                      ///< What the density has beside its Bartlett factors.
  std::vector<detail::GammaDensity> densities_;  ///< Bartlett's chi-squares, one for each row.
  std::vector<detail::GammaSampler> samplers_;
};

}  // namespace hence
