// The remaining functions of Reals. The rare ones, and the common ones far out, borrow from Arb.
#include <algorithm>
#include <array>
#include <numbers>

#include "evaluate/numbers/precise.hpp"
#include "evaluate/numbers/real.hpp"
#include "hence/math/special.hpp"

namespace hence::evaluate {
namespace {

// Generous for the C library's functions, whose stated errors are a few units in the last place.
constexpr double library_error = 16 * unit_roundoff;
// For incomplete gamma functions, whose error grows with the size of their exponent.
constexpr double incomplete_error = 64 * unit_roundoff;

Real truth(bool holds) { return {holds ? 1.0 : 0.0}; }

Real ball_at_midpoints(Code code, const std::array<Real, 3>& args) {
  Real value = Real::lost();
  for (int bits = 96; bits <= 1536 && !(value.relative_error() < 4 * unit_roundoff); bits *= 4) {
    const auto ball = [&](int i) { return Ball(args[i].value(), 0, bits); };
    value = to_real(apply(code, ball(0), ball(1), ball(2)));
  }
  return value;
}

// Arb's series can inflate a radius greatly, so each operand's error is followed by a second evaluation.
Real borrow(Code code, const Real& a, const Real& b = {}, const Real& c = {}) {
  if (!a.is_finite() || !b.is_finite() || !c.is_finite()) return Real::undefined();
  const std::array<Real, 3> args = {a, b, c};
  Real value = ball_at_midpoints(code, args);
  // Arb also answers NaN when it gives up.
  const auto is_extreme = [](const Real& x) { return !x.is_zero() && std::abs(x.log_abs()) > 30; };
  const auto is_negative = [](const Real& x) { return x.is_negative(); };
  if (value.is_undefined() && std::any_of(args.begin(), args.end(), is_extreme) &&
      std::none_of(args.begin(), args.end(), is_negative)) {
    return Real::lost();
  }
  const Real centre = value;
  for (std::size_t i = 0; i < args.size() && centre.is_finite(); ++i) {
    if (args[i].relative_error() == 0) continue;
    if (args[i].relative_error() > 1e-3) return Real::lost();
    std::array<Real, 3> moved = args;
    moved[i].mid -= std::copysign(args[i].rad + 2 * unit_roundoff * std::abs(args[i].mid), args[i].mid);
    const Real change = ball_at_midpoints(code, moved) - centre;
    if (!change.is_finite()) return Real::lost();
    value = value + Real::from(0, 2 * (abs(change.value()) + change.error()));
  }
  return value;
}

// The nearest plain number, with an error bound that still holds. Vast numbers become infinite.
Real flattened(const Real& x) {
  if (x.is_plain()) return x;
  if (x.log_upper() < -300) return {0, 1e-130};
  if (x.blur == 0) return {x.to_double(), std::isinf(x.to_double()) && !x.may_be_zero() ? 0 : x.error().to_double()};
  return !x.may_be_zero() && x.log_abs() - x.blur > 300 ? Real{x.mid * HUGE_VAL} : Real::lost();
}

// For a function that is monotonic on its domain [from, to], the error is its change over the operand's error.
Real monotonic(double (*f)(double), const Real& operand, double from = -HUGE_VAL, double to = HUGE_VAL) {
  const Real x = flattened(operand);
  if (x.is_lost()) return x;
  if (x.mid + x.rad < from || x.mid - x.rad > to) return Real::undefined();
  const double value = f(std::clamp(x.mid, from, to));
  if (x.rad == 0 && !std::isfinite(value)) return {value};
  double change = 0;
  if (x.rad > 0) {
    const double reach = x.rad + unit_roundoff * std::abs(x.mid);
    for (const double end : {x.mid - reach, x.mid + reach}) {
      change = std::max(change, std::abs(f(std::clamp(end, from, to)) - value));
    }
  }
  if (!std::isfinite(value + change)) return Real::lost();
  const bool is_exact = x.rad == 0 && (x.mid == 0 || x.is_infinite()) && value == std::trunc(value);
  return normalized({value, is_exact ? 0 : change + library_error * std::abs(value)});
}

bool is_tiny(const Real& x) { return !x.is_plain() && x.log_upper() < -40; }

// For an odd function that is `slope` times x near zero.
Real odd(double (*f)(double), const Real& x, double slope = 1, double bound = HUGE_VAL) {
  return is_tiny(x) ? x * Real{slope, 2 * unit_roundoff} : monotonic(f, x, -bound, bound);
}

Real wave(double (*f)(double), const Real& operand) {
  if (operand.is_infinite()) return Real::undefined();
  const Real x = flattened(operand);
  if (x.rad >= 1 || std::abs(x.mid) > 0x1p53) return {0, 1};
  const double value = f(x.mid);
  return normalized({value, x.is_zero() ? 0 : x.rad + 4 * unit_roundoff * std::abs(value)});
}

bool is_large(const Real& x, double bound) { return x.is_finite() && x.is_positive() && x.to_double() > bound; }

bool is_gamma_pole(const Real& x) { return !x.is_positive() && x.whole().has_value(); }

// A bound on |ψ| near a positive x.
double digamma_bound(double x) { return x < 1 ? 1 / x + 1 : std::ilogb(x) * 0.7 + 0.7; }

Real gamma(const Real& x);

Real log_gamma(const Real& x) {
  if (x.mid == HUGE_VAL) return x;
  if (!x.is_positive() || is_tiny(x)) return log(gamma(x));
  if (!x.is_plain() || x.rad > 1e-3 * x.mid) return is_large(x, 1e17) ? x * (log(x) - Real{1, 1e-15}) : Real::lost();
  const double value = math::log_gamma(x.mid);
  if (value == 0 && x.rad == 0) return {};
  return normalized({value, 1.01 * digamma_bound(x.mid) * x.rad + 8 * unit_roundoff * (std::abs(value) + 1)});
}

Real gamma(const Real& x) {
  if (x.is_infinite()) return x.mid > 0 ? x : Real::undefined();
  if (is_gamma_pole(x)) return {HUGE_VAL};
  if (is_tiny(x)) return Real{1, unit_roundoff} / x;
  if (x.is_negative()) {
    const Real pi{std::numbers::pi, 2 * unit_roundoff};
    return pi / (wave(std::sin, pi * x) * gamma(Real{1} - x));
  }
  if (x.may_be_zero()) return Real::lost();
  if (!x.is_plain() || x.mid > 170 || x.rad > 1e-6 * x.mid) return exp(log_gamma(x));
  if (x.rad == 0 && x.mid <= 23 && x.whole()) {
    double factorial = 1;
    for (int k = 2; k < x.mid; ++k) factorial *= k;
    return {factorial};
  }
  const double value = std::tgamma(x.mid);
  return normalized({value, value * (1.01 * digamma_bound(x.mid) * x.rad + library_error)});
}

Real erfc(const Real& x) {
  if (!is_large(x, 25)) return monotonic(std::erfc, x);
  // The asymptotic series; from 25 on, its ninth term is below rounding.
  const Real square = x * x;
  Real series{1, unit_roundoff};
  for (int k = 8; k >= 1; --k) series = Real{1} - Real{k - 0.5} / square * series;
  return exp(-square) * series / x * Real{std::numbers::inv_sqrtpi, unit_roundoff};
}

Real polygamma(const Real& order, const Real& x) {
  if (x.is_infinite()) return x.mid < 0 ? Real::undefined() : order.is_zero() ? x : Real{};
  if (!order.is_zero() || !x.is_positive()) return borrow(Code::polygamma, order, x);
  if (is_tiny(x)) return Real{-1, unit_roundoff} / x;
  if (is_large(x, 1e17)) return log(x) + Real{0, unit_roundoff};
  return monotonic(math::digamma, x, 0) + Real{0, library_error};
}

// The asymptotic series. For x > 4|a| + 60 each term is under half the last, and the 32nd is below rounding.
Real far_upper_gamma(const Real& a, const Real& x) {
  Real series{1, 2};
  for (int k = is_large(x, 1e17 * (std::abs(a.to_double()) + 1)) ? 1 : 32; k >= 1; --k) {
    series = Real{1} + (a - Real{static_cast<double>(k)}) / x * series;
  }
  return pow(x, a - Real{1}) * exp(-x) * series;
}

Real incomplete_gamma(Code code, const Real& a, const Real& x) {
  const bool is_lower = code == Code::lower_gamma;
  if (a.is_infinite() || x.is_negative()) return Real::undefined();
  if (x.is_infinite()) return !is_lower ? Real{} : a.is_positive() ? gamma(a) : Real::undefined();
  if (is_large(x, 4 * std::abs(a.to_double()) + 60) && (!is_lower || a.is_positive())) {
    return is_lower ? gamma(a) - far_upper_gamma(a, x) : far_upper_gamma(a, x);
  }
  if (!a.is_positive() || !a.is_plain() || !x.is_positive()) return borrow(code, a, x);
  if (x.log_upper() < -40) {
    const Real lower = pow(x, a) / a * Real{1, unit_roundoff};
    return is_lower ? lower : gamma(a) - lower;
  }
  const double share = x.is_plain() ? (is_lower ? math::gamma_p : math::gamma_q)(a.mid, x.mid) : 0;
  // The logarithm of the share changes by no more than these for a relative change in x or a.
  const double by_x = a.mid + x.mid + 1;
  const double by_a = a.mid * (std::abs(std::log(x.mid)) + digamma_bound(a.mid)) + 1;
  const double error = by_x * x.relative_error() + by_a * a.relative_error() + incomplete_error * (1 - std::log(share));
  if (!(share > 1e-290) || error > 1e-6) return borrow(code, a, x);
  return normalized({share, share * error}) * gamma(a);
}

Real floor(const Real& x) {
  if (const std::optional<double> n = x.whole()) return {*n};
  if (is_tiny(x)) return {x.mid < 0 ? -1.0 : 0.0};
  if (!x.is_plain() || x.is_infinite()) return x + Real{0, 1};
  return {std::floor(x.mid), x.rad > 1e-6 ? x.rad + 1 : 0};
}

Real inverse_hyperbolic(Code code, const Real& x) {
  if (is_large(abs(x), 1e17) && (code == Code::asinh || x.mid > 0)) {
    const Real size = log(abs(x) * Real{2, 2 * unit_roundoff});
    return x.mid < 0 ? -size : size;
  }
  return code == Code::asinh ? odd(std::asinh, x) : monotonic(std::acosh, x, 1);
}

// The continued fraction of DLMF 8.17.22, which converges fast for x below the mean.
Real beta_below_mean(const Real& x, const Real& a, const Real& b) {
  constexpr int most_terms = 400;
  const double z = x.to_double();
  double above = 1;
  double below = 0;
  double fraction = 1;
  for (int n = 1; n <= most_terms; ++n) {
    const double m = std::floor(n / 2.0);
    const double top = n % 2 == 0 ? m * (b.mid - m) : -(a.mid + m) * (a.mid + b.mid + m);
    const double d = top * z / ((a.mid + n - 1) * (a.mid + n));
    above = 1 + d / above;
    below = 1 / (1 + d * below);
    fraction /= above * below;
    if (n % 2 == 0 || std::abs(above * below - 1) > 2 * unit_roundoff) continue;
    const double moves = flattened(x).rad + z * (a.relative_error() + b.relative_error() + 4 * unit_roundoff);
    const double error = moves * (a.mid + b.mid + 1) * (fraction + 1 / (1 - z)) + 8 * n * unit_roundoff;
    return pow(x, a) * pow(Real{1} - x, b) * gamma(a + b) / (a * gamma(a) * gamma(b)) *
           Real{fraction, fraction * error};
  }
  return Real::lost();
}

Real regularized_beta(const Real& x, const Real& a, const Real& b) {
  const Real rest = Real{1} - x;
  const auto is_ordinary = [](const Real& p) {
    return p.is_positive() && p.is_plain() && p.mid < 1e4 && p.rad < 1e-6 * p.mid;
  };
  if (!x.is_finite() || x.is_negative() || rest.is_negative() || !is_ordinary(a) || !is_ordinary(b)) {
    return borrow(Code::regularized_beta, x, a, b);
  }
  const bool is_low = x.to_double() < (a.mid + 1) / (a.mid + b.mid + 2);
  return is_low ? beta_below_mean(x, a, b) : Real{1} - beta_below_mean(rest, b, a);
}

// Far out, the first term of the asymptotic series has every digit.
Real far_bessel(Code code, const Real& x) {
  const Real pi{std::numbers::pi, 8 * unit_roundoff};
  return code == Code::bessel_i ? exp(x) / sqrt(Real{2} * pi * x) : exp(-x) * sqrt(pi / (Real{2} * x));
}

Real rare_function(Code code, const Real& a, const Real& b, const Real& c) {
  if (code == Code::zeta && a.mid == HUGE_VAL) return {1};
  if (a.is_finite() && b.mid == HUGE_VAL) return code == Code::bessel_i ? b : Real{};
  if (is_large(b, 1e17 * (1 + a.to_double() * a.to_double()))) return far_bessel(code, b);
  return borrow(code, a, b, c);
}

// Operands are neither undefined nor lost.
Real function(Code code, const Real& a, const Real& b, const Real& c) {
  switch (code) {
    case Code::sin: return is_tiny(a) ? odd(std::sin, a) : wave(std::sin, a);
    case Code::cos: return wave(std::cos, a);
    case Code::asin: return odd(std::asin, a, 1, 1);
    case Code::acos: return monotonic(std::acos, a, -1, 1);
    case Code::atan: return odd(std::atan, a);
    case Code::sinh: return is_large(abs(a), 20) ? (exp(a) - exp(-a)) * Real{0.5} : odd(std::sinh, a);
    case Code::cosh: return (exp(a) + exp(-a)) * Real{0.5};
    case Code::tanh: return odd(std::tanh, a);
    case Code::asinh:
    case Code::acosh: return inverse_hyperbolic(code, a);
    case Code::atanh: return odd(std::atanh, a, 1, 1);
    case Code::gamma: return gamma(a);
    case Code::log_gamma: return log_gamma(a);
    case Code::erf: return odd(std::erf, a, 2 * std::numbers::inv_sqrtpi);
    case Code::erfc: return erfc(a);
    case Code::normal_quantile: return is_tiny(a) ? borrow(code, a) : monotonic(math::normal_quantile, a, 0, 1);
    case Code::polygamma: return polygamma(a, b);
    case Code::lower_gamma:
    case Code::upper_gamma: return incomplete_gamma(code, a, b);
    case Code::regularized_beta: return regularized_beta(a, b, c);
    case Code::floor: return floor(a);
    case Code::is_positive: return truth(a.is_positive());
    case Code::is_zero: return truth(a.may_be_zero());
    case Code::is_whole: return a.is_finite() && !(a.error() < 1e-6) ? Real::lost() : truth(a.whole() || a.scale > 0);
    default: return rare_function(code, a, b, c);
  }
}

}  // namespace

Real apply(Code code, const Real& a, const Real& b, const Real& c) {
  switch (code) {
    case Code::copy: return a;
    case Code::negate: return -a;
    case Code::add: return a + b;
    case Code::subtract: return a - b;
    case Code::multiply: return a * b;
    case Code::weigh: return a.is_zero() || b.is_zero() ? Real{} : a * b;
    case Code::divide: return a / b;
    case Code::power: return pow(a, b);
    case Code::sqrt: return sqrt(a);
    case Code::abs: return abs(a);
    case Code::exp: return exp(a);
    case Code::log: return log(a);
    case Code::select: return !a.is_finite() ? a : a.is_zero() ? c : b;
    default: break;
  }
  if (a.is_undefined() || b.is_undefined() || c.is_undefined()) return Real::undefined();
  if (a.is_lost() || b.is_lost() || c.is_lost()) return Real::lost();
  return function(code, a, b, c);
}

}  // namespace hence::evaluate
