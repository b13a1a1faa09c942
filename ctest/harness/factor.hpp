#pragma once

#include <Eigen/Core>
#include <functional>
#include <vector>

#include "hence/distributions/matrix.hpp"
#include "hence/witness/cubature.hpp"

// Integrands, written as products of elementary factors. They use none of the library's closed forms.
namespace hence::check {

using Array = Eigen::ArrayXd;

/// The entries of a contiguous array or matrix.
template <class Dense>
auto entries(Dense&& dense) {
  return std::span(dense.data(), static_cast<std::size_t>(dense.size()));
}

/// A batch of points, as one Eigen array for each coordinate. See Coordinates for their meaning.
class Batch {
 public:
  using Column = Eigen::Map<const Array>;

  explicit Batch(const Coordinates& coordinates) : coordinates_(coordinates) {}

  Eigen::Index size() const { return static_cast<Eigen::Index>(coordinates_.size()); }
  Column x(int k = 0) const { return {coordinates_.x(k).data(), size()}; }
  Column log_x(int k = 0) const { return {coordinates_.log_x(k).data(), size()}; }
  Column cholesky(int k) const { return {coordinates_.cholesky(k).data(), size()}; }

 private:
  const Coordinates& coordinates_;
};

/// A product of terms. It is summed in logarithms, and reports the rounding of that sum.
class Factor {
 public:
  struct Term {
    std::function<Array(const Batch&)> function;
    bool is_logarithm = true;
    bool divides = false;
  };

  explicit Factor(Term term) : terms_{std::move(term)} {}

  friend Factor operator*(Factor left, const Factor& right);
  friend Factor operator/(Factor left, Factor right);

  void operator()(const Coordinates& coordinates, const Values& values) const;

  /// The value at one point, given its coordinates in a box or a simplex.
  Estimate at(const Vector& x) const;
  Estimate at(double x) const { return at(Vector::Constant(1, x)); }
  /// The value at one matrix of the positive definite cone.
  Estimate at_matrix(const Matrix& x) const;

 private:
  Estimate at(const Vector& x, const Vector& log_x, const Vector& cholesky) const;

  std::vector<Term> terms_;
};

/// f(x), of either sign, and exp(f(x)).
Factor value_of(std::function<Array(const Batch&)> f);
Factor exp_of(std::function<Array(const Batch&)> f);

/// exp(log_value).
Factor constant_exp(double log_value);

// The next three are for a positive coordinate k.

/// x^exponent.
Factor power(double exponent, int k = 0);
/// exp(-rate · x).
Factor decay(double rate, int k = 0);
/// x^(shape - 1) exp(-rate · x).
Factor gamma_kernel(double shape, double rate, int k = 0);

/// (x - centre)^exponent, for a whole exponent.
Factor deviation(double centre, int exponent, int k = 0);
/// |x|^exponent.
Factor absolute_power(double exponent);
/// exp(-|x|^q / 2σ²).
Factor generalized_bell(double sigma2, double q);
/// 1 between the bounds, and 0 elsewhere.
Factor between(double lower, double upper);

/// Σ weights_k x_k.
Array project(const Batch& batch, const Vector& weights);
/// ∏ x_k^(exponents_k), on a simplex.
Factor powers(const Vector& exponents);

// The next two are for a matrix X of the cone.

/// |X|^exponent.
Factor determinant_power(int rows, double exponent);
/// tr(AX), for a symmetric A.
Array trace_with(const Batch& batch, const Matrix& a);

// These keep Eigen's decompositions out of the checks, which then compile quickly.

Matrix inverse(const Matrix& positive_definite);
double log_determinant(const Matrix& positive_definite);

/// (x - μ)ᵀ Λ (x - μ).
double squared_distance(const Vector& x, const Vector& mean, const Matrix& precision);
Array squared_distance(const Batch& batch, const Vector& mean, const Matrix& precision);

}  // namespace hence::check
