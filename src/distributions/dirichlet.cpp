#include "hence/distributions/dirichlet.hpp"

#include <cmath>
#include <utility>

#include "distributions/kernels/densities.hpp"
#include "distributions/kernels/samplers.hpp"
#include "distributions/linear_algebra.hpp"
#include "distributions/validate.hpp"
#include "distributions/views.hpp"
#include "hence/math/kernels.hpp"
#include "hence/math/special.hpp"

namespace hence {

using namespace detail;

namespace {

constexpr const char* dirichlet = "Dirichlet";

/// Below this total, even the logarithm of every Gamma draw could overflow.
constexpr double least_total = 1e-300;

double checked_total(const Vector& alpha) {
  if (alpha.size() < 2) {
    reject({dirichlet, "the size of alpha"}, static_cast<double>(alpha.size()), "be at least 2");
  }
  double total = 0;
  for (Eigen::Index k = 0; k < alpha.size(); ++k) {
    total += positive({dirichlet, "alpha", k}, alpha[k]);
  }
  if (finite({dirichlet, "the sum of alpha"}, total) < least_total) {
    reject({dirichlet, "the sum of alpha"}, total, "be at least", least_total);
  }
  return total;
}

/// The sum of all but one, without subtracting from a total that the one may dominate.
double sum_without(const Vector& alpha, Eigen::Index k) {
  return alpha.head(k).sum() + alpha.tail(alpha.size() - k - 1).sum();
}

}  // namespace

// Independent Gam(α_k, b) variables, given that they sum to 1, are Dirichlet. With b = α₀ each factor is near its own
// mean in the bulk, where its centred form does not cancel.
Dirichlet::Dirichlet(Parameters parameters)
    : alpha_(std::move(parameters.alpha)),
      total_(checked_total(alpha_)),
      log_total_density_(GammaDensity(total_, total_)(1)) {
  for (const double a : alpha_) {
    densities_.emplace_back(a, total_);
    may_underflow_ |= samplers_.emplace_back(a, 1).may_underflow();
  }
}

double Dirichlet::log_density(const VectorView& x) const {
  const Input row = point(dirichlet, x, dimension());
  double result = -log_total_density_;
  double sum = 0;
  for (std::size_t k = 0; k < densities_.size(); ++k) {
    result += densities_[k](row.data[k]);
    sum += row.data[k];
  }
  if (!std::isfinite(result) || std::abs(sum - 1) > simplex_slack) {
    dirichlet_log_densities(densities_, -log_total_density_, Scale::plain, row, {&result, 1});
  }
  return result;
}

void Dirichlet::log_density(const Rows& x, std::span<double> out) const {
  dirichlet_log_densities(densities_, -log_total_density_, Scale::plain, batch(dirichlet, x, dimension()), out);
}

void Dirichlet::log_density_from_log(const Rows& log_x, std::span<double> out) const {
  dirichlet_log_densities(densities_, -log_total_density_, Scale::log, batch(dirichlet, log_x, dimension()), out);
}

double Dirichlet::density(const VectorView& x) const { return std::exp(log_density(x)); }

void Dirichlet::density(const Rows& x, std::span<double> out) const {
  log_density(x, out);
  math::exp(out, out);
}

double Dirichlet::log_normaliser() const {
  Eigen::Index top = 0;
  alpha_.maxCoeff(&top);
  double result = math::log_gamma_ratio(alpha_[top], sum_without(alpha_, top));
  for (Eigen::Index k = 0; k < dimension(); ++k) {
    result -= k == top ? 0 : math::log_gamma(alpha_[k]);
  }
  return result;
}

Vector Dirichlet::mean() const { return alpha_ / total_; }

Matrix Dirichlet::covariance() const { return one_hot_covariance(mean()) / (total_ + 1); }

Vector Dirichlet::mean_log() const {
  Vector result(dimension());
  for (Eigen::Index k = 0; k < dimension(); ++k) {
    result[k] = math::digamma_remainder(alpha_[k]) - math::digamma_remainder(total_) -
                math::log1p_ratio(sum_without(alpha_, k), alpha_[k]);
  }
  return result;
}

Vector Dirichlet::mode() const {
  const Vector excess = alpha_.array() - 1;
  if (excess.minCoeff() < 0 || excess.sum() == 0) {
    return Vector::Constant(dimension(), undefined);
  }
  return excess / excess.sum();
}

Vector Dirichlet::sample(Rng& rng) const {
  Vector x(dimension());
  sample_into(rng, x);
  return x;
}

void Dirichlet::sample_into(Rng& rng, Eigen::Ref<Vector> out) const {
  const Output row = point(dirichlet, out, dimension());
  if (may_underflow_) {
    dirichlet_draws(samplers_, Scale::log, rng, row);
    math::exp({row.data, samplers_.size()}, {row.data, samplers_.size()});
    return;
  }
  double sum = 0;
  for (std::size_t k = 0; k < samplers_.size(); ++k) {
    sum += row.data[k] = samplers_[k].draw(rng);
  }
  for (double& x : out) {
    x /= sum;
  }
}

void Dirichlet::sample(Rng& rng, MutableRows out) const {
  const Output rows = batch(dirichlet, out, dimension());
  dirichlet_draws(samplers_, may_underflow_ ? Scale::log : Scale::plain, rng, rows);
  for (std::size_t k = 0; may_underflow_ && k < samplers_.size(); ++k) {
    math::exp(rows.column(k), rows.column(k));
  }
}

Vector Dirichlet::sample_log(Rng& rng) const {
  Vector x(dimension());
  dirichlet_draws(samplers_, Scale::log, rng, one_row(x.data()));
  return x;
}

void Dirichlet::sample_log(Rng& rng, MutableRows out) const {
  dirichlet_draws(samplers_, Scale::log, rng, batch(dirichlet, out, dimension()));
}

}  // namespace hence
