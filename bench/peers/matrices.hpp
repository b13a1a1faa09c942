#pragma once

#include <cmath>

#include "hence/distributions/matrix.hpp"

#ifdef HENCE_HAVE_GSL
#include <gsl/gsl_matrix_double.h>
#endif

namespace hence::bench {

/// A dense lower triangular matrix, the Cholesky factor of the covariances, precisions and scales that are timed.
inline Matrix example_factor(Eigen::Index d) {
  return Matrix::NullaryExpr(d, d, [](Eigen::Index i, Eigen::Index j) { return i < j ? 0 : std::pow(0.7, i - j); });
}

inline Matrix example_matrix(Eigen::Index d) { return example_factor(d).lazyProduct(example_factor(d).transpose()); }

inline Vector example_mean(Eigen::Index d) { return Vector::LinSpaced(d, -1, 1); }

inline Vector example_alpha() { return Eigen::Vector4d{0.7, 1.5, 2.5, 10}; }

#ifdef HENCE_HAVE_GSL
/// GSL stores by rows, so this is a view of the transpose.
inline gsl_matrix transposed_view(Matrix& m) { return gsl_matrix_view_array(m.data(), m.cols(), m.rows()).matrix; }

inline gsl_vector vector_view(double* data, Eigen::Index size) {
  return {static_cast<std::size_t>(size), 1, data, nullptr, 0};
}
#endif

}  // namespace hence::bench
