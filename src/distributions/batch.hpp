#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "math/sizes.hpp"

namespace hence::detail {

/// The batch form of a scalar member function that has no vector kernel.
template <class D, class T>
void apply_each(const D& d, double (D::*function)(T) const, std::span<const T> x, std::span<double> out) {
  math::require_output_size(x.size(), out.size());
  for (std::size_t i = 0; i < x.size(); ++i) {
    out[i] = (d.*function)(x[i]);
  }
}

/// Samplers make several passes, so they work in tiles that stay in the first cache.
inline constexpr std::size_t tile_size = 512;

/// Calls `body(first, count)` to cover [0, n).
template <class Body>
void for_each_tile(std::size_t n, std::size_t size, const Body& body) {
  for (std::size_t first = 0; first < n; first += size) {
    body(first, std::min(size, n - first));
  }
}

}  // namespace hence::detail
