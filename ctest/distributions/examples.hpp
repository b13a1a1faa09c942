#pragma once

#include <span>

#include "hence/distributions/matrix.hpp"
#include "math/close.hpp"

namespace hence::test {

/// A positive definite matrix with no two entries alike.
inline Matrix example_matrix(Eigen::Index d) {
  return Matrix::NullaryExpr(d, d, [](Eigen::Index i, Eigen::Index j) {
    return std::pow(-0.6, std::abs(i - j)) * std::sqrt(static_cast<double>((i + 2) * (j + 2)));
  });
}

inline Vector example_vector(Eigen::Index d) {
  return Vector::NullaryExpr(d, [](Eigen::Index i) { return 2 * std::cos(static_cast<double>(i + 1)); });
}

inline Vector vector(std::initializer_list<double> entries) {
  return Vector::Map(entries.begin(), std::ssize(entries));
}

inline std::span<double> entries(Vector& v) { return {v.data(), static_cast<std::size_t>(v.size())}; }

/// The product, without Eigen's blocked kernels, which are slow to compile.
inline Matrix times(const Matrix& a, const Matrix& b) { return a.lazyProduct(b); }

inline boost::test_tools::assertion_result all_close(const Matrix& actual, const Matrix& expected,
                                                     double tolerance = 1e-13, double floor = 0) {
  if (actual.rows() != expected.rows() || actual.cols() != expected.cols()) {
    return false;
  }
  for (Eigen::Index k = 0; k < actual.size(); ++k) {
    if (auto result = close(actual(k), expected(k), tolerance, floor); !result) {
      return result;
    }
  }
  return true;
}

}  // namespace hence::test
