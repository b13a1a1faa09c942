#include "harness/factor.hpp"

#include <Eigen/Cholesky>
#include <array>
#include <limits>

#include "hence/math/kernels.hpp"

namespace hence::check {
namespace {

constexpr double epsilon = std::numeric_limits<double>::epsilon();

Array log_abs(const Batch::Column& x) {
  Array result = x.abs();
  math::log(entries(result), entries(result));
  return result;
}

}  // namespace

Factor operator*(Factor left, const Factor& right) {
  left.terms_.insert(left.terms_.end(), right.terms_.begin(), right.terms_.end());
  return left;
}

Factor operator/(Factor left, Factor right) {
  for (Factor::Term& term : right.terms_) term.divides = !term.divides;
  return std::move(left) * right;
}

void Factor::operator()(const Coordinates& coordinates, const Values& values) const {
  const Batch batch(coordinates);
  Eigen::Map<Array> log_abs(values.log_abs.data(), batch.size());
  Eigen::Map<Array> sign(values.sign.data(), batch.size());
  Eigen::Map<Array> rounding(values.rounding.data(), batch.size());
  log_abs.setZero();
  for (const Term& term : terms_) {
    Array part = term.function(batch);
    if (!term.is_logarithm) {
      for (Eigen::Index i = 0; i < part.size(); ++i) sign[i] *= std::copysign(1.0, part[i]);
      part = part.abs();
      math::log(entries(part), entries(part));
    }
    log_abs += (term.divides ? -1.0 : 1.0) * part;
    rounding += epsilon * part.abs();
  }
  // An exact zero has an infinite logarithm, but no rounding.
  for (Eigen::Index i = 0; i < rounding.size(); ++i) rounding[i] = std::isinf(log_abs[i]) ? 0 : rounding[i];
}

Estimate Factor::at(const Vector& x, const Vector& log_x, const Vector& cholesky) const {
  std::vector<const double*> rows;
  for (Eigen::Index k = 0; k < x.size(); ++k) rows.insert(rows.end(), {&x[k], &log_x[k], &cholesky[k]});
  double log_abs = 0;
  double sign = 1;
  double rounding = 0;
  (*this)(Coordinates(rows, 1), {.log_abs = {&log_abs, 1}, .sign = {&sign, 1}, .rounding = {&rounding, 1}});
  const Wide value = Wide::from_log(log_abs, sign);
  const Wide error = abs(value) * (2 * (rounding + epsilon));
  return {.value = value, .error = error, .rounding = error};
}

Estimate Factor::at(const Vector& x) const { return at(x, x.array().log(), x); }

Estimate Factor::at_matrix(const Matrix& x) const {
  const Matrix factor = x.llt().matrixL();
  Vector packed(x.rows() * (x.rows() + 1) / 2);
  Vector cholesky(packed.size());
  for (int i = 0; i < x.rows(); ++i) {
    for (int j = 0; j <= i; ++j) {
      packed[triangle_index(i, j)] = x(i, j);
      cholesky[triangle_index(i, j)] = factor(i, j);
    }
  }
  return at(packed, cholesky.array().log(), cholesky);
}

Factor value_of(std::function<Array(const Batch&)> f) {
  return Factor({.function = std::move(f), .is_logarithm = false});
}

Factor exp_of(std::function<Array(const Batch&)> f) { return Factor({.function = std::move(f)}); }

Factor constant_exp(double log_value) {
  return exp_of([=](const Batch& at) -> Array { return Array::Constant(at.size(), log_value); });
}

Factor power(double exponent, int k) {
  return exp_of([=](const Batch& at) -> Array { return exponent * at.log_x(k); });
}

Factor decay(double rate, int k) {
  return exp_of([=](const Batch& at) -> Array { return -rate * at.x(k); });
}

Factor gamma_kernel(double shape, double rate, int k) { return power(shape - 1, k) * decay(rate, k); }

Factor deviation(double centre, int exponent, int k) {
  const Factor once = value_of([=](const Batch& at) -> Array { return at.x(k) - centre; });
  return exponent == 1 ? once : once * deviation(centre, exponent - 1, k);
}

Factor absolute_power(double exponent) {
  return exp_of([=](const Batch& at) -> Array { return exponent * log_abs(at.x()); });
}

Factor generalized_bell(double sigma2, double q) {
  return exp_of([=](const Batch& at) -> Array {
    Array energy = q * log_abs(at.x());
    math::exp(entries(energy), entries(energy));
    return energy / (-2 * sigma2);
  });
}

Factor between(double lower, double upper) {
  return value_of([=](const Batch& at) -> Array { return (at.x() >= lower && at.x() <= upper).cast<double>(); });
}

Array project(const Batch& batch, const Vector& weights) {
  Array sum = Array::Zero(batch.size());
  for (int k = 0; k < weights.size(); ++k) sum += weights[k] * batch.x(k);
  return sum;
}

Factor powers(const Vector& exponents) {
  Factor product = power(exponents[0], 0);
  for (int k = 1; k < exponents.size(); ++k) product = product * power(exponents[k], k);
  return product;
}

Factor determinant_power(int rows, double exponent) {
  // The determinant is the product of the squares on the Cholesky factor's diagonal.
  Factor product = power(2 * exponent, 0);
  for (int i = 1; i < rows; ++i) product = product * power(2 * exponent, triangle_index(i, i));
  return product;
}

Array trace_with(const Batch& batch, const Matrix& a) {
  // As Σ_k l_kᵀ A l_k over the Cholesky factor's columns.
  Array sum = Array::Zero(batch.size());
  for (int k = 0; k < a.rows(); ++k) {
    for (int i = k; i < a.rows(); ++i) {
      for (int j = k; j <= i; ++j) {
        sum += (i == j ? 1 : 2) * a(i, j) * batch.cholesky(triangle_index(i, k)) * batch.cholesky(triangle_index(j, k));
      }
    }
  }
  return sum;
}

Matrix inverse(const Matrix& positive_definite) {
  const Matrix result =
      positive_definite.llt().solve(Matrix::Identity(positive_definite.rows(), positive_definite.rows()));
  return (result + result.transpose()) / 2;
}

double log_determinant(const Matrix& positive_definite) {
  return 2 * positive_definite.llt().matrixLLT().diagonal().array().log().sum();
}

double squared_distance(const Vector& x, const Vector& mean, const Matrix& precision) {
  return (x - mean).dot(precision * (x - mean));
}

Array squared_distance(const Batch& batch, const Vector& mean, const Matrix& precision) {
  Array sum = Array::Zero(batch.size());
  for (int i = 0; i < mean.size(); ++i) {
    for (int j = 0; j < mean.size(); ++j) sum += precision(i, j) * (batch.x(i) - mean[i]) * (batch.x(j) - mean[j]);
  }
  return sum;
}

}  // namespace hence::check
