// An integral over an interval: cut at the formula's landmarks, and hand each piece to the integrator.
#include "evaluate/calculus/piece.hpp"

namespace hence::evaluate {
namespace {

constexpr int most_hidden_peaks = 12;
constexpr int most_cells = 20'000;

struct Attempt {
  Estimate estimate = Estimate::exact(0);
  std::vector<Piece> pieces;
};

Attempt integrate_between(const Body& body, const std::vector<Real>& cuts) {
  Attempt attempt;
  attempt.pieces.reserve(cuts.size());
  for (std::size_t i = 1; i < cuts.size() && attempt.estimate.status != Status::undefined; ++i) {
    attempt.estimate = attempt.estimate + attempt.pieces.emplace_back(body, cuts[i - 1], cuts[i]).integrate();
  }
  return attempt;
}

Attempt include_hidden_peaks(const Body& body, std::vector<Real>& cuts, Attempt attempt) {
  int cells = most_cells;
  for (int found = 0; attempt.estimate.has_value(); ++found) {
    const std::size_t before = cuts.size();
    for (Piece& piece : attempt.pieces) {
      if (const auto peak = piece.find_hidden_peak(attempt.estimate.magnitude, cells)) insert_place(cuts, *peak);
    }
    if (cuts.size() == before) break;
    if (found == most_hidden_peaks) return {Estimate::undecided("the integrand has too many narrow peaks")};
    attempt = integrate_between(body, cuts);
  }
  return attempt;
}

Estimate repair_cancellation(const std::vector<Piece>& pieces, Estimate estimate) {
  if (estimate.error <= 1e-9 * abs(estimate.value) || estimate.error > 1e-10 * estimate.magnitude) return estimate;
  Ball sum;
  for (const Piece& piece : pieces) {
    const std::optional<Ball> part = piece.integrate_with_balls(estimate.magnitude);
    if (!part) return estimate;
    sum = sum + *part;
  }
  if (abs(sum.midpoint() - estimate.value) <= estimate.error && sum.radius() < estimate.error) {
    estimate.value = sum.midpoint();
    estimate.error = estimate.rounding = sum.radius();
  }
  return estimate;
}

Estimate confirm(const Attempt& first) {
  Estimate second = Estimate::exact(0);
  for (const Piece& piece : first.pieces) second = second + piece.integrate_again();
  if (!second.has_value()) return Estimate::undecided("a second method does not confirm the integral");
  Estimate result = second.error < first.estimate.error ? second : first.estimate;
  const Wide gap = abs(second.value - first.estimate.value);
  if (gap > second.error + first.estimate.error) {
    if (gap > 1e-6 * result.magnitude) return Estimate::undecided("two methods disagree on the integral");
    result.error += 2 * gap;
  }
  return result;
}

// What an uncertain end adds to the error. A pole at the end moves with it, and adds only its share of the width.
Wide end_error(const Body& body, const Real& end, const Real& width, const Estimate& estimate) {
  if (end.rad == 0) return 0;
  const Real height = body.has_binders ? Real{} : body.at(end);
  const Wide share = width.is_finite() ? estimate.magnitude / width.value() : 0;
  return end.error() * (share + (height.is_finite() ? abs(height.value()) : 0));
}

// What is added by jumps whose places are uncertain.
Wide jump_error(const Body& body, const std::vector<Real>& cuts) {
  Wide error = 0;
  for (std::size_t i = 1; i + 1 < cuts.size(); ++i) {
    if (cuts[i].rad == 0) continue;
    for (const Real& neighbour : {cuts[i - 1], cuts[i + 1]}) {
      const Real gap =
          neighbour.is_finite() ? neighbour - cuts[i] : Real{std::copysign(1, neighbour.mid)} * abs(cuts[i]);
      const Real height = body.at((cuts[i] + Real{1e-3} * gap).midpoint());
      if (height.is_finite()) error += 2 * cuts[i].error() * abs(height.value());
    }
  }
  return error;
}

// Between ends that rounding cannot tell apart.
Estimate integrate_sliver(const Body& body, const Real& place, const Real& width) {
  const Real height = body.at(place);
  if (!height.is_finite()) return Estimate::undecided("the ends are too near to each other");
  const Real area = height * width;
  return {.value = area.value(), .error = area.error(), .magnitude = abs((height * place).value())};
}

}  // namespace

Estimate integrate_body(const Body& body, const Real& from, const Real& to) {
  if (to < from) {
    Estimate reversed = integrate_body(body, to, from);
    reversed.value = -reversed.value;
    return reversed;
  }
  const Real width = to - from;
  if (width.is_zero() || width.is_undefined()) return Estimate::exact(0);
  if (width.may_be_zero()) return integrate_sliver(body, from, width);

  std::vector<Real> cuts = find_landmarks(body, from, to);
  if (cuts.empty() && from.is_infinite() && to.is_infinite()) cuts.emplace_back();
  cuts.insert(cuts.begin(), from);
  cuts.push_back(to);
  Attempt attempt = integrate_between(body, cuts);
  const bool confirms = body.tape.mode() == Mode::confirm && body.is_outermost;
  if (confirms) attempt = include_hidden_peaks(body, cuts, std::move(attempt));
  Estimate result = confirms && attempt.estimate.has_value() ? confirm(attempt) : attempt.estimate;
  if (!result.has_value()) return result;
  if (result.rounding > 1e-3 * result.magnitude) return Estimate::undecided("the integrand is lost to rounding");
  result.error += end_error(body, from, width, result) + end_error(body, to, width, result);
  if (body.has_steps()) result.error += jump_error(body, cuts);
  return confirms ? repair_cancellation(attempt.pieces, result) : result;
}

}  // namespace hence::evaluate
