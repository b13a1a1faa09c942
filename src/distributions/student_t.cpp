#include "hence/distributions/student_t.hpp"

#include <cmath>

#include "distributions/batch.hpp"
#include "distributions/kernels/elliptical.hpp"
#include "distributions/kernels/samplers.hpp"
#include "distributions/student_forms.hpp"
#include "distributions/validate.hpp"
#include "hence/math/kernels.hpp"
#include "hence/math/special.hpp"

namespace hence {

using namespace detail;

StudentT::StudentT(Parameters parameters)
    : limit_("StudentT", {.mean = parameters.mean, .precision = parameters.precision}),
      dof_(positive_or_infinite({"StudentT", "dof"}, parameters.dof)),
      inverse_dof_(1 / dof_),
      root_precision_{std::sqrt(precision())},
      scale_(1 / root_precision_[0]),
      log_peak_(student_log_peak(limit_.log_density(location()), dof_, 1)),
      stretch_(dof_) {}

StudentT StudentT::from_precision_mixture(double mean, const Gamma& precision) {
  return StudentT{{.mean = mean, .precision = precision.shape() / precision.rate(), .dof = 2 * precision.shape()}};
}

double StudentT::limit_coefficient(double x) const {
  return student_limit_coefficient(precision() * (x - location()) * (x - location()), 1);
}

double StudentT::log_density(double x) const {
  const double z = (x - location()) * root_precision_[0];
  const double ratio = z * z * inverse_dof_;
  // The plain logarithm is much the faster, and loses about ν units in the last place.
  const double result = log_peak_ - (dof_ + 1) / 2 * (dof_ < 32 ? std::log(1 + ratio) : std::log1p(ratio));
  if (std::isfinite(result)) {
    return result;
  }
  log_density({&x, 1}, {&x, 1});
  return x;
}

void StudentT::log_density(std::span<const double> x, std::span<double> out) const {
  if (std::isinf(dof_)) {
    limit_.log_density(x, out);
    return;
  }
  const double centre = location();
  student_log_densities({&centre, root_precision_.data(), 1}, dof_, log_peak_, {x.data(), x.size(), x.size()}, out);
}

double StudentT::density(double x) const { return std::exp(log_density(x)); }

void StudentT::density(std::span<const double> x, std::span<double> out) const {
  log_density(x, out);
  math::exp(out, out);
}

double StudentT::cdf(double x) const { return math::student_t_cdf(dof_, (x - location()) / scale_); }

double StudentT::survival(double x) const { return math::student_t_cdf(dof_, (location() - x) / scale_); }

double StudentT::quantile(double p) const {
  return location() + scale_ * math::student_t_quantile(dof_, probability({"StudentT", "p"}, p));
}

void StudentT::cdf(std::span<const double> x, std::span<double> out) const {
  apply_each(*this, &StudentT::cdf, x, out);
}

void StudentT::quantile(std::span<const double> p, std::span<double> out) const {
  apply_each(*this, &StudentT::quantile, p, out);
}

double StudentT::mean() const { return dof_ > 1 ? location() : undefined; }

double StudentT::variance() const { return student_variance_factor(dof_) / precision(); }

double StudentT::skewness() const { return dof_ > 3 ? 0 : undefined; }

double StudentT::excess_kurtosis() const {
  if (dof_ > 4) {
    return 6 / (dof_ - 4);
  }
  return dof_ > 2 ? infinity : undefined;
}

double StudentT::entropy() const {
  if (std::isinf(dof_)) {
    return limit_.entropy();
  }
  const double half = (dof_ + 1) / 2;
  const double digamma_step =
      std::log1p(1 / dof_) + (math::digamma_remainder(half) - math::digamma_remainder(dof_ / 2));
  return half * digamma_step - log_peak_;
}

double StudentT::sample(Rng& rng) const {
  const double stretch = stretch_.draw(rng);
  return location() + scale_ * stretch * rng.normal();
}

void StudentT::sample(Rng& rng, std::span<double> out) const {
  for (const Tile tile : Tiles{out.size()}) {
    stretch_.draw(rng, tile.of(out));
    gaussian_draws(location(), scale_, tile.of(out), rng, tile.of(out));
  }
}

}  // namespace hence
