#pragma once

#include <cstdint>
#include <vector>

#include "hence/core/estimate.hpp"
#include "hence/evaluate/point.hpp"
#include "hence/formula/expr.hpp"

namespace hence::evaluate {

enum class Mode : std::uint8_t {
  fast,     ///< Doubles with a running error bound, and balls only where cancellation has spoilt them.
  confirm,  ///< Balls throughout, and each integral by two methods. Use it before refuting.
};

/// Limits that no option moves. Past one, the answer is undecided and names it.
inline constexpr int max_depth = 1000;          ///< Of a formula's tree.
inline constexpr int max_matrix_side = 400;     ///< Rows or columns.
inline constexpr int max_operations = 500'000;  ///< On numbers, once matrices and short sums are written out.
inline constexpr int max_nesting = 3;           ///< Integrals, series and limits that depend on each other.

struct Options {
  Mode mode = Mode::fast;
  /// Operations on numbers, counting every pass through an integrand or a series. Each takes some 20 ns.
  std::int64_t max_work = 30'000'000;
};

/// Why there is no value, where the caller may be able to mend it.
enum class Fault : std::uint8_t {
  none,
  missing_value,  ///< A symbol or entry has no value, or an index is out of range.
  shape,          ///< The shapes do not fit.
  not_whole,      ///< A size, an index or the end of a sum is not a whole number.
  unsupported,
  too_much_work,
};

struct Result {
  Shape shape;
  /// Row by row. If any entry has no value then this holds that one alone, so `front()` has the status of the whole.
  std::vector<Estimate> entries;
  Fault fault = Fault::none;  ///< With any fault the status is undecided, and the reason has the details.
  std::int64_t work = 0;

  const Estimate& front() const { return entries.front(); }
  bool has_value() const { return front().has_value(); }
};

/// A formula's value at a point, with error bars that include rounding. The same arguments give the same result,
/// and threads may call it at once. What is wrong with a formula or a point is reported, never thrown.
Result evaluate(const formula::Expr& formula, const Point& point = {}, const Options& options = {});

}  // namespace hence::evaluate
