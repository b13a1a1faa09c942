#pragma once

#include <boost/container/small_vector.hpp>

#include "evaluate/tape/tape.hpp"

namespace hence::evaluate {

/// A number, vector or matrix of tape nodes, row by row. With the shape `any_square` its one entry is the diagonal.
struct Tensor {
  Tensor(Ref scalar = zero) : entries{scalar} {}  // Implicit: a number is a 1 × 1 matrix.
  /// Throws a Refusal if the shape is too large.
  explicit Tensor(Shape shape, Ref fill = zero);

  Ref& at(int row, int column) { return entries[row * shape.columns + column]; }
  Ref at(int row, int column) const { return entries[row * shape.columns + column]; }
  Ref scalar() const { return entries[0]; }
  std::span<Ref> refs() { return {entries.data(), entries.size()}; }
  std::span<const Ref> refs() const { return {entries.data(), entries.size()}; }

  Shape shape;
  boost::container::small_vector<Ref, 6> entries;
  /// Set for a matrix that is positive definite by construction, and whose determinant would cancel if worked out.
  std::optional<Ref> determinant;
};

/// Applies a linear operation, such as integration, to each entry.
template <class Operation>
Tensor map_linear(Tensor a, Operation operation) {
  for (Ref& entry : a.entries) entry = entry == zero ? zero : operation(entry);
  a.determinant.reset();
  return a;
}

Tensor diagonal_matrix(int size, Ref diagonal);
Tensor transposed(const Tensor& a);
void mirror_lower_triangle(Tensor& a);
/// Shapes must fit. `times` is `multiply` or `weigh`.
Tensor product(Tape& tape, const Tensor& a, const Tensor& b, Code times = Code::multiply);
Tensor entrywise(Tape& tape, Code code, const Tensor& a, const Tensor& b);
Ref total(Tape& tape, const Tensor& a);

Ref determinant(Tape& tape, const Tensor& matrix);
Tensor inverse(Tape& tape, const Tensor& matrix);
Tensor matrix_power(Tape& tape, const Tensor& a, Ref exponent);
Tensor cholesky(Tape& tape, const Tensor& a);
Ref is_positive_definite(Tape& tape, const Tensor& matrix);
int rank(Tape& tape, Tensor a);

/// A power that is not whole, of a constant, symmetric and positive semidefinite matrix.
Tensor spectral_power(Tape& tape, const Tensor& a, Ref exponent);

}  // namespace hence::evaluate
