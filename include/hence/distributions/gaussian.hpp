#pragma once

#include <span>

#include "hence/math/random.hpp"

namespace hence {

/// N(x | μ, 1/λ) = (λ/2π)^(1/2) exp(-λ(x - μ)²/2), with mean μ and precision λ > 0.
class Gaussian {
 public:
  using value_type = double;
  struct Parameters {
    double mean = 0;
    double precision = 1;
  };

  explicit Gaussian(Parameters parameters);

  [[nodiscard]] double precision() const { return precision_; }

  [[nodiscard]] double log_density(double x) const {
    const double z = (x - mean_) * root_half_precision_;
    return log_peak_ - z * z;
  }
  [[nodiscard]] double density(double x) const;
  [[nodiscard]] double cdf(double x) const;
  /// 1 - cdf(x), accurate in the upper tail.
  [[nodiscard]] double survival(double x) const;
  [[nodiscard]] double quantile(double p) const;

  void log_density(std::span<const double> x, std::span<double> out) const;
  void density(std::span<const double> x, std::span<double> out) const;
  void cdf(std::span<const double> x, std::span<double> out) const;
  void quantile(std::span<const double> p, std::span<double> out) const;

  [[nodiscard]] double mean() const { return mean_; }
  [[nodiscard]] double variance() const;
  [[nodiscard]] double mode() const { return mean_; }
  [[nodiscard]] static double skewness() { return 0; }
  [[nodiscard]] static double excess_kurtosis() { return 0; }
  [[nodiscard]] double entropy() const;

  double sample(Rng& rng) const { return mean_ + deviation_ * rng.normal(); }
  void sample(Rng& rng, std::span<double> out) const;

 private:
  friend class StudentT;
  Gaussian(const char* family, Parameters parameters);

  double mean_;
  double precision_;
  double deviation_;
  double root_half_precision_;
  double log_peak_;
};

}  // namespace hence
