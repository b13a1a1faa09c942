#pragma once

#include <span>

#include "hence/distributions/detail/gamma_forms.hpp"
#include "hence/math/random.hpp"

namespace hence {

/// p(x | σ², q) = q exp(-|x|^q / 2σ²) / [2 (2σ²)^(1/q) Γ(1/q)], with σ² > 0 and q > 0.
/// σ² is the variance only at q = 2 (Bishop, Pattern Recognition and Machine Learning, 2.43).
class GeneralizedGaussian {
 public:
  using value_type = double;
  struct Parameters {
    double sigma2 = 1;
    double q = 2;
  };

  explicit GeneralizedGaussian(Parameters parameters);

  /// The σ² that maximises log_likelihood: q Σ|r|^q / 2N. Some residual must differ from 0.
  static GeneralizedGaussian maximum_likelihood(std::span<const double> residuals, double q);

  [[nodiscard]] double sigma2() const { return sigma2_; }
  [[nodiscard]] double q() const { return q_; }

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

  /// The log likelihood of a regression whose residuals t - y(x, w) are independent draws.
  [[nodiscard]] double log_likelihood(std::span<const double> residuals) const;

  /// The logarithm of the factor before the exponential.
  [[nodiscard]] double log_normaliser() const { return log_peak_; }
  [[nodiscard]] static double mean() { return 0; }
  [[nodiscard]] double variance() const;
  /// E|x|^k; infinite for k <= -1.
  [[nodiscard]] double absolute_moment(double k) const;
  [[nodiscard]] static double mode() { return 0; }
  [[nodiscard]] static double skewness() { return 0; }
  [[nodiscard]] double excess_kurtosis() const;
  [[nodiscard]] double entropy() const;

  double sample(Rng& rng) const;
  void sample(Rng& rng, std::span<double> out) const;

 private:
  /// ln(|x|^q / 2σ²).
  [[nodiscard]] double log_energy(double x) const;

  double sigma2_;
  double q_;
  double log_two_sigma2_;
  double log_peak_;
  detail::GammaSampler envelope_;
};

}  // namespace hence
