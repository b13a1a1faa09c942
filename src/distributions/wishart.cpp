#include "hence/distributions/wishart.hpp"

#include <cmath>
#include <numbers>
#include <utility>

#include "distributions/kernels/bartlett.hpp"
#include "distributions/linear_algebra.hpp"
#include "distributions/validate.hpp"
#include "distributions/views.hpp"
#include "hence/math/kernels.hpp"
#include "hence/math/special.hpp"

namespace hence {

using namespace detail;

namespace {

constexpr const char* wishart = "Wishart";

}  // namespace

Wishart::Wishart(Parameters parameters)
    : scale_(std::move(parameters.scale)), dof_(finite({wishart, "dof"}, parameters.dof)) {
  const Matrix factor = checked_cholesky({wishart, "scale"}, scale_);
  const auto d = static_cast<double>(dimension());
  if (dof_ <= d - 1) {
    reject({wishart, "dof"}, dof_, "exceed D - 1 =", d - 1);
  }
  for (Eigen::Index i = 0; i < dimension(); ++i) {
    for (Eigen::Index j = 0; j <= i; ++j) {
      factor_.push_back(factor(i, j));
    }
    log_factor_diagonal_.push_back(std::log(factor(i, i)));
    // The extra power, and the last term of the constant, are the Jacobian from Λ to Bartlett's variables.
    const auto row = static_cast<double>(i);
    densities_.emplace_back((dof_ - row) / 2, 0.5, (row + 1 - d) / 2);
    samplers_.emplace_back((dof_ - row) / 2, 0.5);
  }
  log_determinant_ = log_determinant_from_cholesky(factor);
  log_constant_ = -d * (d - 1) / 4 * math::log_two_pi - (d + 1) / 2 * log_determinant_;
}

double Wishart::log_density(const MatrixView& x) const {
  require_size(wishart, "the number of rows in x", x.rows(), dimension());
  require_size(wishart, "the number of columns in x", x.cols(), dimension());
  if (x.outerStride() != dimension()) {
    return log_density(Matrix(x));
  }
  double result = 0;
  wishart_log_densities({factor_, log_factor_diagonal_}, densities_, log_constant_, Scale::plain, one_row(x.data()),
                        {&result, 1});
  return result;
}

void Wishart::log_density(const Rows& x, std::span<double> out) const {
  wishart_log_densities({factor_, log_factor_diagonal_}, densities_, log_constant_, Scale::plain,
                        batch(wishart, x, scale_.size()), out);
}

void Wishart::log_density_from_log_cholesky(const Rows& factors, std::span<double> out) const {
  wishart_log_densities({factor_, log_factor_diagonal_}, densities_, log_constant_, Scale::log,
                        batch(wishart, factors, std::ssize(factor_)), out);
}

double Wishart::density(const MatrixView& x) const { return std::exp(log_density(x)); }

void Wishart::density(const Rows& x, std::span<double> out) const {
  log_density(x, out);
  math::exp(out, out);
}

double Wishart::log_normaliser() const {
  const auto d = static_cast<double>(dimension());
  double log_multivariate_gamma = d * (d - 1) / 4 * std::log(std::numbers::pi);
  for (const GammaDensity& row : densities_) {
    log_multivariate_gamma += math::log_gamma(row.shape);
  }
  return -dof_ / 2 * (d * std::numbers::ln2 + log_determinant_) - log_multivariate_gamma;
}

Matrix Wishart::mean() const { return dof_ * scale_; }

Matrix Wishart::variance() const {
  Matrix result(dimension(), dimension());
  for (Eigen::Index j = 0; j < dimension(); ++j) {
    for (Eigen::Index i = 0; i < dimension(); ++i) {
      result(i, j) = entry_covariance(i, j, i, j);
    }
  }
  return result;
}

Matrix Wishart::covariance() const {
  const Eigen::Index d = dimension();
  Matrix result(d * d, d * d);
  for (Eigen::Index b = 0; b < d * d; ++b) {
    for (Eigen::Index a = 0; a < d * d; ++a) {
      result(a, b) = entry_covariance(a % d, a / d, b % d, b / d);
    }
  }
  return result;
}

double Wishart::entry_covariance(Eigen::Index i, Eigen::Index j, Eigen::Index k, Eigen::Index l) const {
  return dof_ * (scale_(i, k) * scale_(j, l) + scale_(i, l) * scale_(j, k));
}

double Wishart::mean_log_determinant() const {
  double result = log_determinant_;
  for (const GammaDensity& row : densities_) {
    result += math::digamma(row.shape) + std::numbers::ln2;
  }
  return result;
}

Matrix Wishart::mode() const {
  const double excess = dof_ - static_cast<double>(dimension()) - 1;
  return (excess >= 0 ? excess : undefined) * scale_;
}

Matrix Wishart::sample(Rng& rng) const {
  Matrix x(dimension(), dimension());
  sample_into(rng, x);
  return x;
}

void Wishart::sample_into(Rng& rng, Eigen::Ref<Matrix> out) const {
  require_size(wishart, "the number of rows in out", out.rows(), dimension());
  require_size(wishart, "the number of columns in out", out.cols(), dimension());
  if (out.outerStride() != dimension()) {
    out = sample(rng);
    return;
  }
  wishart_draws({factor_, log_factor_diagonal_}, samplers_, Scale::plain, rng, one_row(out.data()));
}

void Wishart::sample(Rng& rng, MutableRows out) const {
  wishart_draws({factor_, log_factor_diagonal_}, samplers_, Scale::plain, rng, batch(wishart, out, scale_.size()));
}

Matrix Wishart::sample_cholesky(Rng& rng) const {
  Matrix row(1, std::ssize(factor_));
  sample_log_cholesky(rng, row);
  Matrix factor = Matrix::Zero(dimension(), dimension());
  const double* entry = row.data();
  for (Eigen::Index i = 0; i < dimension(); ++i) {
    for (Eigen::Index j = 0; j < i; ++j) {
      factor(i, j) = *entry++;
    }
    factor(i, i) = std::exp(*entry++);
  }
  return factor;
}

void Wishart::sample_log_cholesky(Rng& rng, MutableRows out) const {
  wishart_draws({factor_, log_factor_diagonal_}, samplers_, Scale::log, rng, batch(wishart, out, std::ssize(factor_)));
}

}  // namespace hence
