#pragma once

#include <cmath>
#include <optional>

#include "evaluate/numbers/code.hpp"
#include "hence/core/wide.hpp"

namespace hence::evaluate {

inline constexpr double unit_roundoff = 0x1p-53;

/// A double with a running error bound and a very wide range: (mid ± rad) · 2^scale · e^±blur.
///
/// Between about 10^±150 it is *plain*: scale and blur are zero, and arithmetic is a few instructions. The blur lets
/// exp(-10²⁰) be known to be positive and tiny although none of its digits is known.
///
/// A NaN `mid` means undefined. An infinite `rad` means *lost*: there may be a value, but doubles cannot tell.
struct Real {
  double mid = 0;
  double rad = 0;
  double scale = 0;
  double blur = 0;

  static Real undefined() { return {NAN}; }
  static Real lost() { return {0, HUGE_VAL}; }
  static Real from(Wide value, Wide error = 0);

  bool is_plain() const { return scale == 0 && blur == 0; }
  bool is_undefined() const { return std::isnan(mid); }
  bool is_lost() const { return std::isinf(rad); }
  bool is_infinite() const { return std::isinf(mid); }
  bool is_finite() const { return std::isfinite(mid + rad); }
  bool is_zero() const { return mid == 0 && rad == 0; }
  bool may_be_zero() const { return std::abs(mid) <= rad; }
  bool is_positive() const { return mid > rad; }
  bool is_negative() const { return -mid > rad; }

  Wide value() const { return {mid, scale}; }
  Wide error() const;
  double to_double() const { return scale == 0 ? mid : value().to_double(); }
  /// Infinite where the sign is unknown; zero for an exact zero or infinity.
  double relative_error() const;
  /// ln|value|, and a bound on it that allows for the error.
  double log_abs() const;
  double log_upper() const;
  Real midpoint() const { return {mid, 0, scale}; }

  /// The whole number within the error bound, if that is narrow and holds one.
  std::optional<double> whole() const;
};

namespace detail {

Real rescale(Real x);
Real add_wide(const Real& a, const Real& b);
Real multiply_wide(const Real& a, const Real& b);

inline bool in_plain_range(double size) { return size > 0x1p-500 && size < 0x1p500; }

}  // namespace detail

/// Restores the invariant after the fields have been set by hand.
inline Real normalized(const Real& x) {
  return x.is_plain() && detail::in_plain_range(std::abs(x.mid) + x.rad) ? x : detail::rescale(x);
}

inline Real operator-(const Real& x) { return {-x.mid, x.rad, x.scale, x.blur}; }

inline Real operator+(const Real& a, const Real& b) {
  if (!a.is_plain() || !b.is_plain()) return detail::add_wide(a, b);
  const double sum = a.mid + b.mid;
  // Knuth's two-sum gives the rounding exactly, so whole numbers stay exact.
  const double part = sum - a.mid;
  const double rad = a.rad + b.rad + std::abs((a.mid - (sum - part)) + (b.mid - part));
  if (detail::in_plain_range(std::abs(sum) + rad)) return {sum, rad};
  return std::isfinite(sum) ? detail::rescale({sum, rad}) : Real{sum};
}

inline Real operator-(const Real& a, const Real& b) { return a + -b; }

inline Real operator*(const Real& a, const Real& b) {
  const double product = a.mid * b.mid;
  if (!a.is_plain() || !b.is_plain() || !detail::in_plain_range(std::abs(product))) return detail::multiply_wide(a, b);
  if (a.rad + b.rad == 0) return {product, std::abs(std::fma(a.mid, b.mid, -product))};
  return normalized(
      {product, (std::abs(a.mid) + a.rad) * b.rad + std::abs(b.mid) * a.rad + unit_roundoff * std::abs(product)});
}

Real operator/(const Real& a, const Real& b);

Real pow(const Real& base, const Real& exponent);
Real sqrt(const Real& x);
Real exp(const Real& x);
Real log(const Real& x);
Real expm1(const Real& x);
Real log1p(const Real& x);
inline Real abs(const Real& x) { return x.mid < 0 ? -x : x; }

/// Compares midpoints.
bool operator<(const Real& a, const Real& b);

/// Any operation but a leaf or a binder. Operands that it does not have are ignored.
Real apply(Code code, const Real& a, const Real& b = {}, const Real& c = {});

}  // namespace hence::evaluate
