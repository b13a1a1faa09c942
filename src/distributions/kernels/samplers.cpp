#include "distributions/kernels/samplers.hpp"

#include <algorithm>
#include <array>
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

using Tile = std::array<double, tile_size>;
using Indices = std::array<std::int64_t, tile_size + vm::max_lanes>;
using Integers = hn::RebindToSigned<vm::Doubles>;

/// Appends the indices of the chosen lanes to a list of `count`, and returns its new length.
HWY_INLINE std::size_t append(hn::Vec<Integers> indices, hn::Mask<vm::Doubles> chosen, Indices& list,
                              std::size_t count) {
  // Not CompressStore: that instruction is microcoded on some AMD processors.
  hn::StoreU(hn::Compress(indices, hn::RebindMask(Integers{}, chosen)), Integers{}, &list[count]);
  return count + hn::CountTrue(vm::Doubles{}, chosen);
}

/// Draws of `factor` (1 + cz)³ that pass Marsaglia and Tsang's test, as GammaSampler::draw_cube makes them. The squeeze
/// settles over 95%. The rest are listed and tested together, so that no branch depends on a draw.
void draw_cubes(const GammaSampler& g, double factor, Rng& rng, std::span<double> out) {
  const vm::Doubles d;
  const Integers di;
  const std::size_t whole = out.size() - out.size() % Rng::lanes;
  HWY_ALIGN Tile normals;
  HWY_ALIGN Tile uniforms;
  Indices doubtful;
  Indices rejected;
  std::size_t doubts = 0;
  std::size_t rejections = 0;
  if (whole > 0) {
    rng.normals(std::span(normals).first(whole));
    rng.uniforms(std::span(uniforms).first(whole));
  }

  const auto one = hn::Set(d, 1.0);
  const auto c = hn::Set(d, g.c);
  const auto squeeze = hn::Set(d, 0.75 * g.d);
  auto index = hn::Iota(di, 0);
  for (std::size_t i = 0; i < whole; i += hn::Lanes(d)) {
    const auto t = hn::Mul(c, hn::Load(d, &normals[i]));
    const auto base = hn::Add(one, t);
    const auto t2 = hn::Mul(t, t);
    hn::StoreU(hn::Mul(hn::Mul(base, base), hn::Mul(base, hn::Set(d, factor))), d, &out[i]);
    const auto room = hn::Mul(hn::Load(d, &uniforms[i]), hn::Min(base, one));
    doubts = append(index, hn::Le(room, hn::Mul(hn::Mul(squeeze, t2), t2)), doubtful, doubts);
    index = hn::Add(index, hn::Set(di, static_cast<std::int64_t>(hn::Lanes(d))));
  }

  hn::StoreU(hn::Zero(di), di, &doubtful[doubts]);
  for (std::size_t k = 0; k < doubts; k += hn::Lanes(d)) {
    const auto where = hn::LoadU(di, &doubtful[k]);
    const auto t = hn::Mul(c, hn::GatherIndex(d, normals.data(), where));
    const auto log_ratio =
        hn::Mul(hn::Set(d, 3 * g.d), hn::NegMulAdd(t, vm::polynomial(d, t, 1.0, -1.0 / 2, 1.0 / 3), vm::log1p(d, t)));
    const auto log_uniform = vm::log_of_normal(d, hn::Sub(one, hn::GatherIndex(d, uniforms.data(), where)));
    // At t < -1 the ratio is NaN, which fails the comparison as it should.
    rejections =
        append(where, hn::AndNot(hn::Lt(log_uniform, log_ratio), hn::FirstN(d, doubts - k)), rejected, rejections);
  }

  for (std::size_t k = 0; k < rejections; ++k) {
    out[static_cast<std::size_t>(rejected[k])] = factor * g.draw_cube(rng);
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
  HWY_ALIGN Tile exponentials;
  if (boosted) {
    rng.exponentials(std::span(exponentials).first(out.size()));
  }
  vm::for_each_vector(out.size(), [&](auto d, std::size_t i) HWY_ATTR {
    auto log_factor = hn::Set(d, g.log_scale);
    if (boosted) {
      log_factor = hn::NegMulAdd(hn::Load(d, &exponentials[i]), hn::Set(d, g.inverse_shape), log_factor);
    }
    const auto cube = hn::LoadU(d, &out[i]);
    hn::StoreU(
        scale == Scale::log ? hn::Add(vm::log_of_normal(d, cube), log_factor) : hn::Mul(cube, vm::exp(d, log_factor)),
        d, &out[i]);
  });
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
  for_each_tile(out.size(), tile_size, [&](std::size_t first, std::size_t count) HWY_ATTR {
    draw_gamma_tile(g, scale, rng, out.subspan(first, count));
  });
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
  HWY_ALIGN Tile normals;
  for_each_tile(out.size(), tile_size, [&](std::size_t first, std::size_t count) HWY_ATTR {
    rng.normals(std::span(normals).first(count));
    vm::for_each_vector(count, [&](auto d, std::size_t i) HWY_ATTR {
      auto z = hn::Load(d, &normals[i]);
      if (!stretches.empty()) {
        z = hn::Mul(z, hn::LoadU(d, &stretches[first + i]));
      }
      hn::StoreU(hn::MulAdd(z, hn::Set(d, deviation), hn::Set(d, mean)), d, &out[first + i]);
    });
  });
}

void power_draws(const GammaSampler& g, double q, double log_factor, Rng& rng, std::span<double> out) {
  HWY_ALIGN Tile logs;
  HWY_ALIGN Tile uniforms;
  const double inverse_q = 1 / q;
  for_each_tile(out.size(), tile_size, [&](std::size_t first, std::size_t count) HWY_ATTR {
    draw_gamma_tile(g, Scale::log, rng, std::span(logs).first(count));
    rng.uniforms(std::span(uniforms).first(count));
    vm::for_each_vector(count, [&](auto d, std::size_t i) HWY_ATTR {
      const auto width =
          vm::exp(d, hn::Mul(hn::Add(hn::Load(d, &logs[i]), hn::Set(d, log_factor)), hn::Set(d, inverse_q)));
      hn::StoreU(hn::Mul(width, hn::MulSub(hn::Set(d, 2.0), hn::Load(d, &uniforms[i]), hn::Set(d, 1.0))), d,
                 &out[first + i]);
    });
  });
}

void dirichlet_draws(std::span<const GammaSampler> parts, Scale scale, Rng& rng, const Output& out) {
  for_each_tile(out.rows, tile_size, [&](std::size_t first, std::size_t count) HWY_ATTR {
    const Output tile = out.tile(first, count);
    for (std::size_t k = 0; k < parts.size(); ++k) {
      draw_gamma_tile(parts[k], scale, rng, tile.column(k));
    }
    (scale == Scale::log ? normalise_logs : normalise)(parts.size(), tile);
  });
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
