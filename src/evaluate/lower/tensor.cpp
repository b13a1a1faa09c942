// Linear algebra on the tape. Written in single operations, it gets error bounds, balls and derivatives for nothing.
#include "evaluate/lower/tensor.hpp"

#include <fmt/format.h>

namespace hence::evaluate {
namespace {

// The row, from `first` on, with the largest entry in the column; none if all may be zero.
std::optional<int> find_pivot(Tape& tape, const Tensor& a, int first, int column) {
  std::optional<int> best;
  for (const bool sharpen : {false, true}) {
    for (int row = first; row < a.shape.rows; ++row) {
      const Real& x = sharpen ? tape.sharpen(a.at(row, column)) : tape.value(a.at(row, column));
      // An entry that varies may be zero at the sample point alone.
      const bool may_serve = !x.may_be_zero() || (sharpen && !tape.is_constant(a.at(row, column)));
      if (may_serve && (!best || abs(tape.value(a.at(*best, column))) < abs(x))) best = row;
    }
    if (best) break;
  }
  return best;
}

void swap_rows(Tensor& a, int i, int j) {
  for (int column = 0; column < a.shape.columns; ++column) std::swap(a.at(i, column), a.at(j, column));
}

// Clears one entry of `row` with a multiple of `pivot_row`. Columns to the left are done with.
void eliminate(Tape& tape, Tensor& a, int pivot_row, int column, int row) {
  if (a.at(row, column) == zero) return;
  const Ref factor = tape.divide(a.at(row, column), a.at(pivot_row, column));
  for (int j = column + 1; j < a.shape.columns; ++j) {
    if (a.at(pivot_row, j) != zero)
      a.at(row, j) = tape.subtract(a.at(row, j), tape.multiply(factor, a.at(pivot_row, j)));
  }
}

Ref minor(Tape& tape, const Tensor& a, int row, int left, int right) {
  const Ref down = tape.multiply(a.at(row, left), a.at(row + 1, right));
  return tape.subtract(down, tape.multiply(a.at(row, right), a.at(row + 1, left)));
}

Ref is_symmetric(Tape& tape, const Tensor& a) {
  const std::size_t edges = tape.edges().size();
  Ref holds = one;
  for (int i = 0; i < a.shape.rows; ++i) {
    for (int j = 0; j < i; ++j) {
      if (a.at(i, j) != a.at(j, i)) holds = tape.both(holds, tape.equal(a.at(i, j), a.at(j, i)));
    }
  }
  // By custom, a derivative with respect to a symmetric matrix moves each entry on its own.
  tape.edges().resize(edges);
  return holds;
}

Tensor undefined_matrix(Tape& tape, Shape shape) { return Tensor(shape, tape.divide(one, zero)); }

}  // namespace

Tensor::Tensor(Shape shape, Ref fill) : shape(shape) {
  if (shape.rows > max_matrix_side || shape.columns > max_matrix_side) {
    throw Refusal(Fault::too_much_work, fmt::format("a matrix has more than {} rows or columns", max_matrix_side));
  }
  entries.assign(std::max(shape.size(), 1), fill);
}

Tensor diagonal_matrix(int size, Ref diagonal) {
  Tensor result(Shape{size, size});
  for (int i = 0; i < size; ++i) result.at(i, i) = diagonal;
  return result;
}

Tensor transposed(const Tensor& a) {
  if (a.shape == formula::any_square) return a;
  Tensor result(Shape{a.shape.columns, a.shape.rows});
  for (int i = 0; i < a.shape.rows; ++i) {
    for (int j = 0; j < a.shape.columns; ++j) result.at(j, i) = a.at(i, j);
  }
  return result;
}

void mirror_lower_triangle(Tensor& a) {
  for (int i = 0; i < a.shape.rows; ++i) {
    for (int j = 0; j < i; ++j) a.at(j, i) = a.at(i, j);
  }
}

Tensor entrywise(Tape& tape, Code code, const Tensor& a, const Tensor& b) {
  // A lone entry goes with every entry of the other.
  const bool a_leads = a.entries.size() > 1 || b.shape.is_scalar();
  Tensor result(a_leads ? a.shape : b.shape);
  tape.spend(static_cast<std::int64_t>(result.entries.size()));
  for (std::size_t i = 0; i < result.entries.size(); ++i) {
    result.entries[i] = tape.push(code, a.entries[a_leads ? i : 0], b.entries[b.entries.size() > 1 ? i : 0]);
  }
  return result;
}

Tensor product(Tape& tape, const Tensor& a, const Tensor& b, Code times) {
  if (a.entries.size() == 1 || b.entries.size() == 1) return entrywise(tape, times, a, b);
  Tensor result(Shape{a.shape.rows, b.shape.columns});
  tape.spend(std::int64_t{result.shape.size()} * a.shape.columns);
  for (int i = 0; i < a.shape.rows; ++i) {
    for (int j = 0; j < b.shape.columns; ++j) {
      for (int k = 0; k < a.shape.columns; ++k) {
        result.at(i, j) = tape.add(result.at(i, j), tape.multiply(a.at(i, k), b.at(k, j)));
      }
    }
  }
  return result;
}

Ref total(Tape& tape, const Tensor& a) {
  Ref sum = zero;
  for (const Ref entry : a.entries) sum = tape.add(sum, entry);
  return sum;
}

Ref determinant(Tape& tape, const Tensor& matrix) {
  if (matrix.determinant) return *matrix.determinant;
  const int n = matrix.shape.rows;
  // Small ones divide by nothing, so they are right for every value of a variable.
  if (n == 1) return matrix.scalar();
  if (n == 2) return minor(tape, matrix, 0, 0, 1);
  Ref result = n == 3 ? zero : one;
  if (n == 3) {
    for (int j = 0; j < 3; ++j) {
      result = tape.add(result, tape.multiply(matrix.at(0, j), minor(tape, matrix, 1, (j + 1) % 3, (j + 2) % 3)));
    }
    return result;
  }
  Tensor a = matrix;
  for (int k = 0; k < n; ++k) {
    const std::optional<int> pivot = find_pivot(tape, a, k, k);
    if (!pivot) return tape.multiply(result, a.at(k, k));
    swap_rows(a, k, *pivot);
    result = tape.multiply(*pivot == k ? result : tape.negate(result), a.at(k, k));
    for (int row = k + 1; row < n; ++row) eliminate(tape, a, k, k, row);
  }
  return result;
}

Tensor inverse(Tape& tape, const Tensor& matrix) {
  const int n = matrix.shape.rows;
  if (n == 1) return tape.divide(one, matrix.scalar());
  Tensor result(matrix.shape);
  if (n == 2) {
    result.entries = {matrix.at(1, 1), tape.negate(matrix.at(0, 1)), tape.negate(matrix.at(1, 0)), matrix.at(0, 0)};
    return entrywise(tape, Code::divide, result, determinant(tape, matrix));
  }
  // Gauss-Jordan elimination on [A I].
  Tensor a(Shape{n, 2 * n});
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j < n; ++j) a.at(i, j) = matrix.at(i, j);
    a.at(i, n + i) = one;
  }
  for (int k = 0; k < n; ++k) {
    const std::optional<int> pivot = find_pivot(tape, a, k, k);
    if (!pivot) return Tensor(matrix.shape, tape.divide(one, a.at(k, k)));
    swap_rows(a, k, *pivot);
    for (int row = 0; row < n; ++row) {
      if (row != k) eliminate(tape, a, k, k, row);
    }
  }
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j < n; ++j)
      result.at(i, j) = a.at(i, n + j) == zero ? zero : tape.divide(a.at(i, n + j), a.at(i, i));
  }
  return result;
}

