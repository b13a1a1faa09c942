#include "evaluate/numbers/range.hpp"

#include <numbers>

namespace hence::evaluate {
namespace {

constexpr Real infinity{HUGE_VAL};

Range hull(const Range& a, const Range& b) { return {std::min(a.low, b.low), std::max(a.high, b.high)}; }
Range negated(const Range& x) { return {-x.high, -x.low}; }
bool is_point(const Range& x) { return x.low.mid == x.high.mid && x.low.scale == x.high.scale; }

Range sizes(const Range& x) {
  return {x.contains_zero() ? Real{} : std::min(abs(x.low), abs(x.high)), x.largest_size()};
}

Range clipped(const Range& x, double from, double to) {
  return {std::clamp(x.low, Real{from}, Real{to}), std::clamp(x.high, Real{from}, Real{to})};
}

Range monotonic(Code code, const Range& x) { return Range::between(apply(code, x.low), apply(code, x.high)); }

Range product(const Range& a, const Range& b) {
  const auto times = [&](const Real& x) {
    return Range::between(apply(Code::weigh, x, b.low), apply(Code::weigh, x, b.high));
  };
  return is_point(a) ? times(a.low) : hull(times(a.low), times(a.high));
}

Range reciprocal(const Range& x) {
  if (x.low.mid < 0 && x.high.mid > 0) return {};
  return Range::between(x.high.mid == 0 ? -infinity : Real{1} / x.high, x.low.mid == 0 ? infinity : Real{1} / x.low);
}

Range power(const Range& base, const Range& exponent) {
  const Real& n = exponent.low;
  if (is_point(exponent) && n.whole()) {
    if (n.mid < 0) return reciprocal(power(base, negated(exponent)));
    const Range x = std::fmod(n.mid, 2) == 0 ? sizes(base) : base;
    return Range::between(pow(x.low, n), pow(x.high, n));
  }
  const Range size = monotonic(Code::exp, product(exponent, monotonic(Code::log, sizes(base))));
  return base.low.mid < 0 && !is_point(exponent) ? hull(size, negated(size)) : size;
}

// The peaks of the wave are at `peak` plus whole turns.
Range wave(Code code, const Range& x, double peak) {
  const double from = (x.low.to_double() - peak) / std::numbers::pi;
  const double to = (x.high.to_double() - peak) / std::numbers::pi;
  if (!(to - from < 2) || std::abs(from) > 1e12) return {{-1}, {1}};
  Range result = monotonic(code, x);
  if (std::ceil(from / 2) <= to / 2) result.high = {1};
  if (std::ceil((from - 1) / 2) <= (to - 1) / 2) result.low = {-1};
  return result;
}

Range gamma_like(Code code, const Range& x) {
  constexpr Real lowest{1.4616321449683623};
  if (x.low.mid < 0) {
    const bool between_poles = x.high.mid < 0 && std::ceil(x.low.to_double()) > x.high.to_double();
    if (!between_poles || code != Code::gamma) return {};
    const Real most = monotonic(code, x).largest_size();
    return {-most, most};
  }
  const Range ends = monotonic(code, x);
  return x.low < lowest && lowest < x.high ? Range{apply(code, lowest).midpoint(), ends.high} : ends;
}

// With the other operands fixed, each of these is monotonic in its argument where that is positive.
Range special(Code code, const Range& a, const Range& b, const Range& c) {
  if (code == Code::regularized_beta) {
    if (!is_point(b) || !is_point(c)) return {{0}, {1}};
    const Range x = clipped(a, 0, 1);
    return Range::between(apply(code, x.low, b.low, c.low), apply(code, x.high, b.low, c.low));
  }
  if (!is_point(a) || b.low.mid < 0 || (code == Code::bessel_i && a.low.mid < 0)) return {};
  return Range::between(apply(code, a.low, b.low), apply(code, a.low, b.high));
}

Range possibly(bool can_fail, bool can_hold) { return {{can_fail ? 0.0 : 1.0}, {can_hold ? 1.0 : 0.0}}; }

}  // namespace

Range Range::between(const Real& a, const Real& b) {
  if (a.is_undefined() || b.is_undefined() || a.is_lost() || b.is_lost()) return {};
  return a < b ? Range{a.midpoint(), b.midpoint()} : Range{b.midpoint(), a.midpoint()};
}

Range apply(Code code, const Range& a, const Range& b, const Range& c) {
  switch (code) {
    case Code::copy: return a;
    case Code::negate: return negated(a);
    case Code::add: return Range::between(a.low + b.low, a.high + b.high);
    case Code::subtract: return Range::between(a.low - b.high, a.high - b.low);
    case Code::multiply:
    case Code::weigh: return product(a, b);
    case Code::divide: return product(a, reciprocal(b));
    case Code::power: return power(a, b);
    case Code::abs: return sizes(a);
    case Code::sqrt:
    case Code::log: return monotonic(code, clipped(a, 0, HUGE_VAL));
    case Code::sin: return wave(code, a, std::numbers::pi / 2);
    case Code::cos: return wave(code, a, 0);
    case Code::cosh: return monotonic(code, sizes(a));
    case Code::asin:
    case Code::acos:
    case Code::atanh: return monotonic(code, clipped(a, -1, 1));
    case Code::acosh: return monotonic(code, clipped(a, 1, HUGE_VAL));
    case Code::normal_quantile: return monotonic(code, clipped(a, 0, 1));
    case Code::gamma:
    case Code::log_gamma: return gamma_like(code, a);
    case Code::zeta: return Real{1} < a.low ? monotonic(code, a) : Range{};
    case Code::polygamma:
    case Code::lower_gamma:
    case Code::upper_gamma:
    case Code::regularized_beta:
    case Code::bessel_i:
    case Code::bessel_k: return special(code, a, b, c);
    case Code::is_positive: return possibly(a.low.mid <= 0, a.high.mid > 0);
    case Code::is_zero: return possibly(a.low.mid != 0 || a.high.mid != 0, a.contains_zero());
    case Code::is_whole: return possibly(true, true);
    case Code::select: return !a.contains_zero() ? b : is_point(a) ? c : hull(b, c);
    default: return is_binder(code) ? Range{} : monotonic(code, a);
  }
}

}  // namespace hence::evaluate
