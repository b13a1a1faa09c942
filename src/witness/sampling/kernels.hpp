#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>

#include "hence/witness/integrand.hpp"

// The vector loops of Monte Carlo. Sizes are multiples of 8.

namespace hence::witness {

/// Running sums over values v, and over their deviations from a fixed shift.
struct Tally {
  double count = 0;
  double sum1 = 0, sum2 = 0, sum3 = 0, sum4 = 0;  ///< Of the deviations' powers.
  double magnitude = 0;                           ///< Σ|v|.
  double rounding = 0;                            ///< Σ of the error in v.
  double least = std::numeric_limits<double>::infinity();
  double greatest = -std::numeric_limits<double>::infinity();  ///< Both of the deviations.

  Tally& operator+=(const Tally& other);
};

/// The tally of v = values · factor.
Tally tally_values(std::span<const double> values, double factor, double shift);

/// Sums over a batch of values that were given by logarithm.
struct Sizes {
  double magnitude = 0;
  double rounding = 0;
};

/// Replaces each `log_abs` by ±exp(log_abs + log_weight - scale). `log_weight` may be null.
Sizes exponentiate(const Values& values, const double* log_weight, double scale);

/// Sets every sign to 1 and every rounding to 0.
void reset(const Values& values);

/// Owen-scrambles Sobol coordinates into (0, 1). Each is `reversed[i] ^ high`, with its bits in reverse order.
void scramble(const std::uint32_t* reversed, std::uint32_t high, std::uint64_t key, std::span<double> out);

}  // namespace hence::witness
