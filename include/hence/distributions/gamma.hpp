#pragma once

#include <span>

#include "hence/distributions/detail/gamma_forms.hpp"
#include "hence/math/random.hpp"

namespace hence {

/// Gam(x | a, b) = b^a x^(a-1) e^(-bx) / Γ(a) on x >= 0, with shape a > 0 and rate b > 0.
class Gamma {
 public:
  using value_type = double;
  struct Parameters {
    double shape = 1;
    double rate = 1;
  };

  explicit Gamma(Parameters parameters);

  [[nodiscard]] double shape() const { return density_.shape; }
  [[nodiscard]] double rate() const { return density_.rate; }

  [[nodiscard]] double log_density(double x) const { return density_(x); }
  [[nodiscard]] double density(double x) const;
  [[nodiscard]] double cdf(double x) const;
  /// 1 - cdf(x), accurate in the upper tail.
  [[nodiscard]] double survival(double x) const;
  [[nodiscard]] double quantile(double p) const;

  void log_density(std::span<const double> x, std::span<double> out) const;
  void density(std::span<const double> x, std::span<double> out) const;
  void cdf(std::span<const double> x, std::span<double> out) const;
  void quantile(std::span<const double> p, std::span<double> out) const;

  /// ln Gam(x), given ln x: for points that a double cannot hold. No Jacobian is added.
  [[nodiscard]] double log_density_from_log(double log_x) const;
  void log_density_from_log(std::span<const double> log_x, std::span<double> out) const;

  /// ln[b^a / Γ(a)].
  [[nodiscard]] double log_normaliser() const;
  [[nodiscard]] double mean() const;
  [[nodiscard]] double second_moment() const;
  [[nodiscard]] double variance() const;
  /// E[ln x].
  [[nodiscard]] double mean_log() const;
  /// 0 for a <= 1. For a < 1 the density is unbounded there.
  [[nodiscard]] double mode() const;
  [[nodiscard]] double skewness() const;
  [[nodiscard]] double excess_kurtosis() const;
  [[nodiscard]] double entropy() const;

  /// Below a shape of about 0.05 a draw can round to 0; sample_log does not.
  double sample(Rng& rng) const { return sampler_.draw(rng); }
  void sample(Rng& rng, std::span<double> out) const { sampler_.draw(rng, out); }
  /// Draws of ln x.
  double sample_log(Rng& rng) const { return sampler_.draw_log(rng); }
  void sample_log(Rng& rng, std::span<double> out) const { sampler_.draw_log(rng, out); }

 private:
  detail::GammaDensity density_;
  detail::GammaSampler sampler_;
};

}  // namespace hence
