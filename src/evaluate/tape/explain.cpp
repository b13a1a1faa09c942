// Traces a missing value back to the operation that lost it.
#include <fmt/format.h>

#include "evaluate/tape/tape.hpp"

namespace hence::evaluate {
namespace {

std::string text(const Real& x) { return to_string(x.may_be_zero() ? 0 : x.value(), 6); }

std::string describe(Code code, const Real& a, const Real& b) {
  if (a.is_infinite() || b.is_infinite()) return "an operation on infinity has no value";
  switch (code) {
    case Code::input: return "a value is not a number, or no case applies";
    case Code::divide: return "division by zero, or a singular matrix";
    case Code::power: return fmt::format("{} has no real power {}", text(a), text(b));
    case Code::sqrt: return fmt::format("{} has no real square root", text(a));
    case Code::log: return fmt::format("{} has no logarithm", text(a));
    case Code::gamma: return fmt::format("Γ has a pole at {}", text(a));
    default: return fmt::format("a function is outside its domain at {}", text(code == Code::polygamma ? b : a));
  }
}

// Whether a lost result is due to a zero where there must be none, as far as balls can tell.
bool needs_nonzero(Code code, const Real& a, const Real& b) {
  return code == Code::divide ? b.may_be_zero() : (code == Code::power || code == Code::log) && a.may_be_zero();
}

// Whether a node runs off the same way as its diverging operand (1) or the other way (-1). NaN if that is not known.
double direction_through(const Node& node, Ref operand, const Real& other) {
  if (!other.is_finite()) return NAN;
  const double factor = other.may_be_zero() ? NAN : std::copysign(1, other.mid);
  switch (node.code) {
    case Code::copy:
    case Code::select:
    case Code::add: return 1;
    case Code::negate: return -1;
    case Code::subtract: return operand == node.a ? 1 : -1;
    case Code::multiply:
    case Code::weigh: return factor;
    case Code::divide: return operand == node.a ? factor : NAN;
    default: return NAN;
  }
}

}  // namespace

Estimate Tape::explain(Ref ref) {
  const Real result = values_[ref];
  // An infinite operand is the cause only of an infinite result: ∞ - ∞ is a fault of the subtraction.
  const auto is_cause = [&](Ref operand) {
    const Real& x = values_[operand];
    return !x.is_finite() && (!x.is_infinite() || values_[ref].is_infinite() || nodes_[operand].code != Code::input);
  };
  double direction = 1;
  while (!is_leaf(nodes_[ref].code) && !is_binder(nodes_[ref].code)) {
    const Node& node = nodes_[ref];
    const bool is_branch = node.code == Code::select && values_[node.a].is_finite();
    const Ref next = is_branch          ? (values_[node.a].is_zero() ? node.c : node.b)
                     : is_cause(node.a) ? node.a
                     : is_cause(node.b) ? node.b
                                        : node.c;
    if (!is_cause(next)) break;
    direction *= direction_through(node, next, values_[next == node.a ? node.b : node.a]);
    ref = next;
  }
  const Node node = nodes_[ref];
  if (is_binder(node.code) && !binder(ref).outcome.has_value()) {
    Estimate outcome = binder(ref).outcome;
    outcome.value *= direction;
    return outcome;
  }
  if (result.is_infinite() && (is_leaf(node.code) || is_binder(node.code))) return Estimate::exact(result.mid);
  if (values_[ref].is_lost()) {
    const bool is_zero = is_constant(ref) && needs_nonzero(node.code, sharpen(node.a), sharpen(node.b));
    if (!is_zero) return Estimate::undecided("a number is too large, or too much of it is lost to rounding");
  }
  return Estimate::undefined(describe(node.code, values_[node.a], values_[node.b]));
}

}  // namespace hence::evaluate
