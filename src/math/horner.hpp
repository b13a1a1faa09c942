#pragma once

#include <initializer_list>

namespace hence::math {

/// Horner's rule; the highest coefficient comes first.
inline double horner(double x, std::initializer_list<double> coefficients) {
  double sum = 0;
  for (const double c : coefficients) {
    sum = sum * x + c;
  }
  return sum;
}

}  // namespace hence::math
