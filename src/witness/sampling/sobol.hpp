#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace hence::witness {

/// The Sobol sequence, with Joe and Kuo's direction numbers from Boost.Random, in scrambled batches.
class Sobol {
 public:
  static constexpr int max_dimension = 3667;
  static constexpr std::size_t batch_size = 256;

  explicit Sobol(int dimension);

  /// Writes batch number `batch`, axis after axis. `keys` has one scrambling key for each axis.
  void fill(std::uint32_t batch, std::span<const std::uint64_t> keys, std::span<double> out) const;

 private:
  static constexpr int bits = 32;

  // Both have their bits in reverse order, which is how scrambling wants them.
  std::vector<std::uint32_t> directions_;   // `bits` for each axis.
  std::vector<std::uint32_t> first_batch_;  // `batch_size` for each axis.
};

}  // namespace hence::witness
