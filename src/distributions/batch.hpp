#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "math/sizes.hpp"

namespace hence::detail {

/// The batch form of a scalar member function that has no vector kernel.
template <class D, class In, class Out>
void apply_each(const D& d, Out (D::*function)(In) const, std::span<const In> x, std::span<Out> out) {
  math::require_output_size(x.size(), out.size());
  for (std::size_t i = 0; i < x.size(); ++i) {
    out[i] = (d.*function)(x[i]);
  }
}

/// Samplers make several passes, so they work in tiles that stay in the first cache.
inline constexpr std::size_t tile_size = 512;

struct Tile {
  std::size_t first;
  std::size_t count;

  template <class T>
  [[nodiscard]] std::span<T> of(std::span<T> all) const {
    return all.subspan(first, count);
  }
};

/// The pieces that cover [0, n): `for (const Tile tile : Tiles{n})`. It is its own iterator.
struct Tiles {
  std::size_t n;
  std::size_t size = tile_size;
  std::size_t first = 0;

  [[nodiscard]] Tiles begin() const { return *this; }
  [[nodiscard]] std::size_t end() const { return n; }
  bool operator!=(std::size_t last) const { return first < last; }
  void operator++() { first += size; }
  Tile operator*() const { return {first, std::min(size, n - first)}; }
};

}  // namespace hence::detail
