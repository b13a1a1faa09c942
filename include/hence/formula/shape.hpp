#pragma once

#include <span>
#include <stdexcept>
#include <string>

#include "hence/formula/op.hpp"

namespace hence::formula {

/// A number is 1 × 1 and a vector is n × 1.
struct Shape {
  int rows = 1;
  int columns = 1;

  int size() const { return rows * columns; }
  bool is_scalar() const { return rows == 1 && columns == 1; }
  bool is_vector() const { return rows == 1 || columns == 1; }
  bool is_square() const { return rows == columns; }

  friend bool operator==(Shape, Shape) = default;
};

/// The shape of a multiple of an identity matrix whose size is left to fit.
inline constexpr Shape any_square{0, 0};

/// "a number", "a 3 × 2 matrix".
std::string to_string(Shape shape);

struct ShapeError : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};

/// The shape of an operation's result. Throws ShapeError. Not for leaves, binders, laws, `cases` or `derivative`,
/// nor for `identity`, `ones` and `zeros`, whose shapes depend on values.
Shape result_shape(Op op, std::span<const Shape> args);

/// The shape of a derivative. Throws ShapeError.
Shape derivative_shape(Shape variable, Shape body);

}  // namespace hence::formula
