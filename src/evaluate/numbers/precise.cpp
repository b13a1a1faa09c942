#include "evaluate/numbers/precise.hpp"

#include <algorithm>

namespace hence::evaluate {
namespace {

Ball truth(bool holds, const Ball& like) { return Ball(holds ? 1 : 0, 0, like.bits()); }

Ball apply_to_finite(Code code, const Ball& a, const Ball& b, const Ball& c) {
  switch (code) {
    case Code::negate: return -a;
    case Code::add: return a + b;
    case Code::subtract: return a - b;
    case Code::multiply:
    case Code::weigh: return a * b;
    case Code::divide: return a / b;
    case Code::power: return pow(a, b);
    case Code::sqrt: return sqrt(a);
    case Code::abs: return abs(a);
    case Code::exp: return exp(a);
    case Code::log: return log(a);
    case Code::sin: return sin(a);
    case Code::cos: return cos(a);
    case Code::asin: return asin(a);
    case Code::acos: return acos(a);
    case Code::atan: return atan(a);
    case Code::sinh: return sinh(a);
    case Code::cosh: return cosh(a);
    case Code::tanh: return tanh(a);
    case Code::asinh: return asinh(a);
    case Code::acosh: return acosh(a);
    case Code::atanh: return atanh(a);
    case Code::gamma: return gamma(a);
    case Code::log_gamma: return log_gamma(a);
    case Code::erf: return erf(a);
    case Code::erfc: return erfc(a);
    case Code::normal_quantile: return normal_quantile(a);
    case Code::polygamma: return polygamma(a, b);
    case Code::zeta: return zeta(a);
    case Code::lower_gamma: return lower_gamma(a, b);
    case Code::upper_gamma: return upper_gamma(a, b);
    case Code::regularized_beta: return regularized_beta(a, b, c);
    case Code::bessel_i: return bessel_i(a, b);
    case Code::bessel_k: return bessel_k(a, b);
    case Code::floor: return floor(a);
    case Code::is_positive: return truth(a.is_positive(), a);
    case Code::is_zero: return truth(a.contains_zero(), a);
    case Code::is_whole: return truth(a.whole().has_value(), a);
    default: return a;
  }
}

}  // namespace

Ball to_ball(const Real& x, int bits) { return Ball(x.value(), x.error(), bits); }

Real to_real(const Ball& x) { return x.is_nan() ? Real::undefined() : Real::from(x.midpoint(), x.radius()); }

Ball apply(Code code, const Ball& a, const Ball& b, const Ball& c) {
  if (code == Code::select) return !a.is_finite() ? a : a.is_zero() ? c : b;
  if (a.is_finite() && b.is_finite() && c.is_finite()) return apply_to_finite(code, a, b, c);
  // Arb has no rules for infinities, and their results are mostly exact, so the rules are written once, for Reals.
  return to_ball(apply(code, to_real(a), to_real(b), to_real(c)), std::max({a.bits(), b.bits(), c.bits()}));
}

}  // namespace hence::evaluate
