// Limits. Balls can go so near the target that there is little left to extrapolate.
#include "evaluate/calculus/solve.hpp"
#include "hence/witness/calculus.hpp"

namespace hence::evaluate {
namespace {

// Step j is at a distance of about 2^(-2^j), so an error like a power of the distance is squared at each step.
constexpr int first_step = 2;
constexpr int first_trusted_step = 7;
constexpr int last_step = 11;

Ball approach(const Body& body, Ref target, double side, int step) {
  Tape& tape = body.tape;
  const int bits = 256 + 4 * (1 << step);
  // Never a whole number, nor in step with a period.
  const Ball far = Ball(Wide(1, 1 << step), 0, bits) + Ball(std::fmod(0.618 * step, 1));
  if (tape.value(target).is_infinite()) return body.at(tape.value(target).mid > 0 ? far : -far);
  const Ball centre = tape.is_constant(target) ? tape.precise(target, bits) : Ball(tape.value(target).value(), 0, bits);
  return body.at(centre + Ball(side) / far);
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
    return Estimate{.error = last, .magnitude = start};
  }
  if (abs(third) <= 1e-15 * last && abs(second) <= 1e-6 * last && v[3].relative_error() < 1e-10) {
    return Estimate{.value = v[3].value(), .error = abs(third) + v[3].error(), .magnitude = last};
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

Estimate limit_by_balls(const Body& body, Ref target, double side) {
  std::vector<Real> values;
  int undefined = 0;
  for (int step = first_step; step <= last_step; ++step) {
    const Real value = to_real(approach(body, target, side, step));
    undefined += value.is_undefined() ? 1 : 0;
    if (value.is_undefined() && values.size() < 4) {
      values.clear();
      continue;
    }
    const bool is_vanishing =
        value.is_finite() && !values.empty() && value.log_upper() < values.back().log_upper() - 40;
    if (!value.is_finite() || (value.relative_error() > 1e-3 && !is_vanishing && value.blur == 0)) break;
    values.push_back(value);
    if (const std::optional<Estimate> found = step >= first_trusted_step ? judge(values, false) : std::nullopt)
      return *found;
  }
  if (undefined > last_step - first_step && !body.tape.value(target).is_infinite()) {
    return Estimate::undefined("there are no values near the limit");
  }
  return judge(values, true).value_or(Estimate::undecided("the limit does not settle"));
}

// For a body with integrals or sums, which balls cannot redo. Powers of two serve as ends of sums too.
Estimate limit_by_extrapolation(const Body& body, const Real& target, double side) {
  Wide noise = 0;
  Estimate estimate = limit_at_zero([&](double h) {
    const Real value = body.at(target.is_infinite() ? Real{std::copysign(1 / h, target.mid)} : target + Real{side * h});
    if (!value.is_finite()) return std::nan("");
    noise = std::max(noise, value.error());
    return value.to_double();
  });
  if (!estimate.has_value()) return Estimate::undecided("the limit does not settle");
  estimate.error += 8 * noise;
  return estimate;
}

Estimate one_sided(const Body& body, Ref target, double side) {
  return body.has_binders ? limit_by_extrapolation(body, body.tape.value(target), side)
                          : limit_by_balls(body, target, side);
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
