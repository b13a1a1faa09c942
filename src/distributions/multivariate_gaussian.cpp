#include "hence/distributions/multivariate_gaussian.hpp"

#include <cmath>
#include <utility>

#include "distributions/linear_algebra.hpp"
#include "distributions/validate.hpp"
#include "distributions/views.hpp"
#include "hence/math/kernels.hpp"
#include "hence/math/special.hpp"

namespace hence {

using namespace detail;

namespace {

constexpr const char* multivariate_gaussian = "MultivariateGaussian";

Matrix padded(const Matrix& upper) {
  Matrix result =
      Matrix::Zero(static_cast<Eigen::Index>(padded_rows(static_cast<std::size_t>(upper.rows()))), upper.cols());
  result.topRows(upper.rows()) = upper;
  return result;
}

}  // namespace

MultivariateGaussian::MultivariateGaussian(Parameters parameters)
    : MultivariateGaussian(multivariate_gaussian, std::move(parameters)) {}

MultivariateGaussian::MultivariateGaussian(const char* family, Parameters parameters)
    : mean_(std::move(parameters.mean)), precision_(std::move(parameters.precision)) {
  require_finite({family, "mean"}, mean_);
  const Matrix factor = checked_cholesky({family, "precision"}, precision_);
  require_size(family, "the size of mean", mean_.size(), precision_.rows());
  whitening_ = padded(factor.transpose());
  colouring_ = padded(inverse_of_lower(factor).transpose());
  log_peak_ = (log_determinant_from_cholesky(factor) - static_cast<double>(dimension()) * math::log_two_pi) / 2;
}

double MultivariateGaussian::squared_distance(const VectorView& x) const {
  double result = 0;
  quadratic_forms(ellipsoid(mean_, whitening_), 0, 1, point(multivariate_gaussian, x, dimension()), {&result, 1});
  return result;
}

double MultivariateGaussian::log_density(const VectorView& x) const { return log_peak_ - squared_distance(x) / 2; }

void MultivariateGaussian::log_density(const Rows& x, std::span<double> out) const {
  quadratic_forms(ellipsoid(mean_, whitening_), log_peak_, -0.5, batch(multivariate_gaussian, x, dimension()), out);
}

double MultivariateGaussian::density(const VectorView& x) const { return std::exp(log_density(x)); }

void MultivariateGaussian::density(const Rows& x, std::span<double> out) const {
  log_density(x, out);
  math::exp(out, out);
}

Matrix MultivariateGaussian::covariance() const { return times_transpose(colouring_.topRows(dimension())); }

Vector MultivariateGaussian::sample(Rng& rng) const {
  Vector x(dimension());
  sample_into(rng, x);
  return x;
}

void MultivariateGaussian::sample_into(Rng& rng, Eigen::Ref<Vector> out) const {
  elliptical_draw(ellipsoid(mean_, colouring_), 1, rng, point(multivariate_gaussian, out, dimension()).data);
}

void MultivariateGaussian::sample(Rng& rng, MutableRows out) const {
  elliptical_draws(ellipsoid(mean_, colouring_), nullptr, rng, batch(multivariate_gaussian, out, dimension()));
}

}  // namespace hence
