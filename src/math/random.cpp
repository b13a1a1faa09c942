#include "hence/math/random.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "math/random.cpp"
#include <hwy/foreach_target.h>

#include "math/vector-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hence::math::HWY_NAMESPACE {
namespace {

using Words = hn::RebindToUnsigned<Doubles>;
using Bits = hn::Vec<Words>;
using Reals = hn::Vec<Doubles>;

constexpr std::size_t half_row = Rng::lanes / 2;

/// One step of xoshiro256++ in each lane.
HWY_INLINE Bits next(Bits& s0, Bits& s1, Bits& s2, Bits& s3) {
  const Bits result = hn::Add(hn::RotateRight<64 - 23>(hn::Add(s0, s3)), s0);
  const Bits shifted = hn::ShiftLeft<17>(s1);
  const Bits s31 = hn::Xor(s3, s1);
  s1 = hn::Xor3(s1, s2, s0);
  s2 = hn::Xor3(s2, s0, shifted);
  s0 = hn::Xor(s0, s31);
  s3 = hn::RotateRight<64 - 45>(s31);
  return result;
}

/// Fills `out`, a whole number of rows of Rng::lanes, with `emit(a, b, at_a, at_b)`. Generator j
/// feeds column j, and is paired with generator j + 8, whatever the width of the vectors: so every
/// target draws the same stream.
template <class T, class Emit>
HWY_INLINE void generate(Rng::State& state, std::span<T> out, const Emit& emit) {
  constexpr std::size_t row = Rng::lanes;

  const Words d;
  for (std::size_t lane = 0; lane < half_row; lane += hn::Lanes(d)) {
    std::uint64_t* const a = state.data() + lane;
    std::uint64_t* const b = a + half_row;
    Bits a0 = hn::LoadU(d, a);
    Bits a1 = hn::LoadU(d, a + row);
    Bits a2 = hn::LoadU(d, a + 2 * row);
    Bits a3 = hn::LoadU(d, a + 3 * row);
    Bits b0 = hn::LoadU(d, b);
    Bits b1 = hn::LoadU(d, b + row);
    Bits b2 = hn::LoadU(d, b + 2 * row);
    Bits b3 = hn::LoadU(d, b + 3 * row);
    for (std::size_t i = lane; i < out.size(); i += row) {
      emit(next(a0, a1, a2, a3), next(b0, b1, b2, b3), out.data() + i, out.data() + i + half_row);
    }
    hn::StoreU(a0, d, a);
    hn::StoreU(a1, d, a + row);
    hn::StoreU(a2, d, a + 2 * row);
    hn::StoreU(a3, d, a + 3 * row);
    hn::StoreU(b0, d, b);
    hn::StoreU(b1, d, b + row);
    hn::StoreU(b2, d, b + 2 * row);
    hn::StoreU(b3, d, b + 3 * row);
  }
}

/// The top 52 bits as an odd multiple of 2^-53.
HWY_INLINE Reals to_uniform(Bits bits) {
  const Doubles d;
  const Reals one_to_two = hn::Or(hn::BitCast(d, hn::ShiftRight<12>(bits)), hn::Set(d, 1.0));
  return hn::Sub(one_to_two, hn::Set(d, 1 - 0x1p-53));
}

HWY_INLINE Reals to_exponential(Bits bits) { return hn::Neg(log_of_normal(Doubles{}, to_uniform(bits))); }

/// Two normals by Box and Muller's method, which needs neither tables nor branches, from an exponential at `first` and
/// random bits at `second`. The angle is drawn within 45 degrees of the x axis, where short polynomials serve; two
/// spare bits then reflect the point into one of the four quarters.
HWY_INLINE void box_muller(double* first, double* second) {
  const Doubles d;
  const Reals radius = hn::Sqrt(hn::LoadU(d, first));
  const Bits for_angle = hn::BitCast(Words{}, hn::LoadU(d, second));
  const Reals t = hn::Sub(to_uniform(for_angle), hn::Set(d, 0.5));
  const Reals square = hn::Mul(t, t);
  // Chebyshev fits of √2 sin(πt/2) and √2 cos(πt/2), good to 7e-17.
  const Reals sine =
      hn::Mul(t, horner(d, square,
                        {7.967585563362772e-08, -5.089250235931372e-06, 0.00022689805134235255, -0.006621000189652891,
                         0.1127023928582841, -0.9135311874994271, 2.221441469079183}));
  const Reals cosine = horner(d, square,
                              {6.583583005207542e-07, -3.563837306438805e-05, 0.0013000298886953307,
                               -0.029505417413671225, 0.3587428584324977, -1.7447160499096936, 1.414213562373095});
  const Reals signed_cosine = hn::Xor(cosine, hn::BitCast(d, hn::ShiftLeft<63>(for_angle)));
  const auto swap = hn::RebindMask(d, hn::TestBit(for_angle, hn::Set(Words{}, 2)));
  hn::StoreU(hn::Mul(radius, hn::IfThenElse(swap, sine, signed_cosine)), d, first);
  hn::StoreU(hn::Mul(radius, hn::IfThenElse(swap, signed_cosine, sine)), d, second);
}

}  // namespace

