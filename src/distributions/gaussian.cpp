#include "hence/distributions/gaussian.hpp"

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

Gaussian::Gaussian(Parameters parameters) : Gaussian("Gaussian", parameters) {}

Gaussian::Gaussian(const char* family, Parameters parameters)
    : mean_(finite({family, "mean"}, parameters.mean)),
      precision_(positive({family, "precision"}, parameters.precision)),
      deviation_(1 / std::sqrt(precision_)),
      root_half_precision_(std::sqrt(precision_) / std::numbers::sqrt2),
      log_peak_((std::log(precision_) - math::log_two_pi) / 2) {}

void Gaussian::log_density(std::span<const double> x, std::span<double> out) const {
  gaussian_log_densities(mean_, root_half_precision_, log_peak_, x, out);
}

double Gaussian::density(double x) const { return std::exp(log_density(x)); }

void Gaussian::density(std::span<const double> x, std::span<double> out) const {
  log_density(x, out);
  math::exp(out, out);
}

double Gaussian::cdf(double x) const { return math::normal_cdf((x - mean_) / deviation_); }

double Gaussian::survival(double x) const { return math::normal_cdf((mean_ - x) / deviation_); }

double Gaussian::quantile(double p) const {
  return mean_ + deviation_ * math::normal_quantile(probability({"Gaussian", "p"}, p));
}

void Gaussian::cdf(std::span<const double> x, std::span<double> out) const {
  apply_each(*this, &Gaussian::cdf, x, out);
}

void Gaussian::quantile(std::span<const double> p, std::span<double> out) const {
  apply_each(*this, &Gaussian::quantile, p, out);
}

double Gaussian::variance() const { return 1 / precision_; }

double Gaussian::entropy() const { return 0.5 - log_peak_; }

void Gaussian::sample(Rng& rng, std::span<double> out) const { gaussian_draws(mean_, deviation_, {}, rng, out); }

}  // namespace hence
