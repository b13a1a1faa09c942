#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace hence::detail {

/// A batch of points, one in each row, as the kernels see it. This keeps Eigen out of them.
template <class T>
struct Columns {
  T* data;
  std::size_t rows;
  std::size_t stride;

  [[nodiscard]] T* at(std::size_t row, std::size_t column) const { return data + row + column * stride; }
  /// The same, for a pass down the rows. The hardware alone prefetches several columns too late.
  [[nodiscard]] T* stream(std::size_t row, std::size_t column) const {
    constexpr std::uintptr_t bytes_ahead = 1024;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the address may lie beyond the array, where a pointer may not.
    __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(at(row, column)) + bytes_ahead));
    return at(row, column);
  }
  [[nodiscard]] std::span<T> column(std::size_t j) const { return {at(0, j), rows}; }
  [[nodiscard]] Columns tile(std::size_t first, std::size_t count) const { return {data + first, count, stride}; }
};

using Input = Columns<const double>;
using Output = Columns<double>;

/// One point with contiguous coordinates, as a batch.
template <class T>
Columns<T> one_row(T* point) {
  return {point, 1, 1};
}

/// How a positive coordinate is given or wanted.
enum class Scale { plain, log };

}  // namespace hence::detail
