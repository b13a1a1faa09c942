#include "distributions/kernels/elliptical.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "distributions/batch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "distributions/kernels/elliptical.cpp"
#include <hwy/foreach_target.h>

#include "math/vector-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hence::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
namespace vm = math::HWY_NAMESPACE;

namespace {

/// Rows [first, first + row_block) of `upper` times the vector whose entry j is `entry(j)`.
template <class D, class Entry>
HWY_INLINE void multiply_block(D d, const Ellipsoid& e, std::size_t first, const Entry& entry, hn::Vec<D>& y0,
                               hn::Vec<D>& y1, hn::Vec<D>& y2, hn::Vec<D>& y3) {
  y0 = y1 = y2 = y3 = hn::Zero(d);
  for (std::size_t j = first; j < e.dimension; ++j) {
    const double* const u = e.upper + j * padded_rows(e.dimension) + first;
    const auto v = entry(j);
    y0 = hn::MulAdd(hn::Set(d, u[0]), v, y0);
    y1 = hn::MulAdd(hn::Set(d, u[1]), v, y1);
    y2 = hn::MulAdd(hn::Set(d, u[2]), v, y2);
    y3 = hn::MulAdd(hn::Set(d, u[3]), v, y3);
  }
}

template <class D, class Entry>
HWY_INLINE hn::Vec<D> squared_length(D d, const Ellipsoid& e, const Entry& entry) {
  auto sum = hn::Zero(d);
  for (std::size_t first = 0; first < e.dimension; first += row_block) {
    hn::Vec<D> y0;
    hn::Vec<D> y1;
    hn::Vec<D> y2;
    hn::Vec<D> y3;
    multiply_block(d, e, first, entry, y0, y1, y2, y3);
    sum = hn::Add(sum, hn::Add(hn::MulAdd(y0, y0, hn::Mul(y1, y1)), hn::MulAdd(y2, y2, hn::Mul(y3, y3))));
  }
  return sum;
}

template <class D>
HWY_INLINE hn::Vec<D> squared_distance(D d, const Ellipsoid& e, const Input& x, std::size_t i) {
  return squared_length(
      d, e, [&](std::size_t j) HWY_ATTR { return hn::Sub(hn::LoadU(d, x.stream(i, j)), hn::Set(d, e.centre[j])); });
}

/// ln Δ² for one point, also where Δ² overflows. Infinite if a coordinate is, and NaN if one is.
HWY_NOINLINE double log_squared_distance(const Ellipsoid& e, const Input& x, std::size_t i) {
  const hn::CappedTag<double, 1> d;
  for (const int shift : {0, 500, 1000, 1500}) {
    const double shrunk = hn::GetLane(squared_length(d, e, [&](std::size_t j) HWY_ATTR {
      return hn::Set(d, std::ldexp(*x.at(i, j), -shift) - std::ldexp(e.centre[j], -shift));
    }));
    if (std::isfinite(shrunk)) {
      return std::log(shrunk) + 2 * shift * std::numbers::ln2;
    }
  }
  double size = 0;
  for (std::size_t j = 0; j < e.dimension; ++j) {
    size += std::abs(*x.at(i, j));
  }
  return size;
}

/// out = formula(Δ²), or repair(ln Δ²) where that is not finite.
template <class Formula, class Repair>
HWY_INLINE void map_distances(const Ellipsoid& e, const Input& x, std::span<double> out, const Formula& formula,
                              const Repair& repair) {
  math::require_output_size(x.rows, out.size());
  // The copies stay in registers. Any vector store might have changed the originals.
  vm::for_each_vector(x.rows, [&, shape = e, points = x](auto d, std::size_t i) HWY_ATTR {
    const auto result = formula(d, squared_distance(d, shape, points, i));
    if (HWY_LIKELY(hn::AllTrue(d, hn::IsFinite(result)))) {
      hn::StoreU(result, d, &out[i]);
      return;
    }
    std::array<double, vm::max_lanes> lanes{};
    hn::StoreU(result, d, lanes.data());
    for (std::size_t k = 0; k < hn::Lanes(d); ++k) {
      out[i + k] = std::isfinite(lanes[k]) ? lanes[k] : repair(log_squared_distance(e, x, i + k));
    }
  });
}

/// Turns standard normals into draws, in place.
template <class D>
HWY_INLINE void colour(D d, const Ellipsoid& e, hn::Vec<D> stretch, const Output& z, std::size_t i) {
  const auto store = [&](hn::Vec<D> y, std::size_t j) HWY_ATTR {
    if (j < e.dimension) {
      hn::StoreU(hn::MulAdd(y, stretch, hn::Set(d, e.centre[j])), d, z.at(i, j));
    }
  };
  for (std::size_t first = 0; first < e.dimension; first += row_block) {
    hn::Vec<D> y0;
    hn::Vec<D> y1;
    hn::Vec<D> y2;
    hn::Vec<D> y3;
    multiply_block(
        d, e, first, [&](std::size_t j) HWY_ATTR { return hn::LoadU(d, z.at(i, j)); }, y0, y1, y2, y3);
    store(y0, first);
    store(y1, first + 1);
    store(y2, first + 2);
    store(y3, first + 3);
  }
}

}  // namespace

