#include "distributions/linear_algebra.hpp"

#include <cmath>
#include <string>

namespace hence::detail {
namespace {

using Eigen::Index;

void symmetrise(const Name& name, Matrix& m) {
  for (Index i = 0; i < m.rows(); ++i) {
    for (Index j = 0; j < i; ++j) {
      const double gap = m(j, i) - m(i, j);
      if (std::abs(gap) > symmetry_slack * std::sqrt(std::abs(m(i, i))) * std::sqrt(std::abs(m(j, j)))) {
        reject({name.family, name.parameter, i, j}, m(i, j), "be symmetric with the entry across the diagonal,",
               m(j, i));
      }
      m(j, i) = m(i, j) += gap / 2;
    }
  }
}

/// Not Eigen's LLT, which does not say which pivot failed or by how much.
Matrix cholesky(const Name& name, const Matrix& m) {
  Matrix upper = Matrix::Zero(m.rows(), m.rows());
  for (Index i = 0; i < m.rows(); ++i) {
    for (Index j = 0; j < i; ++j) {
      upper(j, i) = (m(j, i) - upper.col(i).head(j).dot(upper.col(j).head(j))) / upper(j, j);
    }
    const double explained = upper.col(i).squaredNorm();
    if (!(m(i, i) > explained)) {
      reject({name.family, name.parameter, i, i}, m(i, i), "make the matrix positive definite, by exceeding",
             explained);
    }
    upper(i, i) = std::sqrt(m(i, i) - explained);
  }
  return upper.transpose();
}

}  // namespace

void require_finite(Name name, const MatrixView& m) {
  for (Index j = 0; j < m.cols(); ++j) {
    name.column = m.cols() > 1 ? j : -1;
    for (name.row = 0; name.row < m.rows(); ++name.row) {
      finite(name, m(name.row, j));
    }
  }
}

Matrix checked_cholesky(const Name& name, Matrix& m) {
  if (m.rows() == 0 || m.rows() != m.cols()) {
    const std::string what = "the number of rows in " + std::string(name.parameter);
    reject({name.family, what}, static_cast<double>(m.rows()), "be at least 1 and equal the number of columns,",
           static_cast<double>(m.cols()));
  }
  require_finite(name, m);
  symmetrise(name, m);
  return cholesky(name, m);
}

double log_determinant_from_cholesky(const Matrix& factor) {
  double sum = 0;
  for (Index i = 0; i < factor.rows(); ++i) {
    sum += std::log(factor(i, i));
  }
  return 2 * sum;
}

Matrix inverse_of_lower(const Matrix& lower) {
  Matrix inverse = Matrix::Identity(lower.rows(), lower.rows());
  for (Index j = 0; j < lower.rows(); ++j) {
    lower.triangularView<Eigen::Lower>().solveInPlace(inverse.col(j));
  }
  return inverse;
}

Matrix times_transpose(const Matrix& m) { return m.lazyProduct(m.transpose()).selfadjointView<Eigen::Lower>(); }

Matrix one_hot_covariance(const Vector& p) {
  Matrix result = -p.lazyProduct(p.transpose());
  result.diagonal().setZero();
  // Each row sums to 0, which gives p_k (1 - p_k) without the subtraction.
  for (Index k = 0; k < p.size(); ++k) {
    result(k, k) = -result.col(k).sum();
  }
  return result;
}

ShrunkScale add_scatter_to_inverse(const Matrix& scale, const Matrix& residuals) {
  // With W = C Cᵀ the result is C (I + Σ y yᵀ)⁻¹ Cᵀ, where y = Cᵀr. Rotating each y into the Cholesky factor of the
  // middle matrix never forms a square, so neither a large y nor a small one loses digits.
  const Index d = scale.rows();
  const Matrix factor = cholesky({"update", "scale"}, scale);
  Matrix middle = Matrix::Identity(d, d);
  Vector y(d);
  Vector pivot_gain = Vector::Zero(d);
  for (Index n = 0; n < residuals.rows(); ++n) {
    y = residuals.row(n).lazyProduct(factor);
    for (Index k = 0; k < d; ++k) {
      pivot_gain[k] += y[k] * y[k];
      const double pivot = std::sqrt(1 + pivot_gain[k]);
      const double cosine = middle(k, k) / pivot;
      const double sine = y[k] / pivot;
      middle(k, k) = pivot;
      for (Index i = k + 1; i < d; ++i) {
        const double entry = middle(i, k);
        middle(i, k) = cosine * entry + sine * y[i];
        y[i] = cosine * y[i] - sine * entry;
      }
    }
  }
  double log_shrinkage = 0;
  for (const double gain : pivot_gain) {
    log_shrinkage += std::log1p(gain);
  }
  return {.scale = times_transpose(factor.lazyProduct(inverse_of_lower(middle).transpose())),
          .log_determinant = log_determinant_from_cholesky(factor) - log_shrinkage,
          .log_shrinkage = log_shrinkage};
}

}  // namespace hence::detail