Tensor matrix_power(Tape& tape, const Tensor& a, Ref exponent) {
  if (a.shape.is_scalar() && exponent == two && !tape.is_constant(a.scalar())) {
    // A squared length is smooth, though the length is not.
    const Node base = tape[a.scalar()];
    if (base.code == Code::abs) return tape.square(base.a);
    if (base.code == Code::sqrt && tape.range(base.a).low.mid >= 0) return base.a;
  }
  if (a.entries.size() == 1) return entrywise(tape, Code::power, a, exponent);
  const std::optional<double> n = tape.is_constant(exponent) ? tape.value(exponent).whole() : std::nullopt;
  if (!n || std::abs(*n) > 1e9) {
    const Ref symmetric = is_symmetric(tape, a);
    if (tape.is_constant(symmetric) && tape.value(symmetric).is_zero()) return undefined_matrix(tape, a.shape);
    return spectral_power(tape, a, exponent);
  }
  Tensor square = *n < 0 ? inverse(tape, a) : a;
  std::optional<Tensor> result;
  for (auto bits = static_cast<unsigned>(std::abs(*n)); bits != 0; bits /= 2) {
    if (bits % 2 == 1) result = result ? product(tape, *result, square) : square;
    if (bits > 1) square = product(tape, square, square);
  }
  return result.value_or(diagonal_matrix(a.shape.rows, one));
}

Tensor cholesky(Tape& tape, const Tensor& a) {
  if (a.entries.size() == 1) return entrywise(tape, Code::sqrt, a, zero);
  Tensor factor(a.shape);
  for (int i = 0; i < a.shape.rows; ++i) {
    for (int j = 0; j <= i; ++j) {
      Ref rest = a.at(i, j);
      for (int k = 0; k < j; ++k) rest = tape.subtract(rest, tape.multiply(factor.at(i, k), factor.at(j, k)));
      factor.at(i, j) = i == j ? tape.push(Code::sqrt, rest) : tape.divide(rest, factor.at(j, j));
    }
  }
  factor.at(0, 0) = tape.push(Code::select, is_symmetric(tape, a), factor.at(0, 0), tape.divide(one, zero));
  return factor;
}

Ref is_positive_definite(Tape& tape, const Tensor& matrix) {
  if (matrix.determinant) return one;
  Ref holds = is_symmetric(tape, matrix);
  Tensor a = matrix;
  for (int k = 0; k < a.shape.rows; ++k) {
    holds = tape.both(holds, tape.less(zero, a.at(k, k)));
    for (int row = k + 1; row < a.shape.rows; ++row) eliminate(tape, a, k, k, row);
  }
  return holds;
}

int rank(Tape& tape, Tensor a) {
  int found = 0;
  for (int column = 0; column < a.shape.columns; ++column) {
    const std::optional<int> pivot = find_pivot(tape, a, found, column);
    if (!pivot) continue;
    swap_rows(a, found, *pivot);
    for (int row = found + 1; row < a.shape.rows; ++row) eliminate(tape, a, found, column, row);
    ++found;
  }
  return found;
}

}  // namespace hence::evaluate
