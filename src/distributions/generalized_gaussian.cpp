#include "hence/distributions/generalized_gaussian.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "distributions/batch.hpp"
#include "distributions/kernels/densities.hpp"
#include "distributions/kernels/samplers.hpp"
#include "distributions/validate.hpp"
#include "hence/math/kernels.hpp"
#include "hence/math/special.hpp"

namespace hence {

using namespace detail;

namespace {

constexpr const char* generalized_gaussian = "GeneralizedGaussian";

/// Where the log of |x|^q / 2σ² is below this, the density is flat to rounding. At large q that is most of the mass,
/// and the power underflows.
constexpr double log_flat = -40;

}  // namespace

GeneralizedGaussian::GeneralizedGaussian(Parameters parameters)
    : sigma2_(positive({generalized_gaussian, "sigma2"}, parameters.sigma2)),
      q_(positive({generalized_gaussian, "q"}, parameters.q)),
      log_two_sigma2_(std::log(sigma2_) + std::numbers::ln2),
      log_peak_(-std::numbers::ln2 - log_two_sigma2_ / q_ - math::log_gamma_1p(1 / q_)),
      envelope_(1 + 1 / q_, 1) {}

GeneralizedGaussian GeneralizedGaussian::maximum_likelihood(std::span<const double> residuals, double q) {
  positive({generalized_gaussian, "q"}, q);
  double sum = 0;
  for (std::size_t n = 0; n < residuals.size(); ++n) {
    sum += std::pow(std::abs(finite({generalized_gaussian, "residuals", static_cast<std::ptrdiff_t>(n)}, residuals[n])),
                    q);
  }
  positive({generalized_gaussian, "the sum of |residual|^q"}, sum);
  return GeneralizedGaussian{{.sigma2 = q * sum / (2 * static_cast<double>(residuals.size())), .q = q}};
}

double GeneralizedGaussian::log_density(double x) const { return log_peak_ - std::exp(log_energy(x)); }

void GeneralizedGaussian::log_density(std::span<const double> x, std::span<double> out) const {
  power_log_densities(q_, log_two_sigma2_, log_peak_, x, out);
}

double GeneralizedGaussian::density(double x) const { return std::exp(log_density(x)); }

void GeneralizedGaussian::density(std::span<const double> x, std::span<double> out) const {
  log_density(x, out);
  math::exp(out, out);
}

double GeneralizedGaussian::log_likelihood(std::span<const double> residuals) const {
  double energy = 0;
  for (const double r : residuals) {
    energy += std::exp(log_energy(r));
  }
  return static_cast<double>(residuals.size()) * log_peak_ - energy;
}

double GeneralizedGaussian::log_energy(double x) const { return q_ * std::log(std::abs(x)) - log_two_sigma2_; }

double GeneralizedGaussian::cdf(double x) const {
  // |x|^q / 2σ² is Gam(1/q, 1).
  const double tail = log_energy(x) < log_flat ? 0.5 - std::exp(std::log(std::abs(x)) + log_peak_)
                                               : math::gamma_q(1 / q_, std::exp(log_energy(x))) / 2;
  return x < 0 ? tail : 1 - tail;
}

double GeneralizedGaussian::survival(double x) const { return cdf(-x); }

double GeneralizedGaussian::quantile(double p) const {
  const double tail = std::min(probability({generalized_gaussian, "p"}, p), 1 - p);
  double log_size = std::log(0.5 - tail) - log_peak_;
  if (q_ * log_size - log_two_sigma2_ >= log_flat) {
    log_size = (std::log(math::gamma_q_inverse(1 / q_, 2 * tail)) + log_two_sigma2_) / q_;
  }
  return std::copysign(std::exp(log_size), p - 0.5);
}

void GeneralizedGaussian::cdf(std::span<const double> x, std::span<double> out) const {
  apply_each(*this, &GeneralizedGaussian::cdf, x, out);
}

void GeneralizedGaussian::quantile(std::span<const double> p, std::span<double> out) const {
  apply_each(*this, &GeneralizedGaussian::quantile, p, out);
}

double GeneralizedGaussian::variance() const { return absolute_moment(2); }

double GeneralizedGaussian::absolute_moment(double k) const {
  if (finite({generalized_gaussian, "k"}, k) <= -1) {
    return infinity;
  }
  return std::exp(k / q_ * log_two_sigma2_ + math::log_gamma((k + 1) / q_) - math::log_gamma(1 / q_));
}

double GeneralizedGaussian::excess_kurtosis() const {
  return std::exp(math::log_gamma(5 / q_) + math::log_gamma(1 / q_) - 2 * math::log_gamma(3 / q_)) - 3;
}

double GeneralizedGaussian::entropy() const { return 1 / q_ - log_peak_; }

// A uniform point on a horizontal slice under the density, whose half-width w has w^q / 2σ² ~ Gam(1 + 1/q, 1). Unlike a
// draw of Gam(1/q, 1), that cannot underflow.
double GeneralizedGaussian::sample(Rng& rng) const {
  const double width = std::exp((envelope_.draw_log(rng) + log_two_sigma2_) / q_);
  return width * (2 * rng.uniform() - 1);
}

void GeneralizedGaussian::sample(Rng& rng, std::span<double> out) const {
  power_draws(envelope_, q_, log_two_sigma2_, rng, out);
}

}  // namespace hence