void fill_bits(Rng::State& state, std::span<std::uint64_t> out) {
  generate(state, out, [](Bits a, Bits b, std::uint64_t* at_a, std::uint64_t* at_b) HWY_ATTR {
    hn::StoreU(a, Words{}, at_a);
    hn::StoreU(b, Words{}, at_b);
  });
}

void fill_uniforms(Rng::State& state, std::span<double> out) {
  generate(state, out, [](Bits a, Bits b, double* at_a, double* at_b) HWY_ATTR {
    hn::StoreU(to_uniform(a), Doubles{}, at_a);
    hn::StoreU(to_uniform(b), Doubles{}, at_b);
  });
}

void fill_normals(Rng::State& state, std::span<double> out) {
  // Two passes over a piece that stays in cache: in one, the chain from bits to draws is too long for iterations to
  // overlap.
  constexpr std::size_t piece_size = 1024;
  const Doubles d;
  for (std::size_t first = 0; first < out.size(); first += piece_size) {
    const std::span<double> piece = out.subspan(first, std::min(piece_size, out.size() - first));
    generate(state, piece, [d](Bits a, Bits b, double* at_a, double* at_b) HWY_ATTR {
      hn::StoreU(to_exponential(a), d, at_a);
      hn::StoreU(hn::BitCast(d, b), d, at_b);
    });
    for (std::size_t row = 0; row < piece.size(); row += Rng::lanes) {
      for (std::size_t i = row; i < row + half_row; i += hn::Lanes(d)) {
        box_muller(&piece[i], &piece[i + half_row]);
      }
    }
  }
}

void fill_exponentials(Rng::State& state, std::span<double> out) {
  generate(state, out, [](Bits a, Bits b, double* at_a, double* at_b) HWY_ATTR {
    const Doubles d;
    hn::StoreU(to_exponential(a), d, at_a);
    hn::StoreU(to_exponential(b), d, at_b);
  });
}

}  // namespace hence::math::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hence {
namespace math {
namespace {

HWY_EXPORT(fill_bits);
HWY_EXPORT(fill_uniforms);
HWY_EXPORT(fill_normals);
HWY_EXPORT(fill_exponentials);

/// SplitMix64's output function, a bijection.
std::uint64_t mix(std::uint64_t z) {
  z = (z ^ (z >> 30U)) * 0xbf58476d1ce4e5b9;
  z = (z ^ (z >> 27U)) * 0x94d049bb133111eb;
  return z ^ (z >> 31U);
}

/// Whole rows come straight from the generators, and the rest from the pool.
template <class T, class Single>
void fill(Rng::State& state, std::span<T> out, void (*rows)(Rng::State&, std::span<T>), const Single& single) {
  const std::size_t whole = out.size() - out.size() % Rng::lanes;
  if (whole > 0) {
    rows(state, out.first(whole));
  }
  for (T& value : out.subspan(whole)) {
    value = single();
  }
}

}  // namespace
}  // namespace math

Rng::Rng(RandomKey key) {
  constexpr std::uint64_t golden = 0x9e3779b97f4a7c15;
  // Every word of the state depends on the whole key, through four separate hashes of it.
  for (std::size_t word = 0; word < 4; ++word) {
    std::uint64_t hash = golden * (word + 1);
    for (const std::uint64_t part : {key.seed, key.stream, key.block}) {
      hash = math::mix(hash + part) + golden;
    }
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      state_[word * lanes + lane] = math::mix(hash + golden * lane);
    }
  }
}

void Rng::bits(std::span<std::uint64_t> out) {
  using namespace math;
  fill(state_, out, HWY_DYNAMIC_DISPATCH(fill_bits), [this] { return (*this)(); });
}

void Rng::uniforms(std::span<double> out) {
  using namespace math;
  fill(state_, out, HWY_DYNAMIC_DISPATCH(fill_uniforms), [this] { return uniform(); });
}

void Rng::normals(std::span<double> out) {
  using namespace math;
  fill(state_, out, HWY_DYNAMIC_DISPATCH(fill_normals), [this] { return normal(); });
}

void Rng::exponentials(std::span<double> out) {
  using namespace math;
  fill(state_, out, HWY_DYNAMIC_DISPATCH(fill_exponentials), [this] { return exponential(); });
}

}  // namespace hence
#endif
