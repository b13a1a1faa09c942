#pragma once

#include <functional>
#include <optional>

#include "witness/extrapolation.hpp"

namespace hence::witness {

/// The scatter that rounding gives f near x, from differences over a few multiples of `step`,
/// which must be far too small for f's own shape to show.
double measure_noise(const std::function<double(double)>& f, double x, double step);

/// A first or second derivative from steps of at most `step`. Nothing if the differences do not
/// settle, or differ between the two sides. `least_noise` is rounding in f that its values near x may not show.
std::optional<Term> differentiate(const std::function<double(double)>& f, double x, double step, int order,
                                  double least_noise = 0);

}  // namespace hence::witness
