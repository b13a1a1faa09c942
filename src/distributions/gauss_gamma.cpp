#include "hence/distributions/gauss_gamma.hpp"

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

constexpr const char* gauss_gamma = "GaussGamma";

}  // namespace

GaussGamma::GaussGamma(Parameters parameters)
    : location_(finite({gauss_gamma, "mean"}, parameters.mean)),
      beta_(positive({gauss_gamma, "beta"}, parameters.beta)),
      tau_({.shape = positive({gauss_gamma, "shape"}, parameters.shape),
            .rate = positive({gauss_gamma, "rate"}, parameters.rate)}),
      ridge_(shape(), rate(), 0.5),
      root_half_beta_(std::sqrt(beta_) / std::numbers::sqrt2) {
  ridge_.constant += (std::log(beta_) - math::log_two_pi) / 2;
}

StudentT GaussGamma::mu_marginal() const {
  return StudentT::from_precision_mixture(location_, Gamma{{.shape = shape(), .rate = rate() / beta_}});
}

double GaussGamma::log_density(Point x) const {
  const double z = (x.mu - location_) * std::sqrt(x.tau) * root_half_beta_;
  double result = ridge_(x.tau) - z * z;
  if (!std::isfinite(result)) {
    log_density({&x.mu, 1}, {&x.tau, 1}, {&result, 1});
  }
  return result;
}

double GaussGamma::density(Point x) const { return std::exp(log_density(x)); }

void GaussGamma::log_density(std::span<const double> mu, std::span<const double> tau, std::span<double> out) const {
  require_size(gauss_gamma, "the size of tau", tau.size(), mu.size());
  gauss_gamma_log_densities(ridge_, location_, root_half_beta_, mu, Scale::plain, tau, out);
}

void GaussGamma::density(std::span<const double> mu, std::span<const double> tau, std::span<double> out) const {
  log_density(mu, tau, out);
  math::exp(out, out);
}

void GaussGamma::log_density_from_log(std::span<const double> mu, std::span<const double> log_tau,
                                      std::span<double> out) const {
  require_size(gauss_gamma, "the size of log_tau", log_tau.size(), mu.size());
  gauss_gamma_log_densities(ridge_, location_, root_half_beta_, mu, Scale::log, log_tau, out);
}

GaussGamma::Point GaussGamma::mean() const { return {.mu = mu_marginal().mean(), .tau = tau_.mean()}; }

GaussGamma::Covariance GaussGamma::covariance() const {
  const StudentT mu = mu_marginal();
  return {.mu_mu = mu.variance(), .mu_tau = std::isnan(mu.mean()) ? undefined : 0, .tau_tau = tau_.variance()};
}

GaussGamma::Point GaussGamma::mode() const { return {.mu = location_, .tau = std::max(shape() - 0.5, 0.0) / rate()}; }

GaussGamma::Point GaussGamma::sample(Rng& rng) const {
  const double root = std::exp(tau_.sample_log(rng) / 2);
  return {.mu = location_ + rng.normal() / (std::sqrt(beta_) * root), .tau = root * root};
}

void GaussGamma::sample(Rng& rng, std::span<double> mu, std::span<double> tau) const {
  sample_log(rng, mu, tau);
  math::exp(tau, tau);
}

void GaussGamma::sample_log(Rng& rng, std::span<double> mu, std::span<double> log_tau) const {
  require_size(gauss_gamma, "the size of tau", log_tau.size(), mu.size());
  for (const Tile tile : Tiles{mu.size()}) {
    const std::span<double> stretches = tile.of(mu);
    tau_.sample_log(rng, tile.of(log_tau));
    std::ranges::transform(tile.of(log_tau), stretches.begin(), [](double u) { return -u / 2; });
    math::exp(stretches, stretches);
    gaussian_draws(location_, 1 / std::sqrt(beta_), stretches, rng, tile.of(mu));
  }
}

}  // namespace hence
