#include "distributions/kernels/bartlett.hpp"

#include <algorithm>
#include <memory>
#include <vector>

#include "distributions/batch.hpp"
#include "distributions/validate.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "distributions/kernels/bartlett.cpp"
#include <hwy/foreach_target.h>

#include "distributions/kernels/gamma_density-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hence::detail::HWY_NAMESPACE {

namespace {

/// Working space that later calls on this thread reuse, so that a single draw allocates nothing.
Output scratch(std::size_t rows, std::size_t columns) {
  thread_local std::vector<double> space;
  if (space.size() < rows * columns + vm::max_lanes) {
    space.resize(rows * columns + vm::max_lanes);
  }
  void* start = space.data();
  std::size_t bytes = space.size() * sizeof(double);
  return {static_cast<double*>(std::align(vm::max_lanes * sizeof(double), 1, start, bytes)), rows, rows};
}

/// Σ a[k] b[k] over `count` entries of two packed rows, for the points from `point` on.
template <class D>
HWY_INLINE hn::Vec<D> dot(D d, const Output& l, std::size_t point, std::size_t a, std::size_t b, std::size_t count) {
  auto sum = hn::Zero(d);
  for (std::size_t k = 0; k < count; ++k) {
    sum = hn::MulAdd(hn::LoadU(d, l.at(point, a + k)), hn::LoadU(d, l.at(point, b + k)), sum);
  }
  return sum;
}

/// Puts the Cholesky factors of the matrices from row `point` on into `l`. Returns 0 in the lanes that are symmetric
/// positive definite, NaN in those that hold a NaN, and -inf in the rest.
template <class D>
HWY_INLINE hn::Vec<D> factorise(D d, std::size_t n, const Input& x, std::size_t point, const Output& l) {
  const auto entry = [&](std::size_t i, std::size_t j) HWY_ATTR { return hn::LoadU(d, x.stream(point, i + n * j)); };
  auto valid = hn::FirstN(d, hn::Lanes(d));
  auto size = hn::Zero(d);
  for (std::size_t i = 0; i < n; ++i) {
    const auto slack = hn::Mul(hn::Set(d, symmetry_slack), entry(i, i));
    for (std::size_t j = 0; j < i; ++j) {
      const auto gap = hn::Sub(entry(j, i), entry(i, j));
      valid = hn::And(valid, hn::Le(hn::Abs(gap), hn::MulAdd(hn::Set(d, symmetry_slack), entry(j, j), slack)));
      size = hn::Add(size, hn::Add(hn::Abs(entry(j, i)), hn::Abs(entry(i, j))));
      const auto rest =
          hn::Sub(hn::MulAdd(gap, hn::Set(d, 0.5), entry(i, j)), dot(d, l, 0, packed(i, 0), packed(j, 0), j));
      hn::StoreU(hn::Div(rest, hn::LoadU(d, l.at(0, packed(j, j)))), d, l.at(0, packed(i, j)));
    }
    const auto pivot = hn::Sub(entry(i, i), dot(d, l, 0, packed(i, 0), packed(i, 0), i));
    valid = hn::And(valid, hn::And(hn::Gt(pivot, hn::Zero(d)), hn::IsFinite(pivot)));
    size = hn::Add(size, hn::Abs(entry(i, i)));
    hn::StoreU(hn::Sqrt(pivot), d, l.at(0, packed(i, i)));
  }
  return hn::IfThenZeroElse(valid, hn::IfThenElse(hn::IsNaN(size), size, hn::Set(d, -vm::infinity)));
}

/// Copies log-Cholesky points into `l` as plain factors. Returns NaN in the lanes that hold one, and otherwise 0.
template <class D>
HWY_INLINE hn::Vec<D> unpack(D d, std::size_t n, const Input& x, std::size_t point, const Output& l) {
  auto size = hn::Zero(d);
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      const auto given = hn::LoadU(d, x.at(point, packed(i, j)));
      size = hn::Add(size, hn::Abs(given));
      hn::StoreU(i == j ? vm::exp(d, given) : given, d, l.at(0, packed(i, j)));
    }
  }
  return hn::IfThenElseZero(hn::IsNaN(size), size);
}

/// Turns L into A in place, and returns the sum of its squares below the diagonal.
template <class D>
HWY_INLINE hn::Vec<D> whiten(D d, const ScaleFactor& c, const Output& l) {
  auto squares = hn::Zero(d);
  for (std::size_t i = 0; i < c.log_diagonal.size(); ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      auto a = hn::LoadU(d, l.at(0, packed(i, j)));
      for (std::size_t k = j; k < i; ++k) {
        a = hn::NegMulAdd(hn::Set(d, c.entries[packed(i, k)]), hn::LoadU(d, l.at(0, packed(k, j))), a);
      }
      a = hn::Div(a, hn::Set(d, c.entries[packed(i, i)]));
      hn::StoreU(a, d, l.at(0, packed(i, j)));
      if (j < i) {
        squares = hn::MulAdd(a, a, squares);
      }
    }
  }
  return squares;
}

