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

// Every crest of a wave would pass for a hidden peak, and no bound is known for an inner integral.
bool can_be_searched(const Body& body) { return !body.has_binders && !body.uses({Code::sin, Code::cos}); }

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

// Cutting every piece in two changes every map and every node, so the two answers share only the integrand.
Estimate confirm(const Body& body, std::vector<Real> cuts, Attempt first) {
  if (can_be_searched(body)) first = include_hidden_peaks(body, cuts, std::move(first));
  if (!first.estimate.has_value()) return first.estimate;
  for (const Piece& piece : first.pieces) insert_place(cuts, piece.middle());
  const Estimate second = integrate_between(body, cuts).estimate;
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

}  // namespace

Estimate integrate_body(const Body& body, const Real& from, const Real& to) {
  if (to < from) {
    Estimate reversed = integrate_body(body, to, from);
    reversed.value = -reversed.value;
    return reversed;
  }
  if (!(from < to)) return Estimate::exact(0);
  const Real width = to - from;
  if (width.is_finite() && !std::isnormal(width.to_double()))
    return Estimate::undecided("the interval is out of range");

  std::vector<Real> cuts = find_landmarks(body, from, to);
  if (cuts.empty() && from.is_infinite() && to.is_infinite()) cuts.emplace_back();
  cuts.insert(cuts.begin(), from);
  cuts.push_back(to);
  Attempt attempt = integrate_between(body, cuts);
  Estimate result = body.tape.mode() == Mode::confirm && body.is_outermost && attempt.estimate.has_value()
                        ? confirm(body, cuts, std::move(attempt))
                        : attempt.estimate;
  if (result.has_value()) result.error += end_error(body, from, width, result) + end_error(body, to, width, result);
  return result;
}

}  // namespace hence::evaluate
