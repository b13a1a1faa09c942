// Limits. Balls can go so near the target that there is little left to extrapolate.
#include <numbers>

#include "evaluate/calculus/solve.hpp"
#include "witness/extrapolation.hpp"

namespace hence::evaluate {
namespace {

// Step j is at a distance of about 2^(-2^j), so an error like a power of the distance is squared at each step.
constexpr int first_step = 2;
constexpr int usual_trusted_step = 7;
// Up to here the precision keeps up with the distance. Further steps serve only where nothing cancels.
constexpr int last_precise_step = 11;

struct Approach {
  const Body& body;
  Ref target;
  double side;
  bool is_whole = false;

  Real at(int step) const {
    const int bits = step > last_precise_step ? 512 : 256 + 4 * (1 << step);
    // Never in step with a period; if whole, odd and even in turn.
    const double offset = is_whole ? step % 2 : std::fmod(0.618 * step, 1);
    const Ball far = Ball(Wide(1, std::ldexp(1, step)), 0, bits) + Ball(offset);
    const Real& goal = body.tape.value(target);
    if (goal.is_infinite()) return to_real(body.at(goal.mid > 0 ? far : -far));
    return to_real(body.at(body.precise_place(goal, bits) + Ball(side) / far));
  }
};

// The most doublings between 1 and a constant of the body. A formula such as x / (x + 10¹⁰⁰) changes its ways that
// late.
double widest_scale(const Body& body) {
  double widest = 1;
  for (const Ref ref : body.schedule) {
    for (const Ref operand : {body.tape[ref].a, body.tape[ref].b}) {
      const Real& value = body.tape.value(operand);
      if (body.varies(operand) || !value.is_finite() || value.may_be_zero()) continue;
      widest = std::max(widest, std::abs(value.log_abs()) / std::numbers::ln2);
    }
  }
  return std::min(widest, 1e9);
}

// Judges the last four values. Gaps that shrink by a steady factor, as for 1/ln x, are summed as a geometric series.
std::optional<Estimate> judge(std::span<const Real> values, bool is_final) {
  if (values.size() < 4) return {};
  const std::span<const Real> v = values.last(4);
  const Wide first = (v[1] - v[0]).value();
  const Wide second = (v[2] - v[1]).value();
  const Wide third = (v[3] - v[2]).value();
  const Wide start = abs(values[0].value()) + abs(values[1].value());
  const Wide last = abs(v[3].value()) + v[3].error();
  if (last <= 1e-6 * abs(v[2].value()) + v[2].error() && last <= 1e-15 * start) {
    return Estimate{.error = std::max(last, 1e-300 * start), .magnitude = start};
  }
  if (abs(third) <= 1e-15 * last && abs(second) <= 1e-6 * last && v[3].relative_error() < 1e-10) {
    return Estimate{.value = v[3].value(), .error = 4 * abs(third) + v[3].error(), .magnitude = last};
  }
  const auto soars = [&](int i) {
    return v[i].mid * v[i - 1].mid > 0 && v[i].log_abs() > 1.5 * v[i - 1].log_abs() + 1;
  };
  if (is_final && v[1].log_abs() > 0 && soars(2) && soars(3))
    return Estimate::diverging("the limit is infinite", v[3].mid * HUGE_VAL);
  if (!is_final || first.sign() != second.sign() || second.sign() != third.sign() || third.sign() == 0) return {};
  if (abs(third) >= 0.999 * abs(second) && abs(second) >= 0.999 * abs(first) && abs(v[3].value()) > 2 * start) {
    return Estimate::diverging("the limit is infinite", third.sign() * HUGE_VAL);
  }
  if (abs(third) > 0.75 * abs(second) || abs(second) > 0.75 * abs(first)) return {};
  const Wide earlier = v[2].value() + second * second / (first - second);
  const Wide later = v[3].value() + third * third / (second - third);
  return Estimate{.value = later, .error = 4 * abs(later - earlier) + 8 * v[3].error(), .magnitude = start};
}

Estimate limit_by_balls(const Approach& approach) {
  const Body& body = approach.body;
  const Real& goal = body.tape.value(approach.target);
  const double scale = widest_scale(body);
  const int trusted_step = std::max(usual_trusted_step, std::ilogb(scale) + 4);
  const bool can_go_far = (goal.is_infinite() || goal.is_zero()) && !body.has_special_functions() && !body.has_steps();
  const int last_step = can_go_far ? 40 + static_cast<int>(std::min(scale, 400.0)) : last_precise_step;

  std::vector<Real> values;
  int step = first_step;
  int undefined = 0;
  for (; step <= last_step && undefined <= last_precise_step - first_step; ++step) {
    const Real value = approach.at(step);
    if (value.is_undefined() && (values.size() < 4 || step < trusted_step)) {
      ++undefined;
      values.clear();
      continue;
    }
    const bool is_vanishing =
        value.is_finite() && !values.empty() && value.log_upper() < values.back().log_upper() - 40;
    if (!value.is_finite() || (value.relative_error() > 1e-3 && !is_vanishing && value.blur == 0)) break;
    values.push_back(value);
    if (const std::optional<Estimate> found = step >= trusted_step ? judge(values, false) : std::nullopt) return *found;
  }
  if (undefined > last_precise_step - first_step && !goal.is_infinite()) {
    return Estimate::undefined("there are no values near the limit");
  }
  const bool went_far_enough = step > trusted_step || trusted_step == usual_trusted_step;
  return (went_far_enough ? judge(values, true) : std::nullopt)
      .value_or(Estimate::undecided("the limit does not settle"));
}

// For a body with integrals or sums, which balls cannot redo. Powers of two serve as ends of sums too.
Estimate limit_by_extrapolation(const Body& body, const Real& target, double side) {
  const int last_level = !target.is_infinite() ? 14 : body.uses({Code::series}) ? 13 : 22;
  std::vector<witness::Term> terms;
  double magnitude = 0;
  double last_n = 0;
  for (int level = 4; level <= last_level; ++level) {
    const double n = std::ldexp(1, level);
    const Real value = body.at(target.is_infinite() ? Real{std::copysign(n, target.mid)} : target + Real{side / n});
    if (!value.is_finite() || !value.is_plain()) {
      if (terms.size() >= 6) break;
      terms.clear();
      continue;
    }
    last_n = n;
    terms.push_back({value.mid, value.rad});
    magnitude = std::max(magnitude, std::abs(value.mid) + value.rad * 1e9);
  }
  std::optional<witness::Term> limit = witness::extrapolate_sequence(terms);
  if (limit && target.is_infinite()) {
    // Powers of two are in step with many periods, so the neighbour of one must be on the same course.
    const double n = last_n / 2 + (body.uses({Code::series}) ? 1 : 0.618);
    const Real neighbour = body.at(Real{std::copysign(n, target.mid)});
    const double gap = neighbour.is_finite() ? std::abs(neighbour.to_double() - limit->value) : HUGE_VAL;
    if (!(gap <= 2 * std::abs(terms[terms.size() - 2].value - limit->value) + 8 * limit->error)) limit.reset();
  }
  if (!limit || limit->error > 1e-4 * magnitude) return Estimate::undecided("the limit does not settle");
  return {.value = limit->value, .error = 2 * limit->error, .magnitude = magnitude};
}

Estimate one_sided(const Body& body, Ref target, double side) {
  const Real goal = body.tape.value(target);
  if (body.has_binders) return limit_by_extrapolation(body, goal, side);
  // A mass function, or a power of a negative number, makes it the limit of a sequence.
  const bool is_whole =
      goal.is_infinite() && (body.uses({Code::is_whole}) || Approach{body, target, side}.at(5).is_undefined());
  return limit_by_balls({body, target, side, is_whole});
}

}  // namespace

Estimate find_limit(const Body& body, Ref target, double side) {
  if (side != 0 || body.tape.value(target).is_infinite()) return one_sided(body, target, side);
  Estimate above = one_sided(body, target, 1);
  Estimate below = one_sided(body, target, -1);
  // As for x ln x at 0, a function may have only one side.
  if (below.status == Status::undefined || above.status == Status::undecided) return above;
  if (above.status == Status::undefined || below.status == Status::undecided) return below;
  const bool agree = above.has_value() && below.has_value()
                         ? abs(above.value - below.value) <= above.error + below.error
                         : above.value == below.value;
  // An author who leaves out the side usually means the one where the variable lives, so this is not a refutation.
  return agree ? above : Estimate::undecided("the limits from above and below differ");
}

}  // namespace hence::evaluate
