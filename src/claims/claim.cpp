#include "hence/claims/claim.hpp"

#include <algorithm>
#include <stdexcept>
#include <tuple>

#include "hence/claims/compare.hpp"

namespace hence {
namespace {

/// Whether a closed form that is off by `share` of the scale is refuted, whichever way it is off.
bool refutes_perturbed(const Evidence& evidence, Wide scale, double share) {
  // Infinity is perturbed to a finite number. An exact zero has no scale, so it moves by `share`.
  const Wide centre = evidence.left.value.is_finite() ? evidence.left.value : 1;
  const Wide step = (scale == 0 ? 1 : scale) * (share / (1 - share));
  const auto refuted = [&](Wide value) {
    return compare({.value = value, .error = evidence.left.error}, evidence.right, evidence.tolerance).verdict ==
           Verdict::refuted;
  };
  return refuted(centre + step) && refuted(centre - step);
}

/// Widens the tolerance where rounding, or the variance at an extreme point, leaves no choice.
void derive_tolerance(Trial& trial, const Method& method) {
  Evidence& evidence = trial.evidence;
  const Comparison first = compare(evidence.left, evidence.right, method.tolerance);
  evidence.tolerance = method.tolerance;
  if (first.error <= method.tolerance) return;

  // A rule stops refining once its own error is near the rounding, so the whole bar is a few roundings.
  const double rounding = ((evidence.left.rounding + evidence.right.rounding) / first.scale).to_double();
  if (first.error <= 4 * rounding) {
    trial.bound = Trial::Bound::rounding;
  } else if (method.sampled && trial.extreme) {
    trial.bound = Trial::Bound::variance;
  } else {
    return;
  }
  evidence.tolerance = first.error;
}

Trial judge(const SweepPoint& point, const Estimate& closed_form, const Method& method, Estimate estimate) {
  Trial trial{.evidence = {.point = point.label,
                           .method = std::string(method.name),
                           .left = closed_form,
                           .right = std::move(estimate)},
              .extreme = point.extreme};
  derive_tolerance(trial, method);
  Evidence& evidence = trial.evidence;
  const Comparison result = compare(evidence.left, evidence.right, evidence.tolerance);
  evidence.verdict = result.verdict;
  trial.difference = result.difference;
  trial.catches = evidence.tolerance + 2 * result.error;
  trial.reason = result.reason;
  if (result.verdict == Verdict::refuted) return trial;

  const bool too_wide = evidence.tolerance > widest_tolerance;
  if (too_wide || (trial.extreme && method.sampled && evidence.right.status == Status::undecided)) {
    trial.bound = Trial::Bound::inapplicable;
    evidence.verdict = Verdict::undecided;
    if (too_wide) trial.reason = "its error bar is over 10%";
  } else if (result.verdict == Verdict::holds &&
             !refutes_perturbed(evidence, result.scale, tolerances_caught * evidence.tolerance)) {
    evidence.verdict = Verdict::undecided;
    trial.reason = "it does not refute a perturbed closed form";
  }
  return trial;
}

}  // namespace

Claim& Claim::at(SweepPoint point, Estimate closed_form) {
  point_ = std::move(point);
  closed_form_ = std::move(closed_form);
  first_trials_.push_back(trials_.size());
  return *this;
}

Claim& Claim::against(const Witnesses& witnesses) {
  if (first_trials_.empty()) throw std::logic_error("a claim needs at() before against()");
  for (const Witness& witness : witnesses) {
    // A rule's error bar is a bound and cheap to tighten; a sampled one costs its inverse square.
    const Request request{.accuracy = witness.method.tolerance * (witness.method.sampled ? 0.99 : 0.5),
                          .extreme = point_.extreme,
                          .seed = parameters_.seed,
                          .stream = parameters_.statement + '|' + point_.label + '|' +
                                    std::to_string(trials_.size() - first_trials_.back())};
    trials_.push_back(judge(point_, closed_form_, witness.method, witness.testify(request)));
    samples_ += witness.samples;
  }
  return *this;
}

Verdict Claim::wanted() const { return parameters_.kind == Finding::Kind::control ? Verdict::refuted : Verdict::holds; }

std::vector<std::string> Claim::methods() const {
  std::vector<std::string> names;
  for (const Trial& trial : trials_) {
    if (std::ranges::find(names, trial.evidence.method) == names.end()) names.push_back(trial.evidence.method);
  }
  return names;
}

std::vector<const Trial*> Claim::failures() const {
  std::vector<const Trial*> failed;
  for (std::size_t point = 0; point < first_trials_.size(); ++point) {
    const auto begin = trials_.begin() + first_trials_[point];
    const auto end = point + 1 < first_trials_.size() ? trials_.begin() + first_trials_[point + 1] : trials_.end();
    // The document is what is on trial, as the library is; it cannot stand in for a witness.
    const bool witnessed = std::any_of(
        begin, end, [](const Trial& trial) { return trial.counts() && trial.evidence.method != method::printed.name; });
    for (auto trial = begin; trial != end; ++trial) {
      if (trial->counts() ? trial->evidence.verdict != wanted() : !witnessed) failed.push_back(&*trial);
    }
  }
  return failed;
}

const Trial& Claim::worst(std::string_view method) const {
  const auto badness = [&](const Trial& trial) {
    const double strain = trial.difference / trial.evidence.tolerance;
    return std::tuple(trial.evidence.method == method, trial.counts(), trial.evidence.verdict != wanted(),
                      trial.evidence.verdict == Verdict::refuted, wanted() == Verdict::holds ? strain : -strain);
  };
  return *std::ranges::max_element(trials_, {}, badness);
}

Verdict Claim::verdict() const {
  const auto failed = failures();
  if (failed.empty()) return trials_.empty() ? Verdict::undecided : wanted();
  const Verdict opposite = wanted() == Verdict::holds ? Verdict::refuted : Verdict::holds;
  const bool decided =
      std::ranges::any_of(failed, [&](const Trial* trial) { return trial->evidence.verdict == opposite; });
  return decided ? opposite : Verdict::undecided;
}

Finding Claim::finding() const {
  Finding finding{.kind = parameters_.kind,
                  .verdict = verdict(),
                  .statement = parameters_.statement,
                  .left_name = "closed form",
                  .right_name = "witness"};
  for (const std::string& name : methods()) finding.evidence.push_back(worst(name).evidence);
  std::stable_partition(finding.evidence.begin(), finding.evidence.end(),
                        [](const Evidence& evidence) { return evidence.verdict == Verdict::refuted; });
  if (const auto failed = failures(); !failed.empty()) finding.message = failed.front()->reason;
  return finding;
}

}  // namespace hence
