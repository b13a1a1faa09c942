// Arithmetic, powers, exponentials and logarithms of Reals.
#include "evaluate/numbers/real.hpp"

#include <algorithm>
#include <bit>
#include <numbers>

namespace hence::evaluate {
namespace {

constexpr double ln2 = std::numbers::ln2;
constexpr double ulp = 2 * unit_roundoff;

// An exponential too far out even for `scale` is parked here, and is then only "vanishing" or "vast".
constexpr double parked_scale = 1e300;

bool is_parked(const Real& x) { return std::abs(x.scale) >= parked_scale / 2; }
Real parked(double direction) { return {1, 0, std::copysign(parked_scale, direction), parked_scale / 8}; }

// x · 2^by. Far tails spend much of their time here, and a product is several times quicker than ldexp.
double shifted(double x, double by) {
  if (std::abs(by) < 1000) return x * std::bit_cast<double>(static_cast<std::uint64_t>(by + 1023) << 52);
  return std::ldexp(x, static_cast<int>(std::clamp(by, -2200.0, 2200.0)));
}

// Adding exponents is exact only up to 2⁵³.
double scale_rounding(double a, double b) {
  const double size = std::abs(a) + std::abs(b);
  return size < 0x1p52 ? 0 : size * ulp;
}

double log_lower(const Real& x) {
  return x.may_be_zero() ? -HUGE_VAL : std::log(std::abs(x.mid) - x.rad) + x.scale * ln2 - x.blur;
}

// Where a blur is large, no digit is known and only sizes can be compared.
Real add_blurred(const Real& a, const Real& b) {
  const bool a_is_larger = a.log_upper() > b.log_upper();
  const Real& large = a_is_larger ? a : b;
  const Real& small = a_is_larger ? b : a;
  if (large.blur == 0) {
    const double share = std::exp(small.log_upper() - large.scale * ln2);
    return normalized({large.mid, large.rad + share, large.scale});
  }
  const bool same_sign = !small.may_be_zero() && !large.may_be_zero() && (small.mid > 0) == (large.mid > 0);
  if (same_sign || small.log_upper() < log_lower(large) - 1) return {large.mid, large.rad, large.scale, large.blur + 1};
  return normalized({0, 4, std::ceil(large.log_upper() / ln2)});
}

Real whole_power(const Real& base, double n) {
  if (n == 0) return {1};
  if (n < 0 && base.may_be_zero()) return Real{1} / base;
  if (std::abs(n) <= 8 || (base.rad == 0 && std::abs(n) <= 64)) {
    Real result = base;
    for (int i = 1; i < std::abs(n); ++i) result = result * base;
    return n > 0 ? result : Real{1} / result;
  }
  return Real::lost();
}

Real positive_power(const Real& base, const Real& exponent) {
  if (base.is_plain() && exponent.is_plain() && base.rad < 1e-6 * base.mid) {
    const double value = std::pow(base.mid, exponent.mid);
    // |ln base| is at most this, without the cost of a logarithm.
    const double log_size =
        std::min(std::abs(base.mid - 1) / std::min(base.mid, 1.0), std::abs(std::ilogb(base.mid)) + 1.0);
    const double spread = (std::abs(exponent.mid) * base.rad / base.mid + log_size * exponent.rad) * 1.001;
    if (detail::in_plain_range(value) && spread < 1e-4) return {value, value * (spread + ulp)};
  }
  return exp(exponent * log(base));
}

}  // namespace

Real detail::rescale(Real x) {
  if (!std::isfinite(x.mid)) return {x.mid};
  if (!std::isfinite(x.rad) || !std::isfinite(x.blur) || std::isnan(x.scale)) return Real::lost();
  if (x.is_zero()) return {};
  if (is_parked(x) && x.blur < std::abs(x.scale) / 2) {
    x.blur = std::min(x.blur / std::abs(x.scale), 0.49) * parked_scale;
    x.scale = std::copysign(parked_scale, x.scale);
  } else if (x.blur >= parked_scale / 16) {
    return Real::lost();
  }
  if (x.blur != 0 && x.blur < 0.25) {
    x.rad += (std::abs(x.mid) + x.rad) * std::expm1(x.blur);
    x.blur = 0;
  }
  int exponent = 0;
  std::frexp(std::abs(x.mid) + x.rad, &exponent);
  const double shift = std::abs(exponent + x.scale) < 499 ? x.scale : -exponent;
  return {shifted(x.mid, shift), shifted(x.rad, shift), x.scale - shift, x.blur};
}

Real detail::add_wide(const Real& a, const Real& b) {
  if (!std::isfinite(a.mid) || !std::isfinite(b.mid)) return {a.mid + b.mid};
  if (a.is_lost() || b.is_lost()) return Real::lost();
  if (a.is_zero()) return b;
  if (b.is_zero()) return a;
  if (a.blur != 0 || b.blur != 0) return add_blurred(a, b);
  const double top = std::max(a.scale, b.scale);
  const double x = shifted(a.mid, a.scale - top);
  const double y = shifted(b.mid, b.scale - top);
  const double rad = shifted(a.rad, a.scale - top) + shifted(b.rad, b.scale - top);
  return rescale({x + y, rad + unit_roundoff * std::abs(x + y), top});
}

Real detail::multiply_wide(const Real& a, const Real& b) {
  if (a.is_undefined() || b.is_undefined()) return Real::undefined();
  if (a.is_lost() || b.is_lost()) return Real::lost();
  if (a.is_infinite() || b.is_infinite()) {
    return a.may_be_zero() || b.may_be_zero() ? Real::undefined() : Real{a.mid * b.mid};
  }
  const double product = a.mid * b.mid;
  const double rad =
      (std::abs(a.mid) + a.rad) * b.rad + std::abs(b.mid) * a.rad + std::abs(std::fma(a.mid, b.mid, -product));
  if (is_parked(a) && is_parked(b) && a.scale * b.scale < 0) return Real::lost();
  return rescale({product, rad, a.scale + b.scale, a.blur + b.blur + scale_rounding(a.scale, b.scale)});
}

Real operator/(const Real& a, const Real& b) {
  if (a.is_undefined() || b.is_undefined() || b.is_zero()) return Real::undefined();
  if (a.is_lost() || b.may_be_zero()) return Real::lost();
  if (a.is_infinite() || b.is_infinite()) return {a.mid / b.mid};
  if (is_parked(a) && is_parked(b) && a.scale * b.scale > 0) return Real::lost();
  const double quotient = a.mid / b.mid;
  const bool is_exact = a.rad + b.rad == 0 && std::fma(quotient, b.mid, -a.mid) == 0;
  const double size = std::abs(quotient);
  const double rad = is_exact ? 0 : (a.rad + size * b.rad) / (std::abs(b.mid) - b.rad) + unit_roundoff * size;
  return normalized({quotient, rad, a.scale - b.scale, a.blur + b.blur + scale_rounding(a.scale, b.scale)});
}

bool operator<(const Real& a, const Real& b) { return a.scale == b.scale ? a.mid < b.mid : a.value() < b.value(); }

Real exp(const Real& x) {
  if (x.is_plain() && std::abs(x.mid) < 340 && x.rad < 1e-3) {
    const double value = std::exp(x.mid);
    return {value, x.is_zero() ? 0 : value * (x.rad * 1.001 + ulp)};
  }
  if (!std::isfinite(x.mid)) return {std::exp(x.mid)};
  if (x.is_lost()) return x;
  if (x.log_upper() < -40) return {1, unit_roundoff};
  if (log_lower(x) > std::log(parked_scale / 4)) return parked(x.mid);
  const double mid = x.to_double();
  const double rad = x.error().to_double();
  if (x.blur != 0 && x.is_negative()) return normalized({0, 2, -std::floor(std::exp(log_lower(x)) / ln2)});
  if (!std::isfinite(mid + rad)) return Real::lost();
  const Wide value = Wide::from_log(mid);
  return normalized({value.mantissa(), 2 * ulp, value.exponent(), rad + scale_rounding(value.exponent(), 0)});
}

Real log(const Real& x) {
  if (x.is_zero()) return {-HUGE_VAL};
  if (x.is_undefined() || x.is_negative()) return Real::undefined();
  if (x.may_be_zero()) return Real::lost();
  if (x.is_infinite()) return x;
  // All that is known is a sign, and a size between 1 and 2^(2·10²⁹⁰), which a parked factor outweighs.
  if (is_parked(x)) return {std::copysign(1, x.scale), 0, 1e290, 1e290 * ln2};
  const double value = x.log_abs();
  return normalized({value, x.rad / (x.mid - x.rad) + x.blur + ulp * std::abs(value)});
}

Real expm1(const Real& x) {
  if (x.is_finite() && x.log_upper() < -40) return x * Real{1, unit_roundoff};
  if (!x.is_plain() || !(std::abs(x.mid) + x.rad < 1)) return exp(x) - Real{1};
  const double value = std::expm1(x.mid);
  return normalized({value, x.rad * std::exp(x.mid + x.rad) + ulp * std::abs(value)});
}

Real log1p(const Real& x) {
  if (x.is_finite() && x.log_upper() < -40) return x * Real{1, unit_roundoff};
  if (!x.is_plain() || !(std::abs(x.mid) + x.rad < 0.5)) return log(Real{1} + x);
  const double value = std::log1p(x.mid);
  return normalized({value, x.rad / (1 + x.mid - x.rad) + ulp * std::abs(value)});
}

Real sqrt(const Real& x) {
  if (x.is_undefined() || x.is_negative()) return Real::undefined();
  if (!x.is_finite() || x.is_zero()) return x;
  const double odd = x.scale - 2 * std::floor(x.scale / 2);
  const double mid = x.mid * (1 + odd);
  const double rad = x.rad * (1 + odd);
  const double scale = (x.scale - odd) / 2;
  if (is_parked(x) && !x.may_be_zero()) return parked(x.scale);
  if (x.may_be_zero()) return normalized({0, std::sqrt(mid + rad), scale, x.blur / 2});
  const double root = std::sqrt(mid);
  const bool is_exact = rad == 0 && std::fma(root, root, -mid) == 0;
  return normalized({root, is_exact ? 0 : rad / root + unit_roundoff * root, scale, x.blur / 2});
}

Real pow(const Real& base, const Real& exponent) {
  if (base.is_undefined() || exponent.is_undefined()) return Real::undefined();
  if (base.is_lost() || exponent.is_lost()) return Real::lost();
  const std::optional<double> n = exponent.whole();
  if (n == 0 && base.is_infinite()) return Real::undefined();
  // An exponent that is only nearly whole matters to the sign, but its error still counts.
  if (n && (exponent.rad == 0 || !base.is_positive())) {
    if (const Real product = whole_power(base, *n); !product.is_lost()) return product;
  }
  if (base.may_be_zero()) {
    if (base.is_zero()) return exponent.is_positive() ? Real{} : Real::undefined();
    if (!exponent.is_positive()) return Real::lost();
    const Real most = exp(exponent * Real{base.log_upper()});
    return most.is_zero() ? most : normalized({0, 2, std::ceil(most.log_upper() / ln2)});
  }
  if (base.is_positive()) return positive_power(base, exponent);
  if (!n)
    return exponent.is_finite() && (exponent.scale > 0 || !(exponent.error() < 1e-6)) ? Real::lost()
                                                                                      : Real::undefined();
  const Real size = positive_power(-base, {*n});
  return std::fmod(*n, 2) == 0 ? size : -size;
}

Real Real::from(Wide value, Wide error) {
  if (!value.is_finite()) return error.is_finite() || value.is_nan() ? Real{value.mantissa()} : lost();
  if (!error.is_finite()) return lost();
  const double scale = std::max(abs(value), error).exponent();
  return normalized({shifted(value.mantissa(), value.exponent() - scale),
                     shifted(error.mantissa(), error.exponent() - scale), scale, scale_rounding(scale, 0)});
}

Wide Real::error() const { return blur == 0 ? Wide(rad, scale) : Wide::from_log(log_upper()); }

double Real::relative_error() const {
  if (rad == 0) return blur;
  return may_be_zero() ? HUGE_VAL : rad / (std::abs(mid) - rad) + blur;
}

double Real::log_abs() const { return scale == 0 ? std::log(std::abs(mid)) : value().log_abs(); }
double Real::log_upper() const { return std::log(std::abs(mid) + rad) + scale * ln2 + blur; }

std::optional<double> Real::whole() const {
  if (!is_plain() || !is_finite()) return scale < 0 && may_be_zero() ? std::optional(0.0) : std::nullopt;
  const double nearest = std::nearbyint(mid);
  if (rad > 1e-6 || std::abs(mid - nearest) > rad) return {};
  return nearest;
}

}  // namespace hence::evaluate
