// Guarded elementary functions on Highway vectors of doubles, and a loop to run them in.
//
// Include this after <hwy/foreach_target.h>; src/math/kernels.cpp shows the pattern. Highway's own
// Exp, Log and Log1p return plausible numbers outside their ranges, so call only these.

#if defined(HENCE_MATH_VECTOR_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef HENCE_MATH_VECTOR_INL
#undef HENCE_MATH_VECTOR_INL
#else
#define HENCE_MATH_VECTOR_INL
#endif

#include <hwy/highway.h>
// This one needs highway.h first.
#include <hwy/contrib/math/math-inl.h>

#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <numbers>
#include <span>

#include "math/series.hpp"

HWY_BEFORE_NAMESPACE();
namespace hence::math::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// The vectors that the loops use: at most eight lanes, which bounds the size of scratch arrays.
inline constexpr std::size_t max_lanes = 8;
using Doubles = hn::CappedTag<double, max_lanes>;

/// Calls `body(d, i)` to cover [0, n): whole vectors first, then one lane at a time. The body is a
/// generic lambda marked HWY_ATTR.
template <class Body>
HWY_INLINE void for_each_vector(std::size_t n, const Body& body) {
  const Doubles d;
  std::size_t i = 0;
  for (; i + hn::Lanes(d) <= n; i += hn::Lanes(d)) {
    body(d, i);
  }
  for (; i < n; ++i) {
    body(hn::CappedTag<double, 1>{}, i);
  }
}

/// out[i] = f(d, x[i]). The arrays may be the same.
template <class F>
HWY_INLINE void transform(std::span<const double> x, std::span<double> out, const F& f) {
  for_each_vector(x.size(), [&](auto d, std::size_t i)
                                HWY_ATTR { hn::StoreU(f(d, hn::LoadU(d, x.data() + i)), d, out.data() + i); });
}

/// Horner's rule; the highest coefficient comes first.
template <class D, std::size_t N>
HWY_INLINE hn::Vec<D> horner(D d, hn::Vec<D> x, const double (&coefficients)[N]) {
  auto sum = hn::Set(d, coefficients[0]);
#pragma GCC unroll 16
  for (std::size_t k = 1; k < N; ++k) {
    sum = hn::MulAdd(sum, x, hn::Set(d, coefficients[k]));
  }
  return sum;
}

/// a b - c with a single rounding, also on targets whose MulSub rounds twice.
template <class D>
HWY_INLINE hn::Vec<D> fused_multiply_subtract([[maybe_unused]] D d, double a, hn::Vec<D> b, double c) {
#if HWY_NATIVE_FMA
  return hn::MulSub(hn::Set(d, a), b, hn::Set(d, c));
#else
  std::array<double, max_lanes> lanes{};
  hn::StoreU(b, d, lanes.data());
  for (std::size_t i = 0; i < hn::Lanes(d); ++i) {
    lanes[i] = std::fma(a, lanes[i], -c);
  }
  return hn::LoadU(d, lanes.data());
#endif
}

template <class D>
HWY_INLINE hn::Vec<D> exp(D d, hn::Vec<D> x) {
  const auto clamped = hn::Min(hn::Max(x, hn::Set(d, -750.0)), hn::Set(d, 710.0));
  return hn::IfThenElse(hn::IsNaN(x), x, hn::Exp(d, clamped));
}

template <class D>
HWY_INLINE hn::Vec<D> expm1(D d, hn::Vec<D> x) {
  const auto small = hn::Lt(hn::Abs(x), hn::Set(d, 40.0));
  const auto result = hn::Expm1(d, hn::IfThenElseZero(small, x));
  if (hn::AllTrue(d, small)) {
    return result;
  }
  return hn::IfThenElse(small, result, hn::Sub(exp(d, x), hn::Set(d, 1.0)));
}

template <class D>
HWY_INLINE hn::Mask<D> is_positive_normal(D d, hn::Vec<D> x) {
  return hn::And(hn::Ge(x, hn::Set(d, std::numeric_limits<double>::min())), hn::Lt(x, hn::Set(d, infinity)));
}

/// ln x, for x that is known to be positive, finite and not subnormal.
template <class D>
HWY_INLINE hn::Vec<D> log_of_normal(D d, hn::Vec<D> x) {
  // x = 2^k (1 + f), with 1 + f within a factor √2 of 1. Unlike Highway's Log, this pays nothing for subnormals, nor
  // for converting 64-bit integers, which is slow before AVX-512.
  const hn::RebindToUnsigned<D> du;
  constexpr auto root_half = std::bit_cast<std::uint64_t>(std::numbers::sqrt2 / 2);
  const auto moved = hn::Add(hn::BitCast(du, x), hn::Set(du, std::bit_cast<std::uint64_t>(1.0) - root_half));
  const auto k =
      hn::Sub(hn::Or(hn::BitCast(d, hn::ShiftRight<52>(moved)), hn::Set(d, 0x1p52)), hn::Set(d, 0x1p52 + 1023));
  const auto mantissa =
      hn::BitCast(d, hn::Add(hn::And(moved, hn::Set(du, (std::uint64_t{1} << 52U) - 1)), hn::Set(du, root_half)));
  const auto f = hn::Sub(mantissa, hn::Set(d, 1.0));
  const auto s = hn::Div(f, hn::Add(mantissa, hn::Set(d, 1.0)));
  // ln(1 + f) = f - s [f - s² P(s²)]. P is a Chebyshev fit, split by parity to shorten its chain.
  const auto s2 = hn::Mul(s, s);
  const auto s4 = hn::Mul(s2, s2);
  const auto even = horner(d, s4, {0.14616585424888623, 0.18182889455674947, 0.2857142862600327, 0.666666666666667});
  const auto odd = horner(d, s4, {0.15331710618210773, 0.22222211130259878, 0.39999999999899444});
  const auto gap = hn::NegMulAdd(s2, even, hn::NegMulAdd(s4, odd, f));
  return hn::MulAdd(k, hn::Set(d, std::numbers::ln2), hn::NegMulAdd(s, gap, f));
}

