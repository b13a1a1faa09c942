#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <limits>

#include "hence/math/random.hpp"

#ifdef HENCE_HAVE_GSL
#include <gsl/gsl_rng.h>
#endif
#ifdef HENCE_HAVE_MKL
#include <mkl_service.h>
#include <mkl_vsl.h>
#endif

// The random engines that the peers get: each the fastest that it can take.
namespace hence::bench {

/// Scalar xoshiro256++, which inlines into libstdc++'s and Boost's distributions.
class Xoshiro {
 public:
  using result_type = std::uint64_t;

  Xoshiro() { Rng{{.seed = 1}}.bits(s_); }

  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return std::numeric_limits<result_type>::max(); }

  result_type operator()() {
    const auto [a, b, c, d] = s_;
    s_ = {a ^ b ^ d, a ^ b ^ c, a ^ c ^ (b << 17U), std::rotl(b ^ d, 45)};
    return std::rotl(a + d, 23) + a;
  }

 private:
  std::array<std::uint64_t, 4> s_{};
};

#ifdef HENCE_HAVE_GSL
/// The same engine behind GSL's interface.
inline gsl_rng* gsl_engine() {
  static const gsl_rng_type type{
      .name = "xoshiro256++",
      .max = Xoshiro::max(),
      .min = 0,
      .size = sizeof(Xoshiro),
      .set = nullptr,
      .get = [](void* state) -> unsigned long { return (*static_cast<Xoshiro*>(state))(); },
      .get_double =
          [](void* state) { return static_cast<double>((*static_cast<Xoshiro*>(state))() >> 11U) * 0x1p-53; }};
  static Xoshiro state;
  static gsl_rng engine{&type, &state};
  return &engine;
}
#endif

#ifdef HENCE_HAVE_MKL
/// The fastest of seven of MKL's engines on the machine of docs/speed.md, on one thread.
inline VSLStreamStatePtr mkl_engine() {
  static VSLStreamStatePtr stream = [] {
    mkl_set_threading_layer(MKL_THREADING_SEQUENTIAL);
    VSLStreamStatePtr made = nullptr;
    vslNewStream(&made, VSL_BRNG_MCG59, 1);
    return made;
  }();
  return stream;
}
#endif

}  // namespace hence::bench
