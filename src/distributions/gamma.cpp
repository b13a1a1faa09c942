#include "hence/distributions/gamma.hpp"

#include <algorithm>
#include <cmath>

#include "distributions/batch.hpp"
#include "distributions/kernels/densities.hpp"
#include "distributions/validate.hpp"
#include "hence/math/kernels.hpp"
#include "hence/math/special.hpp"

namespace hence {

using namespace detail;

namespace {

/// Where ln(bx) is below this, bx is about to underflow, and the CDF is (bx)^a / Γ(a + 1).
constexpr double log_tiny = -700;

double log_small_cdf(const Gamma& g, double log_scaled) {
  return g.shape() * log_scaled - math::log_gamma_1p(g.shape());
}

}  // namespace

Gamma::Gamma(Parameters parameters)
    : density_{positive({"Gamma", "shape"}, parameters.shape), positive({"Gamma", "rate"}, parameters.rate)},
      sampler_(shape(), rate()) {}

void Gamma::log_density(std::span<const double> x, std::span<double> out) const {
  gamma_log_densities(density_, Scale::plain, x, out);
}

double Gamma::log_density_from_log(double log_x) const {
  log_density_from_log({&log_x, 1}, {&log_x, 1});
  return log_x;
}

void Gamma::log_density_from_log(std::span<const double> log_x, std::span<double> out) const {
  gamma_log_densities(density_, Scale::log, log_x, out);
}

double Gamma::density(double x) const { return std::exp(log_density(x)); }

void Gamma::density(std::span<const double> x, std::span<double> out) const {
  log_density(x, out);
  math::exp(out, out);
}

double Gamma::cdf(double x) const {
  const double log_scaled = std::log(std::max(x, 0.0)) + std::log(rate());
  return log_scaled < log_tiny ? std::exp(log_small_cdf(*this, log_scaled)) : math::gamma_p(shape(), rate() * x);
}

double Gamma::survival(double x) const {
  const double log_scaled = std::log(std::max(x, 0.0)) + std::log(rate());
  return log_scaled < log_tiny ? -std::expm1(log_small_cdf(*this, log_scaled)) : math::gamma_q(shape(), rate() * x);
}

double Gamma::quantile(double p) const {
  const double log_scaled = (std::log(probability({"Gamma", "p"}, p)) + math::log_gamma_1p(shape())) / shape();
  return log_scaled < log_tiny ? std::exp(log_scaled - std::log(rate())) : math::gamma_p_inverse(shape(), p) / rate();
}

void Gamma::cdf(std::span<const double> x, std::span<double> out) const { apply_each(*this, &Gamma::cdf, x, out); }

void Gamma::quantile(std::span<const double> p, std::span<double> out) const {
  apply_each(*this, &Gamma::quantile, p, out);
}

double Gamma::log_normaliser() const {
  const double a = shape();
  if (a < 30) {
    return a * std::log(rate()) - math::log_gamma(a);
  }
  // The two terms cancel where the rate is near a / e. Stirling's form gathers that in one factor.
  const long double slope = 1 + std::log(static_cast<long double>(rate()) / a);
  return static_cast<double>(a * slope) + (std::log(a) - math::log_two_pi) / 2 - math::stirling_remainder(a);
}

double Gamma::mean() const { return shape() / rate(); }

double Gamma::second_moment() const { return mean() * ((shape() + 1) / rate()); }

double Gamma::variance() const { return mean() / rate(); }

double Gamma::mean_log() const { return density_.log_mean + math::digamma_remainder(shape()); }

double Gamma::mode() const { return std::max(shape() - 1, 0.0) / rate(); }

double Gamma::skewness() const { return 2 / std::sqrt(shape()); }

double Gamma::excess_kurtosis() const { return 6 / shape(); }

double Gamma::entropy() const {
  // a - ln b + ln Γ(a) + (1 - a) ψ(a), with the terms of size a ln a cancelled by hand.
  const double a = shape();
  return (math::log_two_pi + std::log(a)) / 2 - std::log(rate()) + math::stirling_remainder(a) +
         (1 - a) * math::digamma_remainder(a);
}

}  // namespace hence
