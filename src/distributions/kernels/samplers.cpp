#include "distributions/kernels/samplers.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "distributions/batch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "distributions/kernels/samplers.cpp"
#include <hwy/foreach_target.h>

#include "math/vector-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hence::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
namespace vm = math::HWY_NAMESPACE;

namespace {

using Buffer = std::array<double, tile_size>;

/// The lanes of a mask as bits, the first lowest.
HWY_INLINE std::uint64_t bits_of(hn::Mask<vm::Doubles> mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(vm::Doubles{}, mask, bytes.data());
  return bytes[0];
}

/// A short list of places in a tile. Not made by Highway's Compress, which under GCC 12 copies its whole table at each
/// call.
struct Places {
  std::array<std::int64_t, tile_size + vm::max_lanes> at;
  std::size_t count = 0;

  /// Adds `first` plus the position of each set bit. Most words have few, so writing four at a time keeps the branch
  /// predictable.
  HWY_INLINE void add(std::size_t first, std::uint64_t bits) {
    std::int64_t* next = &at[count];
    count += static_cast<std::size_t>(std::popcount(bits));
    do {
#pragma GCC unroll 4
      for (int k = 0; k < 4; ++k) {
        *next++ = static_cast<std::int64_t>(first) + std::countr_zero(bits);
        bits &= bits - 1;
      }
    } while (bits != 0);
  }
};

/// Draws of `factor` (1 + cz)³ that pass Marsaglia and Tsang's test, as GammaSampler::draw_cube makes them. The squeeze
/// settles over 95%. The rest are listed and tested together, so that no branch depends on a draw.
void draw_cubes(const GammaSampler& g, double factor, Rng& rng, std::span<double> out) {
  const vm::Doubles d;
  const hn::RebindToSigned<vm::Doubles> di;
  const std::size_t whole = out.size() - out.size() % Rng::lanes;
  HWY_ALIGN Buffer normals;
  HWY_ALIGN Buffer uniforms;
  rng.normals(std::span(normals).first(whole));
  rng.uniforms(std::span(uniforms).first(whole));

  const auto one = hn::Set(d, 1.0);
  const auto c = hn::Set(d, g.c);
  const auto squeeze = hn::Set(d, 0.75 * g.d);
  Places doubtful;
  for (const Tile word : Tiles{whole, 64}) {
    std::uint64_t doubts = 0;
    for (std::size_t k = 0; k < word.count; k += hn::Lanes(d)) {
      const std::size_t i = word.first + k;
      const auto t = hn::Mul(c, hn::Load(d, &normals[i]));
      const auto base = hn::Add(one, t);
      const auto t2 = hn::Mul(t, t);
      hn::StoreU(hn::Mul(hn::Mul(base, base), hn::Mul(base, hn::Set(d, factor))), d, &out[i]);
      const auto room = hn::Mul(hn::Load(d, &uniforms[i]), hn::Min(base, one));
      doubts |= bits_of(hn::Le(room, hn::Mul(hn::Mul(squeeze, t2), t2))) << k;
    }
    doubtful.add(word.first, doubts);
  }

  hn::StoreU(hn::Zero(di), di, &doubtful.at[doubtful.count]);
  for (const Tile word : Tiles{doubtful.count, 64}) {
    std::uint64_t rejections = 0;
    for (std::size_t k = 0; k < word.count; k += hn::Lanes(d)) {
      const auto where = hn::LoadU(di, &doubtful.at[word.first + k]);
      const auto t = hn::Mul(c, hn::GatherIndex(d, normals.data(), where));
      const auto log_ratio =
          hn::Mul(hn::Set(d, 3 * g.d), hn::NegMulAdd(t, vm::horner(d, t, {1.0 / 3, -1.0 / 2, 1.0}), vm::log1p(d, t)));
      const auto log_uniform = vm::log_of_normal(d, hn::Sub(one, hn::GatherIndex(d, uniforms.data(), where)));
      // At t < -1 the ratio is NaN, which fails the comparison as it should.
      rejections |= bits_of(hn::AndNot(hn::Lt(log_uniform, log_ratio), hn::FirstN(d, word.count - k))) << k;
    }
    for (; rejections != 0; rejections &= rejections - 1) {
      out[static_cast<std::size_t>(doubtful.at[word.first + std::countr_zero(rejections)])] = factor * g.draw_cube(rng);
    }
  }
  for (double& x : out.subspan(whole)) {
    x = factor * g.draw_cube(rng);
  }
}

void draw_gamma_tile(const GammaSampler& g, Scale scale, Rng& rng, std::span<double> out) {
  const bool boosted = g.inverse_shape > 0;
  if (scale == Scale::plain && !boosted) {
    draw_cubes(g, g.scale, rng, out);
    return;
  }
  draw_cubes(g, 1, rng, out);
  const double log_scale = g.log_scale;
  const double inverse_shape = g.inverse_shape;
  if (scale == Scale::log) {
    vm::transform(out, out, [=](auto d, auto cube) HWY_ATTR {
      return hn::Add(vm::log_of_normal(d, cube), hn::Set(d, log_scale));
    });
  }
  if (boosted) {
    HWY_ALIGN Buffer exponentials;
    rng.exponentials(std::span(exponentials).first(out.size()));
    vm::for_each_vector(out.size(), [&](auto d, std::size_t i) HWY_ATTR {
      const auto fall = hn::Mul(hn::Load(d, &exponentials[i]), hn::Set(d, inverse_shape));
      const auto x = hn::LoadU(d, &out[i]);
      hn::StoreU(scale == Scale::log ? hn::Sub(x, fall) : hn::Mul(x, vm::exp(d, hn::Sub(hn::Set(d, log_scale), fall))),
                 d, &out[i]);
    });
  }
}

void normalise(std::size_t parts, const Output x) {
  vm::for_each_vector(x.rows, [&](auto d, std::size_t i) HWY_ATTR {
    auto sum = hn::Zero(d);
    for (std::size_t k = 0; k < parts; ++k) {
      sum = hn::Add(sum, hn::LoadU(d, x.at(i, k)));
    }
    // A product with the reciprocal never exceeds 1, and saves a division for each part.
    const auto reciprocal = hn::Div(hn::Set(d, 1.0), sum);
    for (std::size_t k = 0; k < parts; ++k) {
      hn::StoreU(hn::Mul(hn::LoadU(d, x.at(i, k)), reciprocal), d, x.at(i, k));
    }
  });
}

void normalise_logs(std::size_t parts, const Output x) {
  vm::for_each_vector(x.rows, [&](auto d, std::size_t i) HWY_ATTR {
    auto top = hn::LoadU(d, x.at(i, 0));
    for (std::size_t k = 1; k < parts; ++k) {
      top = hn::Max(top, hn::LoadU(d, x.at(i, k)));
    }
    auto sum = hn::Zero(d);
    for (std::size_t k = 0; k < parts; ++k) {
      sum = hn::Add(sum, vm::exp(d, hn::Sub(hn::LoadU(d, x.at(i, k)), top)));
    }
    const auto log_sum = vm::log_of_normal(d, sum);
    for (std::size_t k = 0; k < parts; ++k) {
      hn::StoreU(hn::Sub(hn::Sub(hn::LoadU(d, x.at(i, k)), top), log_sum), d, x.at(i, k));
    }
  });
}

}  // namespace

