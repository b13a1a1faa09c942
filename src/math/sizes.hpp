#pragma once

#include <cstddef>

namespace hence::math {

[[noreturn]] void throw_output_size(std::size_t points, std::size_t outputs);

/// Throws std::invalid_argument unless a batch has one output for each point.
inline void require_output_size(std::size_t points, std::size_t outputs) {
  if (points != outputs) {
    throw_output_size(points, outputs);
  }
}

}  // namespace hence::math
