#pragma once

#include <cmath>
#include <cstddef>

#include "hence/witness/integrand.hpp"

namespace hence::witness {

/// Writes a plain value as an integrand's logarithm and sign.
inline void store_value(double value, const Values& values, std::size_t i) {
  const double size = std::abs(value);
  values.log_abs[i] = std::log(size);
  values.sign[i] = value < 0 ? -1 : 1;
  // A subnormal number has lost digits.
  if (size > 0 && size < 1e-307) values.rounding[i] = 5e-324 / size;
}

}  // namespace hence::witness
