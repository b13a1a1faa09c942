#pragma once

#include <span>

/// Elementary functions over arrays, on the widest vectors that the CPU offers.
///
/// Each is right over all doubles, as its namesake in <cmath> is: zeros, subnormals, infinities
/// and NaN included. `out` has the size of the input (std::invalid_argument otherwise), and may be
/// the same array.
namespace hence::math {

void exp(std::span<const double> x, std::span<double> out);
void expm1(std::span<const double> x, std::span<double> out);
void log(std::span<const double> x, std::span<double> out);
void log1p(std::span<const double> x, std::span<double> out);

/// The inverse of the standard normal CDF: -inf at 0, inf at 1, NaN outside.
void normal_quantile(std::span<const double> p, std::span<double> out);

/// The instruction set in use, as Highway names it: "AVX3" (AVX-512), "AVX2", "SSE4", "NEON", ...
const char* vector_target();

}  // namespace hence::math