/// `result` where x is positive and finite, and ln x elsewhere.
template <class D>
HWY_INLINE hn::Vec<D> with_log_edges(D d, hn::Vec<D> x, hn::Vec<D> result) {
  const auto zero = hn::Zero(d);
  const auto inf = hn::Set(d, infinity);
  auto edge = hn::IfThenElse(hn::Lt(x, zero), hn::Set(d, not_a_number), x);
  edge = hn::IfThenElse(hn::Eq(x, zero), hn::Neg(inf), edge);
  return hn::IfThenElse(hn::And(hn::Gt(x, zero), hn::Lt(x, inf)), result, edge);
}

template <class D>
HWY_INLINE hn::Vec<D> log(D d, hn::Vec<D> x) {
  const auto normal = is_positive_normal(d, x);
  if (HWY_LIKELY(hn::AllTrue(d, normal))) {
    return log_of_normal(d, x);
  }
  const auto lifted = log_of_normal(d, hn::IfThenElse(normal, x, hn::Mul(x, hn::Set(d, 0x1p54))));
  return with_log_edges(d, x, hn::Sub(lifted, hn::IfThenZeroElse(normal, hn::Set(d, 54 * std::numbers::ln2))));
}

/// ln(1 + x) for finite x > -1, and NaN if x is not finite.
template <class D>
HWY_INLINE hn::Vec<D> log1p_in_range(D d, hn::Vec<D> x) {
  // ln(1 + x) = ln y + (what rounding took from y) / y.
  const auto one = hn::Set(d, 1.0);
  const auto y = hn::Add(one, x);
  return hn::Add(log_of_normal(d, y), hn::Div(hn::Sub(x, hn::Sub(y, one)), y));
}

template <class D>
HWY_INLINE hn::Vec<D> log1p(D d, hn::Vec<D> x) {
  return with_log_edges(d, hn::Add(x, hn::Set(d, 1.0)), log1p_in_range(d, x));
}

/// ln(1 + x) - x without cancellation, for |x| up to log1pmx_radius.
template <class D>
HWY_INLINE hn::Vec<D> log1pmx_near_zero(D d, hn::Vec<D> x) {
  const auto s = hn::Div(x, hn::Add(hn::Set(d, 2.0), x));
  const auto s2 = hn::Mul(s, s);
  return hn::Mul(s, hn::MulSub(s2, horner(d, s2, atanh_series), x));
}

/// The inverse of the standard normal CDF, by Wichura's algorithm AS 241.
template <class D>
HWY_INLINE hn::Vec<D> normal_quantile(D d, hn::Vec<D> p) {
  const auto q = hn::Sub(p, hn::Set(d, 0.5));
  const auto c = hn::NegMulAdd(q, q, hn::Set(d, 0.180625));
  const auto centre = hn::Div(
      hn::Mul(q, horner(d, c,
                        {2509.0809287301226727, 33430.575583588128105, 67265.770927008700853, 45921.953931549871457,
                         13731.693765509461125, 1971.5909503065514427, 133.14166789178437745, 3.387132872796366608})),
      horner(d, c,
             {5226.495278852545925, 28729.085735721942674, 39307.89580009271061, 21213.794301586595867,
              5394.1960214247511077, 687.1870074920579083, 42.313330701600911252, 1.0}));
  const auto central = hn::Le(hn::Abs(q), hn::Set(d, 0.425));
  if (hn::AllTrue(d, central)) {
    return centre;
  }

  const auto r = hn::Sqrt(hn::Neg(log(d, hn::Min(p, hn::Sub(hn::Set(d, 1.0), p)))));
  const auto t = hn::Sub(r, hn::Set(d, 1.6));
  auto tail = hn::Div(
      horner(d, t,
             {7.7454501427834140764e-4, 0.0227238449892691845833, 0.24178072517745061177, 1.27045825245236838258,
              3.64784832476320460504, 5.7694972214606914055, 4.6303378461565452959, 1.42343711074968357734}),
      horner(d, t,
             {1.05075007164441684324e-9, 5.475938084995344946e-4, 0.0151986665636164571966, 0.14810397642748007459,
              0.68976733498510000455, 1.6763848301838038494, 2.05319162663775882187, 1.0}));
  const auto far = hn::Gt(r, hn::Set(d, 5.0));
  if (!hn::AllFalse(d, far)) {
    const auto f = hn::Sub(r, hn::Set(d, 5.0));
    const auto far_tail = hn::Div(
        horner(d, f,
               {2.01033439929228813265e-7, 2.71155556874348757815e-5, 0.0012426609473880784386, 0.026532189526576123093,
                0.29656057182850489123, 1.7848265399172913358, 5.4637849111641143699, 6.6579046435011037772}),
        horner(d, f,
               {2.04426310338993978564e-15, 1.4215117583164458887e-7, 1.8463183175100546818e-5, 7.868691311456132591e-4,
                0.0148753612908506148525, 0.13692988092273580531, 0.59983220655588793769, 1.0}));
    tail = hn::IfThenElse(hn::IsInf(r), r, hn::IfThenElse(far, far_tail, tail));
  }
  return hn::IfThenElse(central, centre, hn::CopySign(tail, q));
}

}  // namespace hence::math::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
