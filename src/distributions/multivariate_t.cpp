#include "hence/distributions/multivariate_t.hpp"

#include <cmath>
#include <utility>

#include "distributions/student_forms.hpp"
#include "distributions/validate.hpp"
#include "distributions/views.hpp"
#include "hence/math/kernels.hpp"

namespace hence {

using namespace detail;

namespace {

constexpr const char* multivariate_t = "MultivariateT";

}  // namespace

MultivariateT::MultivariateT(Parameters parameters)
    : limit_(multivariate_t, {.mean = std::move(parameters.mean), .precision = std::move(parameters.precision)}),
      dof_(positive_or_infinite({multivariate_t, "dof"}, parameters.dof)),
      log_peak_(student_log_peak(limit_.log_peak_, dof_, static_cast<double>(dimension()))),
      stretch_(dof_) {}

double MultivariateT::limit_coefficient(const VectorView& x) const {
  return student_limit_coefficient(limit_.squared_distance(x), static_cast<double>(dimension()));
}

double MultivariateT::log_density(const VectorView& x) const {
  const Input row = point(multivariate_t, x, dimension());
  if (std::isinf(dof_)) {
    return limit_.log_density(x);
  }
  double result = 0;
  student_log_densities(ellipsoid(location(), limit_.whitening_), dof_, log_peak_, row, {&result, 1});
  return result;
}

void MultivariateT::log_density(const Rows& x, std::span<double> out) const {
  const Input rows = batch(multivariate_t, x, dimension());
  if (std::isinf(dof_)) {
    limit_.log_density(x, out);
  } else {
    student_log_densities(ellipsoid(location(), limit_.whitening_), dof_, log_peak_, rows, out);
  }
}

double MultivariateT::density(const VectorView& x) const { return std::exp(log_density(x)); }

void MultivariateT::density(const Rows& x, std::span<double> out) const {
  log_density(x, out);
  math::exp(out, out);
}

Vector MultivariateT::mean() const { return dof_ > 1 ? location() : Vector::Constant(dimension(), undefined); }

Matrix MultivariateT::covariance() const {
  const double factor = student_variance_factor(dof_);
  if (std::isfinite(factor)) {
    return factor * limit_.covariance();
  }
  Matrix result = Matrix::Constant(dimension(), dimension(), undefined);
  result.diagonal().setConstant(factor);
  return result;
}

Vector MultivariateT::sample(Rng& rng) const {
  Vector x(dimension());
  sample_into(rng, x);
  return x;
}

void MultivariateT::sample_into(Rng& rng, Eigen::Ref<Vector> out) const {
  elliptical_draw(ellipsoid(location(), limit_.colouring_), stretch_.draw(rng), rng,
                  point(multivariate_t, out, dimension()).data);
}

void MultivariateT::sample(Rng& rng, MutableRows out) const {
  elliptical_draws(ellipsoid(location(), limit_.colouring_), &stretch_, rng, batch(multivariate_t, out, dimension()));
}

}  // namespace hence
