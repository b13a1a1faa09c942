#include "hence/evaluate/evaluate.hpp"

#include <fmt/format.h>

#include "evaluate/lower/lowering.hpp"

namespace hence::evaluate {
namespace {

// A fast result with a larger relative error is worked out again with balls.
constexpr double good_enough = 1e-12;
// For a confirmation that the working precision leaves unclear.
constexpr int highest_bits = 1536;

// How large each node would be if nothing cancelled: the yardstick for a result near zero.
std::vector<Real> magnitudes(Tape& tape, std::span<const Ref> roots) {
  std::vector<Real> sizes(tape.size());
  for (const Ref ref : tape.reachable(roots, [&](Ref r) { return tape.is_constant(r); })) {
    const Node& node = tape[ref];
    const Real& a = sizes[node.a];
    const Real& b = sizes[node.b];
    const Real own = tape.value(ref).is_finite() ? abs(tape.value(ref)).midpoint() : Real{};
    Real size = own;
    switch (node.code) {
      case Code::copy:
      case Code::negate:
      case Code::abs:
      case Code::add:
      case Code::subtract: size = a + b; break;
      case Code::multiply:
      case Code::weigh: size = a * b; break;
      case Code::divide: size = a / abs(tape.value(node.b)); break;
      case Code::sqrt:
      case Code::power:
        if (tape.value(node.a).may_be_zero()) size = apply(node.code, a, tape.value(node.b));
        break;
      default:
        if (is_binder(node.code)) {
          size = Real::from(tape.binder(ref).outcome.magnitude);
        } else if (tape.value(ref).may_be_zero()) {
          size = a;
        }
    }
    sizes[ref] = size.is_finite() && own < size ? size.midpoint() : own;
  }
  return sizes;
}

void improve_with_balls(Tape& tape, Ref ref) {
  const bool confirms = tape.mode() == Mode::confirm;
  for (const int bits : {Tape::working_bits, highest_bits}) {
    Real& value = tape.value(ref);
    const bool is_first = bits == Tape::working_bits;
    const bool is_good = value.is_undefined() || (!value.is_lost() && value.relative_error() < good_enough);
    if (confirms && is_first ? value.is_undefined() : is_good || !(is_first || confirms)) return;
    const Real better = to_real(tape.precise(ref, bits));
    // Balls may be the wider, as for an operand on the edge of a function's domain; but if the two conflict they win.
    if (better.is_finite() && (value.is_lost() || better.error() < value.error() || !(better - value).may_be_zero())) {
      value = better;
    }
  }
}

Result read_off(Tape& tape, const Tensor& tensor) {
  if (tensor.shape == formula::any_square) throw Refusal(Fault::shape, "nothing gives the identity matrix a size");
  Result result{.shape = tensor.shape};
  result.entries.reserve(tensor.entries.size());
  std::vector<Real> sizes;
  for (const Ref ref : tensor.entries) {
    improve_with_balls(tape, ref);
    const Real value = tape.value(ref);
    Estimate estimate =
        value.is_finite() ? Estimate{.value = value.value(), .error = value.error()} : tape.explain(ref);
    if (value.blur != 0) estimate = Estimate::undecided("the value is too large or too small to give any digit");
    if (!estimate.has_value()) {
      result.entries = {estimate};
      break;
    }
    if (sizes.empty() && (value.may_be_zero() || value.relative_error() > good_enough)) {
      sizes = magnitudes(tape, tensor.refs());
    }
    estimate.magnitude = sizes.empty() ? abs(estimate.value) : sizes[ref].value();
    result.entries.push_back(std::move(estimate));
  }
  return result;
}

Result refused(Fault fault, const char* reason) { return {.entries = {Estimate::undecided(reason)}, .fault = fault}; }

}  // namespace

Result evaluate(const formula::Expr& formula, const Point& point, const Options& options) {
  Tape tape(options);
  Result result;
  try {
    if (formula.depth() > max_depth) {
      throw Refusal(Fault::too_much_work, fmt::format("the formula is more than {} levels deep", max_depth));
    }
    result = read_off(tape, Lowering(tape, point).lower(formula));
  } catch (const Refusal& refusal) {
    result = refused(refusal.fault, refusal.what());
  } catch (const formula::ShapeError& error) {
    result = refused(Fault::shape, error.what());
  }
  result.work = tape.work();
  return result;
}

}  // namespace hence::evaluate
