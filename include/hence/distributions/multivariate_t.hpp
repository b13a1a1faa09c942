#pragma once

#include <span>

#include "hence/distributions/detail/gamma_forms.hpp"
#include "hence/distributions/matrix.hpp"
#include "hence/distributions/multivariate_gaussian.hpp"
#include "hence/math/random.hpp"

namespace hence {

/// St(x | μ, Λ, ν) = Γ((ν+D)/2) / Γ(ν/2) |Λ|^(1/2) (πν)^(-D/2) [1 + Δ²/ν]^(-(ν+D)/2): the marginal
/// of N(x | μ, (ηΛ)⁻¹) over η ~ Gam(ν/2, ν/2). ν may be infinite, which gives the Gaussian.
class MultivariateT {
 public:
  struct Parameters {
    Vector mean;  ///< The centre μ, which is the mean only for ν > 1.
    Matrix precision;
    double dof = 1;
  };

  explicit MultivariateT(Parameters parameters);

  [[nodiscard]] Eigen::Index dimension() const { return limit_.dimension(); }
  [[nodiscard]] const Vector& location() const { return limit_.mean(); }
  [[nodiscard]] const Matrix& precision() const { return limit_.precision(); }
  [[nodiscard]] double dof() const { return dof_; }
  /// The limit as ν grows.
  [[nodiscard]] const MultivariateGaussian& gaussian_limit() const { return limit_; }
  /// The c in ln St(x) - ln N(x) = c/ν + O(1/ν²).
  [[nodiscard]] double limit_coefficient(const VectorView& x) const;

  [[nodiscard]] double log_density(const VectorView& x) const;
  [[nodiscard]] double density(const VectorView& x) const;
  void log_density(const Rows& x, std::span<double> out) const;
  void density(const Rows& x, std::span<double> out) const;

  /// NaN for ν <= 1.
  [[nodiscard]] Vector mean() const;
  /// For 1 < ν <= 2 the diagonal is infinite and the rest NaN. All NaN for ν <= 1.
  [[nodiscard]] Matrix covariance() const;
  [[nodiscard]] const Vector& mode() const { return location(); }

  Vector sample(Rng& rng) const;
  /// One draw, without allocating.
  void sample_into(Rng& rng, Eigen::Ref<Vector> out) const;
  void sample(Rng& rng, MutableRows out) const;

 private:
  MultivariateGaussian limit_;
  double dof_;
  double log_peak_;
  detail::StudentStretch stretch_;
};

}  // namespace hence