/// Fills `a` with draws of A, whose diagonal holds A_ii² on the given scale.
void draw_entries(std::span<const GammaSampler> rows, Scale scale, Rng& rng, const Output& a) {
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (a.stride == a.rows) {
      rng.normals({a.at(0, packed(i, 0)), i * a.rows});
    } else {
      for (std::size_t j = 0; j < i; ++j) {
        rng.normals(a.column(packed(i, j)));
      }
    }
    if (scale == Scale::log) {
      rows[i].draw_log(rng, a.column(packed(i, i)));
    } else {
      rows[i].draw(rng, a.column(packed(i, i)));
    }
  }
}

/// Turns what draw_entries made into L = C A, in place, with its diagonal on the given scale.
template <class D>
HWY_INLINE void colour(D d, const ScaleFactor& c, Scale scale, const Output& a, std::size_t point) {
  const std::size_t n = c.log_diagonal.size();
  for (std::size_t j = 0; j < n; ++j) {
    double* const diagonal = a.at(point, packed(j, j));
    const auto square = hn::LoadU(d, diagonal);
    const auto log_root = hn::Mul(square, hn::Set(d, 0.5));
    const auto root = scale == Scale::log ? vm::exp(d, log_root) : hn::Sqrt(square);
    for (std::size_t i = n - 1; i > j; --i) {
      auto sum = hn::Mul(hn::Set(d, c.entries[packed(i, j)]), root);
      for (std::size_t k = j + 1; k <= i; ++k) {
        sum = hn::MulAdd(hn::Set(d, c.entries[packed(i, k)]), hn::LoadU(d, a.at(point, packed(k, j))), sum);
      }
      hn::StoreU(sum, d, a.at(point, packed(i, j)));
    }
    hn::StoreU(scale == Scale::log ? hn::Add(log_root, hn::Set(d, c.log_diagonal[j]))
                                   : hn::Mul(root, hn::Set(d, c.entries[packed(j, j)])),
               d, diagonal);
  }
}

/// out = L Lᵀ.
template <class D>
HWY_INLINE void multiply_out(D d, std::size_t n, const Output& l, std::size_t point, const Output& out) {
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      const auto entry = dot(d, l, point, packed(i, 0), packed(j, 0), j + 1);
      hn::StoreU(entry, d, out.at(point, i + n * j));
      hn::StoreU(entry, d, out.at(point, j + n * i));
    }
  }
}

}  // namespace

void wishart_log_densities(const ScaleFactor& c, std::span<const GammaDensity> rows, double constant, Scale scale,
                           const Input& x, std::span<double> out) {
  math::require_output_size(x.rows, out.size());
  const std::size_t n = rows.size();
  const Output l = scratch(vm::max_lanes, c.entries.size());
  vm::for_each_vector(x.rows, [&](auto d, std::size_t point) HWY_ATTR {
    const auto verdict = scale == Scale::log ? unpack(d, n, x, point, l) : factorise(d, n, x, point, l);
    auto sum = hn::MulAdd(hn::Set(d, -0.5), whiten(d, c, l), hn::Set(d, constant));
    for (std::size_t i = 0; i < n; ++i) {
      const auto a = hn::LoadU(d, l.at(0, packed(i, i)));
      sum = hn::Add(sum, gamma_log_density(d, rows[i], hn::Mul(a, a), [&]() HWY_ATTR {
                      const auto log_a = scale == Scale::log ? hn::Sub(hn::LoadU(d, x.at(point, packed(i, i))),
                                                                       hn::Set(d, c.log_diagonal[i]))
                                                             : vm::log(d, a);
                      return hn::Add(log_a, log_a);
                    }));
    }
    // A NaN that the point did not bring comes from overflow, far out in the tail.
    sum = hn::IfThenElse(hn::IsNaN(sum), hn::Set(d, -vm::infinity), sum);
    hn::StoreU(hn::IfThenElse(hn::Eq(verdict, hn::Zero(d)), sum, verdict), d, &out[point]);
  });
}

void wishart_draws(const ScaleFactor& c, std::span<const GammaSampler> rows, Scale scale, Rng& rng, const Output& out) {
  // An odd number of the generator's rows: a power of two would map every column to one cache set.
  const std::size_t size = Rng::lanes * (std::min<std::size_t>(2048 / c.entries.size(), 31) | 1U);
  for (const Tile tile : Tiles{out.rows, size}) {
    const Output part = out.tile(tile.first, tile.count);
    const Output l = scale == Scale::log ? part : scratch(tile.count, c.entries.size());
    draw_entries(rows, scale, rng, l);
    vm::for_each_vector(tile.count, [&](auto d, std::size_t point) HWY_ATTR {
      colour(d, c, scale, l, point);
      if (scale == Scale::plain) {
        multiply_out(d, rows.size(), l, point, part);
      }
    });
  }
}

}  // namespace hence::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hence::detail {

HWY_EXPORT(wishart_log_densities);
void wishart_log_densities(const ScaleFactor& c, std::span<const GammaDensity> rows, double constant, Scale scale,
                           const Input& x, std::span<double> out) {
  HWY_DYNAMIC_DISPATCH(wishart_log_densities)(c, rows, constant, scale, x, out);
}

HWY_EXPORT(wishart_draws);
void wishart_draws(const ScaleFactor& c, std::span<const GammaSampler> rows, Scale scale, Rng& rng, const Output& out) {
  HWY_DYNAMIC_DISPATCH(wishart_draws)(c, rows, scale, rng, out);
}

}  // namespace hence::detail
#endif