void gamma_draws(const GammaSampler& g, Scale scale, Rng& rng, std::span<double> out) {
  for (const Tile tile : Tiles{out.size()}) {
    draw_gamma_tile(g, scale, rng, tile.of(out));
  }
}

void inverse_root_draws(const GammaSampler& g, Rng& rng, std::span<double> out) {
  if (g.may_underflow()) {
    HWY_NAMESPACE::gamma_draws(g, Scale::log, rng, out);
    vm::transform(out, out, [](auto d, auto v) HWY_ATTR { return vm::exp(d, hn::Mul(v, hn::Set(d, -0.5))); });
  } else {
    HWY_NAMESPACE::gamma_draws(g, Scale::plain, rng, out);
    vm::transform(out, out, [](auto d, auto v) HWY_ATTR { return hn::Div(hn::Set(d, 1.0), hn::Sqrt(v)); });
  }
}

void gaussian_draws(double mean, double deviation, std::span<const double> stretches, Rng& rng, std::span<double> out) {
  HWY_ALIGN Buffer normals;
  for (const Tile tile : Tiles{out.size()}) {
    rng.normals(std::span(normals).first(tile.count));
    vm::for_each_vector(tile.count, [&](auto d, std::size_t i) HWY_ATTR {
      auto z = hn::Load(d, &normals[i]);
      if (!stretches.empty()) {
        z = hn::Mul(z, hn::LoadU(d, &stretches[tile.first + i]));
      }
      hn::StoreU(hn::MulAdd(z, hn::Set(d, deviation), hn::Set(d, mean)), d, &out[tile.first + i]);
    });
  }
}