void quadratic_forms(const Ellipsoid& e, double offset, double slope, const Input& x, std::span<double> out) {
  map_distances(
      e, x, out,
      [=](auto d, auto square) HWY_ATTR { return hn::MulAdd(hn::Set(d, slope), square, hn::Set(d, offset)); },
      [=](double log_square) { return slope * std::exp(log_square); });
}

void student_log_densities(const Ellipsoid& e, double dof, double log_peak, const Input& x, std::span<double> out) {
  const double power = (dof + static_cast<double>(e.dimension)) / 2;
  const auto formula = [=, inverse_dof = 1 / dof](auto d, auto square) HWY_ATTR {
    const auto ratio = hn::Mul(square, hn::Set(d, inverse_dof));
    return hn::NegMulAdd(hn::Set(d, power), vm::log1p_in_range(d, ratio), hn::Set(d, log_peak));
  };
  map_distances(e, x, out, formula, [=](double log_square) {
    const double log_ratio = log_square - std::log(dof);
    return log_peak - power * (std::max(log_ratio, 0.0) + std::log1p(std::exp(-std::abs(log_ratio))));
  });
}

void elliptical_draws(const Ellipsoid& e, const StudentStretch* stretch, Rng& rng, const Output& out) {
  HWY_ALIGN std::array<double, tile_size> stretches;
  for (const Tile tile : Tiles{out.rows}) {
    const Output z = out.tile(tile.first, tile.count);
    for (std::size_t j = 0; j < e.dimension; ++j) {
      rng.normals(z.column(j));
    }
    if (stretch != nullptr) {
      stretch->draw(rng, std::span(stretches).first(tile.count));
    }
    vm::for_each_vector(z.rows, [&](auto d, std::size_t i) HWY_ATTR {
      colour(d, e, stretch != nullptr ? hn::Load(d, &stretches[i]) : hn::Set(d, 1.0), z, i);
    });
  }
}

}  // namespace hence::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hence::detail {

HWY_EXPORT(quadratic_forms);
void quadratic_forms(const Ellipsoid& e, double offset, double slope, const Input& x, std::span<double> out) {
  HWY_DYNAMIC_DISPATCH(quadratic_forms)(e, offset, slope, x, out);
}

HWY_EXPORT(student_log_densities);
void student_log_densities(const Ellipsoid& e, double dof, double log_peak, const Input& x, std::span<double> out) {
  HWY_DYNAMIC_DISPATCH(student_log_densities)(e, dof, log_peak, x, out);
}

HWY_EXPORT(elliptical_draws);
void elliptical_draws(const Ellipsoid& e, const StudentStretch* stretch, Rng& rng, const Output& out) {
  HWY_DYNAMIC_DISPATCH(elliptical_draws)(e, stretch, rng, out);
}

void elliptical_draw(const Ellipsoid& e, double stretch, Rng& rng, double* out) {
  for (std::size_t first = 0; first < e.dimension; first += row_block) {
    std::array<double, row_block> y{};
    for (std::size_t j = first; j < e.dimension; ++j) {
      // The first block uses every normal, and leaves them for the others.
      const double z = first == 0 ? out[j] = rng.normal() : out[j];
      const double* const u = e.upper + j * padded_rows(e.dimension) + first;
#pragma GCC unroll 4
      for (std::size_t k = 0; k < row_block; ++k) {
        y[k] += u[k] * z;
      }
    }
#pragma GCC unroll 4
    for (std::size_t k = 0; k < row_block; ++k) {
      if (first + k < e.dimension) {
        out[first + k] = e.centre[first + k] + stretch * y[k];
      }
    }
  }
}

}  // namespace hence::detail
#endif
