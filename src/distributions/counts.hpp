#pragma once

#include <cstdint>
#include <span>

#include "distributions/validate.hpp"
#include "hence/distributions/matrix.hpp"

namespace hence::detail {

/// Counts stay below 2^53, so that doubles hold them exactly.
inline std::int64_t checked_count(const Name& name, std::int64_t count) {
  if (count < 0 || count >= std::int64_t{1} << 53) {
    reject(name, static_cast<double>(count), "be at least 0 and below 2^53");
  }
  return count;
}

inline std::int64_t checked_total_count(std::string_view family, std::span<const std::int64_t> counts) {
  std::int64_t total = 0;
  for (std::size_t k = 0; k < counts.size(); ++k) {
    total = checked_count({family, "the sum of counts"},
                          total + checked_count({family, "counts", static_cast<std::ptrdiff_t>(k)}, counts[k]));
  }
  return total;
}

inline Vector to_vector(std::span<const std::int64_t> counts) {
  return Eigen::Map<const Eigen::VectorX<std::int64_t>>(counts.data(), std::ssize(counts)).cast<double>();
}

}  // namespace hence::detail