void power_draws(const GammaSampler& g, double q, double log_factor, Rng& rng, std::span<double> out) {
  HWY_ALIGN Buffer logs;
  HWY_ALIGN Buffer uniforms;
  const double inverse_q = 1 / q;
  for (const Tile tile : Tiles{out.size()}) {
    draw_gamma_tile(g, Scale::log, rng, std::span(logs).first(tile.count));
    rng.uniforms(std::span(uniforms).first(tile.count));
    vm::for_each_vector(tile.count, [&](auto d, std::size_t i) HWY_ATTR {
      const auto width =
          vm::exp(d, hn::Mul(hn::Add(hn::Load(d, &logs[i]), hn::Set(d, log_factor)), hn::Set(d, inverse_q)));
      hn::StoreU(hn::Mul(width, hn::MulSub(hn::Set(d, 2.0), hn::Load(d, &uniforms[i]), hn::Set(d, 1.0))), d,
                 &out[tile.first + i]);
    });
  }
}

void dirichlet_draws(std::span<const GammaSampler> parts, Scale scale, Rng& rng, const Output& out) {
  for (const Tile tile : Tiles{out.rows}) {
    const Output part = out.tile(tile.first, tile.count);
    for (std::size_t k = 0; k < parts.size(); ++k) {
      draw_gamma_tile(parts[k], scale, rng, part.column(k));
    }
    (scale == Scale::log ? normalise_logs : normalise)(parts.size(), part);
  }
}

}  // namespace hence::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hence::detail {

HWY_EXPORT(gamma_draws);
void gamma_draws(const GammaSampler& g, Scale scale, Rng& rng, std::span<double> out) {
  HWY_DYNAMIC_DISPATCH(gamma_draws)(g, scale, rng, out);
}

HWY_EXPORT(inverse_root_draws);
void inverse_root_draws(const GammaSampler& g, Rng& rng, std::span<double> out) {
  HWY_DYNAMIC_DISPATCH(inverse_root_draws)(g, rng, out);
}

HWY_EXPORT(gaussian_draws);
void gaussian_draws(double mean, double deviation, std::span<const double> stretches, Rng& rng, std::span<double> out) {
  HWY_DYNAMIC_DISPATCH(gaussian_draws)(mean, deviation, stretches, rng, out);
}

HWY_EXPORT(power_draws);
void power_draws(const GammaSampler& g, double q, double log_factor, Rng& rng, std::span<double> out) {
  HWY_DYNAMIC_DISPATCH(power_draws)(g, q, log_factor, rng, out);
}

HWY_EXPORT(dirichlet_draws);
void dirichlet_draws(std::span<const GammaSampler> parts, Scale scale, Rng& rng, const Output& out) {
  HWY_DYNAMIC_DISPATCH(dirichlet_draws)(parts, scale, rng, out);
}

}  // namespace hence::detail
#endif
