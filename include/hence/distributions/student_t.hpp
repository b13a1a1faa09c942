#pragma once

#include <array>
#include <span>

#include "hence/distributions/detail/gamma_forms.hpp"
#include "hence/distributions/gamma.hpp"
#include "hence/distributions/gaussian.hpp"
#include "hence/math/random.hpp"

namespace hence {

/// St(x | μ, λ, ν) = Γ((ν+1)/2) / Γ(ν/2) (λ/πν)^(1/2) [1 + λ(x - μ)²/ν]^(-(ν+1)/2), with
/// precision λ > 0 and ν > 0 degrees of freedom. ν may be infinite, which gives the Gaussian.
class StudentT {
 public:
  using value_type = double;
  struct Parameters {
    double mean = 0;  ///< The centre μ, which is the mean only for ν > 1.
    double precision = 1;
    double dof = 1;
  };

  explicit StudentT(Parameters parameters);

  /// The marginal of N(x | mean, 1/τ) over τ ~ Gam(a, b), which is St(mean, a/b, 2a).
  static StudentT from_precision_mixture(double mean, const Gamma& precision);

  [[nodiscard]] double location() const { return limit_.mean(); }
  [[nodiscard]] double precision() const { return limit_.precision(); }
  [[nodiscard]] double dof() const { return dof_; }
  /// The limit as ν grows.
  [[nodiscard]] const Gaussian& gaussian_limit() const { return limit_; }
  /// The c in ln St(x) - ln N(x) = c/ν + O(1/ν²).
  [[nodiscard]] double limit_coefficient(double x) const;

  [[nodiscard]] double log_density(double x) const;
  [[nodiscard]] double density(double x) const;
  [[nodiscard]] double cdf(double x) const;
  /// 1 - cdf(x), accurate in the upper tail.
  [[nodiscard]] double survival(double x) const;
  [[nodiscard]] double quantile(double p) const;

  void log_density(std::span<const double> x, std::span<double> out) const;
  void density(std::span<const double> x, std::span<double> out) const;
  void cdf(std::span<const double> x, std::span<double> out) const;
  void quantile(std::span<const double> p, std::span<double> out) const;

  /// A moment that diverges is infinite, and one that is undefined is NaN.
  [[nodiscard]] double mean() const;
  [[nodiscard]] double variance() const;
  [[nodiscard]] double mode() const { return location(); }
  [[nodiscard]] double skewness() const;
  [[nodiscard]] double excess_kurtosis() const;
  [[nodiscard]] double entropy() const;

  double sample(Rng& rng) const;
  void sample(Rng& rng, std::span<double> out) const;

 private:
  Gaussian limit_;
  double dof_;
  double inverse_dof_;
  std::array<double, 4> root_precision_;  ///< λ^(1/2), padded as the multivariate kernel needs.
  double scale_;                          ///< λ^(-1/2)
  double log_peak_;
  detail::StudentStretch stretch_;
};

}  // namespace hence
