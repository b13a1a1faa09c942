#pragma once

#include <string>

namespace hence::formula {

/// A number is 1 × 1 and a vector is n × 1. Sizes may be formulas (I_n, a sum of n rows), so a formula's shape is
/// settled when its symbols get values.
struct Shape {
  int rows = 1;
  int columns = 1;

  int size() const { return rows * columns; }
  bool is_scalar() const { return rows == 1 && columns == 1; }
  bool is_vector() const { return rows == 1 || columns == 1; }
  bool is_square() const { return rows == columns; }

  friend bool operator==(Shape, Shape) = default;
};

/// "a number", "a 3 × 2 matrix".
inline std::string to_string(Shape shape) {
  if (shape.is_scalar()) return "a number";
  return "a " + std::to_string(shape.rows) + " × " + std::to_string(shape.columns) + " matrix";
}

}  // namespace hence::formula
