#pragma once

#include <span>

#include "hence/distributions/gamma.hpp"
#include "hence/distributions/student_t.hpp"
#include "hence/math/random.hpp"

namespace hence {

/// p(μ, τ) = N(μ | μ₀, 1/(βτ)) Gam(τ | a, b), with β > 0: the conjugate prior for the mean μ and
/// the precision τ of a Gaussian.
class GaussGamma {
 public:
  struct Parameters {
    double mean = 0;
    double beta = 1;
    double shape = 1;
    double rate = 1;
  };
  struct Point {
    double mu = 0;
    double tau = 0;
  };
  struct Covariance {
    double mu_mu = 0;
    double mu_tau = 0;
    double tau_tau = 0;
  };

  explicit GaussGamma(Parameters parameters);

  [[nodiscard]] double location() const { return location_; }
  [[nodiscard]] double beta() const { return beta_; }
  [[nodiscard]] double shape() const { return tau_.shape(); }
  [[nodiscard]] double rate() const { return tau_.rate(); }
  [[nodiscard]] StudentT mu_marginal() const;
  [[nodiscard]] const Gamma& tau_marginal() const { return tau_; }

  [[nodiscard]] double log_density(Point x) const;
  [[nodiscard]] double density(Point x) const;
  void log_density(std::span<const double> mu, std::span<const double> tau, std::span<double> out) const;
  void density(std::span<const double> mu, std::span<const double> tau, std::span<double> out) const;
  /// ln p(μ, τ), given μ and ln τ. No Jacobian is added.
  void log_density_from_log(std::span<const double> mu, std::span<const double> log_tau, std::span<double> out) const;

  /// μ has a mean for a > 1/2 and a finite variance for a > 1, as its Student-t marginal does.
  [[nodiscard]] Point mean() const;
  [[nodiscard]] Covariance covariance() const;
  /// τ is 0 for a <= 1/2.
  [[nodiscard]] Point mode() const;

  Point sample(Rng& rng) const;
  void sample(Rng& rng, std::span<double> mu, std::span<double> tau) const;
  /// Draws of μ and ln τ.
  void sample_log(Rng& rng, std::span<double> mu, std::span<double> log_tau) const;

 private:
  double location_;
  double beta_;
  Gamma tau_;
  detail::GammaDensity ridge_;  ///< The density along μ = μ₀.
  double root_half_beta_;
};

}  // namespace hence
