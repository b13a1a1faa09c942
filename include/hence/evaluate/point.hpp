#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "hence/formula/shape.hpp"

namespace hence::evaluate {

using formula::Shape;

/// The value of a symbol: a number, a column vector or a matrix, stored row by row.
///
/// A double of at most 40 significant bits (3, 0.375, 77/64) is exact. Any other is taken to be rounded in its last
/// places, so that weights which sum to 1 only to rounding cannot refute a step.
struct Array {
  Array(double number = 0) : entries{number} {}  // Implicit: a number is the commonest value.
  Array(Shape shape, std::vector<double> entries) : shape(shape), entries(std::move(entries)) {}

  static Array column(std::vector<double> entries) {
    const Shape shape{static_cast<int>(entries.size()), 1};
    return {shape, std::move(entries)};
  }

  Shape shape;
  std::vector<double> entries;
  double relative_error = 0;  ///< Any further uncertainty, as of a root that was found numerically.
};

/// Values for a formula's free symbols.
struct Point {
  std::map<std::string, Array, std::less<>> values;

  /// Asked for each symbol (no indices) that `values` lacks, and for each entry of a name that it lacks. So families
  /// may be ragged, start from 0, have matrices as members, and be drawn when first needed. It must give the same
  /// answer each time, and nothing if there is no such value.
  std::function<std::optional<Array>(const std::string& name, std::span<const int> indices)> supply;
};

}  // namespace hence::evaluate
