#pragma once

#include <cstddef>
#include <limits>
#include <string_view>

namespace hence::detail {

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double undefined = std::numeric_limits<double>::quiet_NaN();

/// How far from 1 probabilities, or the coordinates of a point on the simplex, may sum.
inline constexpr double simplex_slack = 1e-9;
/// How much mirrored entries may differ, relative to the diagonal: enough for a computed inverse.
inline constexpr double symmetry_slack = 1e-9;

/// A parameter as an error message names it: "Gamma: shape", "Dirichlet: alpha[2]".
struct Name {
  std::string_view family;
  std::string_view parameter;
  std::ptrdiff_t row = -1;
  std::ptrdiff_t column = -1;
};

/// Throws std::invalid_argument: "Gamma: shape is -1, but must be positive and finite".
[[noreturn]] void reject(const Name& name, double value, std::string_view rule);
/// The same, where the rule ends in a number: "... but must exceed D - 1 = 2".
[[noreturn]] void reject(const Name& name, double value, std::string_view rule, double bound);

// Each of these returns its value, or rejects it.
double finite(const Name& name, double value);
double positive(const Name& name, double value);
double positive_or_infinite(const Name& name, double value);
double probability(const Name& name, double value);

template <class Size, class Expected>
void require_size(std::string_view family, std::string_view what, Size size, Expected expected) {
  if (static_cast<std::size_t>(size) != static_cast<std::size_t>(expected)) {
    reject({family, what}, static_cast<double>(size), "be", static_cast<double>(expected));
  }
}

}  // namespace hence::detail
