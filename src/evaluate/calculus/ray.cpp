#include "evaluate/calculus/ray.hpp"

#include <numbers>
#include <utility>

namespace hence::evaluate {
namespace {

// In |ln t|. No precision survives cancellation all the way out, but by then most functions are plain powers.
constexpr double power_law_from = 120;
constexpr double reach_of_balls = 208;

bool is_sharper(const Real& a, const Real& b) {
  if (!a.is_finite() || !b.is_finite()) return a.is_finite();
  return a.is_plain() && b.is_plain() ? a.rad < b.rad : a.error() < b.error();
}

}  // namespace

Real Ray::at(const Real& t) {
  const bool rounds_away = t < Real{1e-3} * abs(anchor_);
  return rounds_away ? carry_changes(t) : body_.at(place(t));
}

Real Ray::refine(const Real& t, const Real& value) {
  if (body_.has_binders || value.is_undefined() || value.relative_error() < 1e-12) return value;
  Real best = carry_changes(t);
  if (!best.is_finite() || (value.is_finite() && value.relative_error() < best.relative_error())) best = value;
  // No digit of exp(-10²⁰) is needed, so the error is weighed against the logarithm.
  if (!best.may_be_zero() && best.relative_error() < 1e-9 * std::max(1.0, std::abs(best.log_abs()))) return best;
  const double log_t = t.log_abs();
  if (std::abs(log_t) > power_law_from) {
    const Real continued = continue_power_law(log_t);
    if (is_sharper(continued, best) && (continued - best).may_be_zero()) return continued;
  }
  if (std::abs(log_t) > reach_of_balls) return best;
  const Real exact = to_real(by_balls(t, std::abs(log_t) > 48 ? 1024 : 384));
  return is_sharper(exact, best) ? exact : best;
}

Ball Ray::by_balls(const Real& t, int bits) const {
  return body_.at(body_.precise_place(anchor_, bits) + Ball(direction_ * t.value()));
}

std::optional<Ray::PowerLaw> Ray::find_power_law(double outwards) const {
  // Powers of two are exact, and so is the distance between their logarithms.
  constexpr double step = 32;
  const double last = std::floor(power_law_from / std::numbers::ln2);
  const auto sample = [&](int back) {
    return to_real(by_balls(Real::from(Wide(1, outwards * (last - back * step))), 1024));
  };
  const Real far = sample(0);
  const Real middle = sample(1);
  const Real exponent = log(far / middle) / Real{outwards * step * std::numbers::ln2, 1e-14};
  const Real bend = log(far / middle) - log(middle / sample(2));
  if (!bend.is_finite() || bend.log_upper() > std::log(1e-12)) return {};
  return PowerLaw{Real::from(Wide(1, outwards * last)), far, exponent + Real{0, std::abs(bend.mid)}};
}

Real Ray::continue_power_law(double log_t) {
  auto& [is_sought, law] = power_laws_[log_t > 0 ? 1 : 0];
  if (!std::exchange(is_sought, true)) law = find_power_law(std::copysign(1, log_t));
  return law ? law->value * exp(law->exponent * (Real{log_t} - log(law->t))) : Real::lost();
}

Ray::Split Ray::split_of(Ref ref) const {
  return body_.varies(ref) ? splits_[body_.slot(ref)] : Split{body_.tape.value(ref), {}};
}

void Ray::find_bases() {
  splits_.resize(body_.slots());
  splits_[0].base = anchor_;
  std::vector<Ball> precise;
  for (const Ref ref : body_.schedule) {
    const Node& node = body_.tape[ref];
    body_.tape.spend(cost(node.code));
    Real base = Real::undefined();
    if (!is_binder(node.code))
      base = apply(node.code, split_of(node.a).base, split_of(node.b).base, split_of(node.c).base);
    if (base.may_be_zero() && base.rad > 0 && body_.is_outermost && !body_.has_binders && !is_uncertain()) {
      if (precise.empty()) precise = body_.nodes_at(body_.precise_place(anchor_, Tape::working_bits));
      base = to_real(precise[body_.slot(ref)]);
    }
    // The anchor is there because something vanishes at it, so what rounding leaves of a zero is a zero.
    splits_[body_.slot(ref)].base = base.is_finite() && base.may_be_zero() ? Real{} : base;
  }
}

Real Ray::carry_changes(const Real& t) {
  if (splits_.empty()) find_bases();
  Tape& tape = body_.tape;
  splits_[0].change = Real{direction_} * t;
  tape.value(body_.variables.first) = anchor_ + splits_[0].change;
  for (const Ref ref : body_.schedule) {
    const Node& node = tape[ref];
    const Split a = split_of(node.a);
    const Split b = split_of(node.b);
    auto& [base, change] = splits_[body_.slot(ref)];
    Real value = tape.compute(ref);
    tape.spend(2);
    change = value - base;
    Real carried = Real::undefined();
    if (base.is_finite()) {
      switch (node.code) {
        case Code::copy:
        case Code::negate:
        case Code::add:
        case Code::subtract: carried = apply(node.code, a.change, b.change); break;
        case Code::multiply:
        case Code::weigh: carried = a.change * tape.value(node.b) + a.base * b.change; break;
        case Code::divide: carried = (a.change - base * b.change) / tape.value(node.b); break;
        case Code::exp: carried = base * expm1(a.change); break;
        case Code::log: carried = log1p(a.change / a.base); break;
        case Code::sqrt: carried = a.change / (value + base); break;
        case Code::power:
          if (!body_.varies(node.b) && !base.is_zero()) {
            const Real growth = b.base * log1p(a.change / a.base);
            carried = base * expm1(growth);
            if (const Real scaled = base * exp(growth); is_sharper(scaled, value)) value = scaled;
          }
          break;
        case Code::sin:
        case Code::cos: {
          const Real half = Real{0.5} * a.change;
          const Real slope =
              node.code == Code::sin ? apply(Code::cos, a.base + half) : -apply(Code::sin, a.base + half);
          carried = Real{2} * slope * apply(Code::sin, half);
          break;
        }
        default: break;
      }
    }
    if (!value.is_undefined() && is_sharper(carried, change)) {
      change = carried;
      if (const Real sum = base + change; is_sharper(sum, value)) value = sum;
    }
    tape.value(ref) = value;
  }
  return tape.value(body_.root);
}

}  // namespace hence::evaluate
