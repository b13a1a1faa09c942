#pragma once

#include <algorithm>

#include "evaluate/numbers/real.hpp"

namespace hence::evaluate {

/// Bounds on a quantity over an interval of its variable, wherever it is defined there. A ball would do badly: its
/// radius cannot say that a number is between 10⁻⁹ and 1. The ends are not rounded outwards, as they only guide a
/// search.
struct Range {
  Real low{-HUGE_VAL};
  Real high{HUGE_VAL};

  /// From two ends in either order. An end that is not known gives the whole line.
  static Range between(const Real& a, const Real& b);

  bool contains_zero() const { return low.mid <= 0 && high.mid >= 0; }
  Real largest_size() const { return std::max(abs(low), abs(high)); }
};

Range apply(Code code, const Range& a, const Range& b, const Range& c);

}  // namespace hence::evaluate
