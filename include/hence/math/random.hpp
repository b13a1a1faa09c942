#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>

namespace hence {

/// Names a random stream. Different keys give independent streams, so work that is split into
/// blocks draws the same numbers on any number of threads.
struct RandomKey {
  std::uint64_t seed = 0;
  std::uint64_t stream = 0;
  std::uint64_t block = 0;
};

/// Sixteen interleaved xoshiro256++ generators (Blackman and Vigna), stepped as vectors.
///
///     Rng rng{{.seed = 1, .stream = claim, .block = i}};
///
/// Single draws come from small pools that the vector code refills. The same key and the same
/// calls give the same numbers; between CPUs they differ only by rounding. It also serves as the
/// engine of a standard distribution. Use one for each thread; it is not for cryptography.
class Rng {
 public:
  using result_type = std::uint64_t;
  static constexpr std::size_t lanes = 16;
  using State = std::array<std::uint64_t, 4 * lanes>;

  explicit Rng(RandomKey key);

  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return std::numeric_limits<result_type>::max(); }

  /// 64 random bits.
  result_type operator()() { return take(bits_, &Rng::bits); }
  /// An odd multiple of 2^-53: never 0 or 1, and 1 - u is exact.
  double uniform() { return take(uniforms_, &Rng::uniforms); }
  /// Mean 0 and variance 1.
  double normal() { return take(normals_, &Rng::normals); }
  /// Rate 1.
  double exponential() { return take(exponentials_, &Rng::exponentials); }

  void bits(std::span<std::uint64_t> out);
  void uniforms(std::span<double> out);
  void normals(std::span<double> out);
  void exponentials(std::span<double> out);

 private:
  template <class T>
  struct Pool {
    std::array<T, 4 * lanes> values{};
    std::uint32_t left = 0;
  };

  template <class T>
  T take(Pool<T>& pool, void (Rng::*refill)(std::span<T>)) {
    if (pool.left == 0) [[unlikely]] {
      (this->*refill)(pool.values);
      pool.left = static_cast<std::uint32_t>(pool.values.size());
    }
    return pool.values[--pool.left];
  }

  State state_{};
  Pool<std::uint64_t> bits_;
  Pool<double> uniforms_;
  Pool<double> normals_;
  Pool<double> exponentials_;
};

}  // namespace hence
