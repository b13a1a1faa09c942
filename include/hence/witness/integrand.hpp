#pragma once

#include <span>

namespace hence {

/// Where a batched integrand writes, one entry for each point. Working in logarithms lets it take
/// values far outside a double's range.
struct Values {
  /// ln|f|: -infinity where f is zero, NaN where it is undefined. Every entry must be written.
  std::span<double> log_abs;

  /// Starts as +1. Write -1 (or any negative number) where f is negative.
  std::span<double> sign;

  /// Starts as 0. A bound on the absolute error in `log_abs`, for an integrand whose terms cancel:
  /// about 2e-16 times the largest term. A few units in the last place are always assumed.
  std::span<double> rounding;
};

}  // namespace hence
