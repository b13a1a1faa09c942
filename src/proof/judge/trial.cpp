#include "proof/judge/trial.hpp"

#include <fmt/core.h>

#include <optional>
#include <utility>

namespace hence::proof {
namespace {

constexpr int usual_points = 4;
constexpr int points_for_weak_evidence = 24;  // An inequality, or sides that take few values.
constexpr int points_after_a_difference = 8;
constexpr int max_points = 40;
constexpr std::int64_t costly_probe = 1'000'000;
constexpr std::int64_t max_trial_work = 100'000'000;
constexpr std::size_t max_shown = 16;

std::string written(const evaluate::Array& value) {
  if (value.shape.is_scalar()) return fmt::format("{:.6g}", value.entries.front());
  std::string text = "[";
  for (std::size_t i = 0; i < value.entries.size(); ++i) {
    const bool new_row = !value.shape.is_vector() && i % static_cast<std::size_t>(value.shape.columns) == 0;
    text += fmt::format("{}{:.4g}", i == 0 ? "" : new_row ? "; " : ", ", value.entries[i]);
  }
  return text + "]";
}

int points_wanted(const Claim& claim, const Probe& probe, bool costly) {
  if (costly) return claim.is_inequality() ? usual_points : 2;
  if (probe.draw.point.values.empty() && probe.trace.doubts.empty()) return 1;
  return claim.is_inequality() || probe.trace.coarse ? points_for_weak_evidence : usual_points;
}

// Rejected points can leave a count with one value in all that remain, and ln Γ(n/2) is 0 at n = 4.
bool has_fixed_count(const Claim& claim, const std::vector<Probe>& points) {
  ByName<std::set<double>> counts;
  for (const Probe& point : points) {
    for (const auto& [name, value] : point.draw.point.values) {
      if (claim.step.scene->whole.contains(name)) counts[name].insert(value.entries.front());
    }
  }
  return std::any_of(counts.begin(), counts.end(), [](const auto& count) { return count.second.size() == 1; });
}

// Positive values alone would pass √(z²) = z.
void try_other_signs(Sampler& sampler, const Claim& claim, Trial& trial) {
  const std::array<Expr, 2>& formulas = trial.probe.formulas;
  const auto has = [&](Op op) { return contains(formulas[0], op) || contains(formulas[1], op); };
  if (!claim.is_inequality() && !has(Op::sqrt) && !has(Op::abs) && !has(Op::power) && !has(Op::sign)) return;
  for (int number = 0; number < (claim.is_inequality() ? 4 : 1); ++number) {
    const Probe other = probe(sampler, claim, trial.reading, Draw(number, Draw::Style::negative));
    if (other.outcome != Outcome::differs) continue;
    for (const auto& [name, leaf] : other.draw.shown) {
      const auto value = other.draw.point.values.find(name);
      const bool negative = value != other.draw.point.values.end() && value->second.entries.front() < 0;
      if (negative && value->second.shape.is_scalar()) trial.probe.trace.guesses.insert("`" + name + " > 0`");
    }
    return;
  }
}

// A bound with a wrong power, such as Var(X)/t³ for a tail, may fail only far from 1.
void try_other_scales(Sampler& sampler, const Claim& claim, Trial& trial) {
  for (int number = 0; number < points_for_weak_evidence; ++number) {
    if (probe(sampler, claim, trial.reading, Draw(number, Draw::Style::wide)).outcome != Outcome::differs) continue;
    trial.probe.trace.guesses.insert("a limit on the size of its symbols");
    return;
  }
}

}  // namespace

Evidence evidence_of(const Probe& probe) {
  Evidence evidence = probe.evidence;
  std::string point;
  std::size_t count = 0;
  for (const auto& [name, leaf] : probe.draw.shown) {
    const auto value = probe.draw.point.values.find(name);
    if (value == probe.draw.point.values.end() || ++count > max_shown) continue;
    point += fmt::format("{}{} = {}", point.empty() ? "" : ", ", name, written(value->second));
  }
  if (count > max_shown) point += fmt::format(" and {} more", count - max_shown);
  evidence.point = point + (point.empty() || evidence.point.empty() ? "" : ", ") + evidence.point;
  evidence.verdict = probe.outcome == Outcome::agrees                                          ? Verdict::holds
                     : probe.outcome == Outcome::differs || probe.outcome == Outcome::diverges ? Verdict::refuted
                                                                                               : Verdict::undecided;
  return evidence;
}

Trial try_reading(Sampler& sampler, const Claim& claim, const Reading& reading, int patience) {
  const std::int64_t start = sampler.work();
  std::vector<Probe> agreeing;
  std::optional<Probe> differing;
  std::optional<Probe> valueless;
  int differences = 0;
  int unclear = 0;
  int wanted = usual_points;
  bool costly = false;
  for (int number = 0; number < (agreeing.empty() && !differing ? patience : max_points); ++number) {
    const std::int64_t before = sampler.work();
    Probe next = probe(sampler, claim, reading, Draw::nth(number));
    costly = costly || sampler.work() - before > costly_probe;
    const Outcome outcome = next.outcome;
    wanted = points_wanted(claim, next, costly);
    if (outcome == Outcome::agrees) {
      agreeing.push_back(std::move(next));
      sampler.start_step();
    } else if (outcome == Outcome::differs) {
      ++differences;
      if (!differing) differing = std::move(next);
    } else if (!valueless || outcome > valueless->outcome ||
               (outcome == Outcome::diverges && valueless->outcome == Outcome::undefined)) {
      if (!valueless || valueless->outcome != Outcome::diverges || outcome != Outcome::undefined)
        valueless = std::move(next);
    }
    const int seen = static_cast<int>(agreeing.size()) + differences;
    const bool plain_difference = differing && agreeing.empty() && !claim.is_inequality();
    if (valueless && !differing && !costly && outcome != Outcome::unclear && has_fixed_count(claim, agreeing)) continue;
    if (plain_difference || seen >= (differing ? std::min(points_after_a_difference, 2 * wanted) : wanted)) break;
    if (outcome == Outcome::unclear && (++unclear > (seen > 0 ? 4 : 1) || (costly && seen == 0))) break;
    const bool hopeless = outcome == Outcome::diverges && !valueless->trace.doubts.empty();
    if (seen == 0 && (hopeless || (costly && number >= 2))) break;
    if ((outcome == Outcome::unreadable && seen == 0) || wanted == 1 || sampler.work() - start > max_trial_work) break;
  }

  const int agreed = static_cast<int>(agreeing.size());
  const bool enough = agreed >= std::min(wanted, wanted > usual_points ? 6 : 2);
  Trial trial{reading};
  for (const Probe& point : agreeing) trial.evidence.push_back(evidence_of(point));
  trial.where_defined =
      valueless && valueless->outcome <= Outcome::undefined && valueless->state == Sample::State::resolved;
  const std::string why_unclear = valueless && valueless->outcome == Outcome::unclear
                                      ? valueless->reason
                                      : "too few points lie where both sides are defined";
  trial.probe = std::move(differing ? *differing : agreed > 0 ? agreeing.front() : *valueless);
  trial.partly = differing && (claim.is_inequality() ? agreed > 0 : agreed >= differences);
  if (trial.outcome() != Outcome::agrees) return trial;
  if (!enough) {
    trial.probe.outcome = Outcome::unclear;
    trial.probe.reason = why_unclear;
  } else if (!costly) {
    try_other_signs(sampler, claim, trial);
    if (claim.is_inequality() && trial.holds()) try_other_scales(sampler, claim, trial);
  }
  return trial;
}

}  // namespace hence::proof
