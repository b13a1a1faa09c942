// What each relation asks of the values of its sides.
#include "proof/judge/probe.hpp"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "hence/claims/compare.hpp"

namespace hence::proof {
namespace {

using evaluate::Mode;
using evaluate::Result;

constexpr double least_tolerance = 1e-9;
constexpr double greatest_tolerance = 1e-3;

Probe concluded(Probe probe, Outcome outcome, std::string reason = {}) {
  probe.outcome = outcome;
  probe.reason = std::move(reason);
  return probe;
}

// As tight as the error bars allow: integrals in several dimensions have few digits.
Comparison compare_closely(Evidence& evidence) {
  const double error = compare(evidence.left, evidence.right, least_tolerance).error;
  evidence.tolerance = std::clamp(2 * error, least_tolerance, greatest_tolerance);
  return compare(evidence.left, evidence.right, evidence.tolerance);
}

Outcome outcome_of(Evidence& evidence, Relation relation, bool strict, bool rounded, std::string& reason) {
  const Comparison comparison = compare_closely(evidence);
  const Wide gap = evidence.right.value - evidence.left.value;
  const bool apart = abs(gap) > evidence.left.error + evidence.right.error;
  reason = comparison.reason;
  if (relation == Relation::equal) {
    if (rounded && gap.is_finite()) return apart ? Outcome::differs : Outcome::agrees;
    if (comparison.verdict == Verdict::undecided) return Outcome::unclear;
    return comparison.verdict == Verdict::holds ? Outcome::agrees : Outcome::differs;
  }
  if (comparison.verdict == Verdict::holds && !apart) return strict ? Outcome::differs : Outcome::agrees;
  if (apart && (gap.sign() > 0) == (relation == Relation::at_most)) return Outcome::agrees;
  return comparison.verdict == Verdict::refuted ? Outcome::differs : Outcome::unclear;
}

// A 0 or an I takes the other side's size.
void fit_sizes(std::array<Expr, 2>& formulas) {
  for (const std::size_t side : {0, 1}) {
    const std::optional<Shape> other = formulas[1 - side].shape();
    if (!other || other->size() <= 1) continue;
    if (formulas[side] == Expr(0)) formulas[side] = make(Op::zeros, other->rows, other->columns);
    if (formulas[side].shape() == formula::any_square)
      formulas[side] = formulas[side] * make(Op::identity, other->rows);
  }
}

// Why there is nothing to compare, if that is so.
bool lacks_values(Probe& probe, const std::array<Result, 2>& values, Relation relation) {
  for (const Status status : {Status::undefined, Status::undecided, Status::diverges}) {
    for (probe.side = 0; probe.side < 2; ++probe.side) {
      const Result& value = values[probe.side];
      const Estimate& other = values[1 - probe.side].front();
      const bool infinite = value.has_value() && !value.front().value.is_finite();
      if ((infinite ? Status::diverges : value.front().status) != status) continue;
      const bool other_finite = other.has_value() && other.value.is_finite();
      const bool written = probe.formulas[0].op() == Op::infinity || probe.formulas[1].op() == Op::infinity;
      if (status == Status::diverges && (written || relation != Relation::equal) && !value.front().value.is_nan())
        continue;
      const bool misread = value.fault != evaluate::Fault::none && value.fault != evaluate::Fault::too_much_work;
      probe.reason = value.front().reason;
      probe.outcome = status == Status::undecided                  ? (misread ? Outcome::unreadable : Outcome::unclear)
                      : status == Status::diverges && other_finite ? Outcome::diverges
                                                                   : Outcome::undefined;
      return true;
    }
  }
  return false;
}

bool is_density(const Expr& formula) {
  return formula.op() == Op::density ||
         (formula.op() == Op::multiply && (is_density(formula[0]) || is_density(formula[1])));
}

std::string method_of(const std::array<Result, 2>& values, Mode mode) {
  if (values[0].front().evaluations + values[1].front().evaluations > 0) return "quadrature or summation";
  return mode == Mode::confirm ? "balls" : "doubles";
}

// The formulas of `other` in symbols of their own, so that one formula can speak of both points.
std::array<Expr, 2> beside(Sample& sample, const Sample& other) {
  std::map<std::string, Expr> renamed;
  for (const auto& [name, value] : other.draw.point.values) {
    sample.draw.point.values.emplace(name + "'#", value);
    renamed.emplace(name, formula::symbol(name + "'#", value.shape));
  }
  return {substitute(other.formulas[0], renamed), substitute(other.formulas[1], renamed)};
}

// The sides must change alike when the active variables do.
Probe probe_change(Sampler& sampler, const Claim& claim, const Reading& reading, Sample first, Draw moved, Mode mode) {
  moved.redrawn = claim.active;
  const Sample second = sampler.sample(claim.step, reading, moved);
  if (second.state != Sample::State::resolved) return concluded({std::move(first)}, Outcome::undefined);
  const std::array<Expr, 2> later = beside(first, second);
  const bool ratio = claim.relation == Relation::proportional;
  for (const std::size_t side : {0, 1}) {
    first.formulas[side] = ratio ? later[side] / first.formulas[side] : later[side] - first.formulas[side];
  }
  Probe result = compare_sides(sampler, std::move(first), Relation::equal, false, mode);
  result.evidence.method = ratio ? "the ratio between two points" : "the change between two points";
  const Estimate& change = result.evidence.right;
  if (result.outcome == Outcome::agrees && abs(change.value - (ratio ? 1 : 0)) <= change.error + 1e-12) {
    return concluded(std::move(result), Outcome::undefined, "neither side depends on the variable");
  }
  return result;
}

// The difference over the order must stay bounded, or for o(·) vanish, at three points ever nearer the limit.
Probe probe_order(Sampler& sampler, const Claim& claim, const Reading& reading, Sample first, Draw draw) {
  Probe result{std::move(first)};
  if (!claim.variable)
    return concluded(result, Outcome::unreadable,
                     "it is not clear what tends to which limit; declare it, as in `n \\to \\infty`");
  const Tree gap =
      latex::make(Kind::sum, {}, {claim.step.sides[1], latex::make(Kind::negate, {}, {claim.step.sides[0]})});
  const Step scaled(*claim.step.scene, gap, claim.order, "=", claim.step.cited);
  std::vector<double> sizes;
  for (const int bits : {10, 14, 18}) {
    draw.fixed[claim.variable->key] = std::ldexp(1, claim.to_zero ? -bits : bits);
    const Sample sample = sampler.sample(scaled, reading, draw);
    if (sample.state != Sample::State::resolved) return concluded(result, Outcome::undefined, sample.reason);
    const Expr ratio = make(Op::norm, sample.formulas[0]) / make(Op::abs, sample.formulas[1]);
    const Estimate size = sampler.value(ratio, sample.draw.point, Mode::confirm).front();
    if (!size.has_value())
      return concluded(result, size.status == Status::undefined ? Outcome::undefined : Outcome::unclear, size.reason);
    if (size.error > 1e-3 && size.error > size.value / 10)
      return concluded(result, Outcome::unclear, "the difference is lost in rounding");
    sizes.push_back(size.value > size.error ? size.value.to_double() : 0);
    result.draw = sample.draw;
    result.evidence = {.method = "the difference beside its stated order",
                       .left = sampler.value(sample.formulas[1], sample.draw.point).front(),
                       .right = sampler.value(sample.formulas[0], sample.draw.point, Mode::confirm).front()};
  }
  const bool settles = sizes[2] <= (claim.little_o ? 0.6 : 1.15) * sizes[1];
  const double least_growth = claim.little_o ? 0.95 : 3;
  const bool grows = sizes[2] > least_growth * sizes[1] && sizes[1] > least_growth * sizes[0];
  return concluded(result,
                   settles ? Outcome::agrees
                   : grows ? Outcome::differs
                           : Outcome::unclear,
                   settles ? "" : "the difference is larger than its stated order");
}

}  // namespace

Probe compare_sides(Sampler& sampler, Sample sample, Relation relation, bool strict, Mode mode) {
  Probe result{std::move(sample)};
  fit_sizes(result.formulas);
  std::array<Result, 2> values;
  values[0] = sampler.value(result.formulas[0], result.draw.point, mode);
  const bool pointless = values[0].front().status == Status::undefined || values[0].front().status == Status::undecided;
  values[1] = pointless ? values[0] : sampler.value(result.formulas[1], result.draw.point, mode);
  result.evidence = {.method = method_of(values, mode), .left = values[0].front(), .right = values[1].front()};
  if (lacks_values(result, values, relation)) return result;
  // A formula for a density is meant for its support.
  for (const std::size_t side : {0, 1}) {
    const bool vanishes =
        values[side].shape.is_scalar() && values[side].front().value == 0 && values[1 - side].front().value != 0;
    if (vanishes && values[side].front().error == 0 && is_density(result.formulas[side])) {
      result.state = Sample::State::inadmissible;
      return concluded(result, Outcome::undefined, "the point lies outside the law's support");
    }
  }
  const Shape left = values[0].shape;
  const Shape right = values[1].shape;
  // Authors write a vector as a row or a column, as suits the page.
  if (left != right && !(left.is_vector() && right.is_vector() && left.size() == right.size())) {
    result.misshapen = true;
    return concluded(result, Outcome::unreadable,
                     fmt::format("one side is {}, and the other {}", to_string(left), to_string(right)));
  }

  Wide largest;
  for (const Estimate& entry : values[0].entries) largest = std::max(largest, abs(entry.value));
  result.outcome = Outcome::agrees;
  for (std::size_t i = 0; i < values[0].entries.size() && result.outcome != Outcome::differs; ++i) {
    Evidence entry{.method = result.evidence.method, .left = values[0].entries[i], .right = values[1].entries[i]};
    entry.left.magnitude = std::max(entry.left.magnitude, largest);
    std::string reason;
    Outcome outcome = outcome_of(entry, relation, strict, result.trace.rounded, reason);
    // A side that is lost among huge terms would agree with anything.
    const Wide allowed = greatest_tolerance * std::max({largest, abs(entry.right.value), Wide(0.1)});
    if (outcome == Outcome::agrees && relation == Relation::equal && !result.trace.rounded &&
        entry.left.error + entry.right.error > allowed) {
      outcome = Outcome::unclear;
      reason = "a side is lost in rounding";
    }
    if (outcome == Outcome::agrees && i > 0) continue;
    const auto columns = static_cast<std::size_t>(left.columns);
    if (left.size() > 1) entry.point = fmt::format("entry ({}, {})", i / columns + 1, i % columns + 1);
    result.evidence = std::move(entry);
    result.outcome = outcome;
    result.reason = std::move(reason);
  }
  return result;
}

Probe probe(Sampler& sampler, const Claim& claim, const Reading& reading, const Draw& draw, Mode mode) {
  Sample sample = sampler.sample(claim.step, reading, draw);
  sampler.allow_for(sample.trace);
  if (sample.state == Sample::State::unreadable) return {std::move(sample), Outcome::unreadable};
  if (sample.state == Sample::State::inadmissible)
    return concluded({std::move(sample)}, Outcome::undefined, "no point meets the conditions");
  try {
    switch (claim.relation) {
      case Relation::proportional:
      case Relation::up_to_constant: return probe_change(sampler, claim, reading, sample, draw, mode);
      case Relation::up_to_order: return probe_order(sampler, claim, reading, sample, draw);
      default:
        return compare_sides(sampler, std::move(sample), claim.relation, is_one_of(claim.step.sign, "< >"), mode);
    }
  } catch (const formula::ShapeError& error) {
    return concluded({sampler.sample(claim.step, reading, draw)}, Outcome::unreadable, error.what());
  }
}

}  // namespace hence::proof
