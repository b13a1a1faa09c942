#pragma once

#include <span>

#include "hence/distributions/matrix.hpp"
#include "hence/math/random.hpp"

namespace hence {

/// N(x | μ, Λ⁻¹) = |Λ|^(1/2) (2π)^(-D/2) exp(-Δ²/2), where Δ² = (x - μ)ᵀ Λ (x - μ) and the
/// precision Λ is symmetric positive definite.
class MultivariateGaussian {
 public:
  struct Parameters {
    Vector mean;
    Matrix precision;
  };

  explicit MultivariateGaussian(Parameters parameters);

  [[nodiscard]] Eigen::Index dimension() const { return mean_.size(); }
  [[nodiscard]] const Matrix& precision() const { return precision_; }
  /// Δ².
  [[nodiscard]] double squared_distance(const VectorView& x) const;

  [[nodiscard]] double log_density(const VectorView& x) const;
  [[nodiscard]] double density(const VectorView& x) const;
  void log_density(const Rows& x, std::span<double> out) const;
  void density(const Rows& x, std::span<double> out) const;

  [[nodiscard]] const Vector& mean() const { return mean_; }
  [[nodiscard]] Matrix covariance() const;
  [[nodiscard]] const Vector& mode() const { return mean_; }

  Vector sample(Rng& rng) const;
  /// One draw, without allocating.
  void sample_into(Rng& rng, Eigen::Ref<Vector> out) const;
  void sample(Rng& rng, MutableRows out) const;

 private:
  friend class MultivariateT;
  MultivariateGaussian(const char* family, Parameters parameters);

  Vector mean_;
  Matrix precision_;
  Matrix whitening_;  ///< Upper triangular U with Λ = UᵀU, and rows of zeros for the kernels.
  Matrix colouring_;  ///< U⁻¹, likewise.
  double log_peak_;
};

}  // namespace hence
