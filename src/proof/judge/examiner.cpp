#include "proof/judge/examiner.hpp"

#include <fmt/core.h>

#include <utility>

#include "proof/judge/explain.hpp"
#include "proof/judge/freedom.hpp"
#include "proof/judge/likeness.hpp"
#include "proof/judge/unsaid.hpp"

namespace hence::proof {
namespace {

constexpr std::size_t readings_in_full = 64;
constexpr std::size_t max_candidate_variables = 6;

// What a `\propto` or a `+ const` may be a function of, where the chain's head does not say.
std::vector<std::string> candidate_variables(const Claim& claim) {
  std::vector<std::string> names;
  for (const Tree& symbol : latex::symbols_of(claim.step.sides[1])) {
    const bool known = std::find(names.begin(), names.end(), symbol->key) != names.end();
    if (!known && !is_one_of(symbol->key, "e \\pi \\Gamma") && latex::mentions(claim.step.sides[0], symbol->key))
      names.push_back(symbol->key);
  }
  std::stable_partition(names.begin(), names.end(),
                        [](const std::string& name) { return is_one_of(name, "x y z t \\theta"); });
  names.resize(std::min(names.size(), max_candidate_variables));
  return names;
}

// A reading that could not be evaluated may be the one in which the step holds.
const Trial* unsettled_reading(const Search& search) {
  const auto found = std::find_if(search.trials.begin(), search.trials.end(),
                                  [](const Trial& t) { return t.outcome() == Outcome::unclear; });
  return found == search.trials.end() ? nullptr : &*found;
}

std::string why_no_failure(const Search& search) {
  if (const Trial* guess = search.guessed())
    return "it holds given " + listed(guess->trace().guesses) + ", which the document does not state";
  const Trial* unsettled = unsettled_reading(search);
  const Probe& probe = (unsettled != nullptr ? *unsettled : search.trials.front()).probe;
  if (probe.outcome == Outcome::diverges) {
    return probe.trace.doubts.empty() ? "a side diverges, unless a function was defined for part of its range"
                                      : probe.trace.gravest_doubt;
  }
  if (probe.outcome != Outcome::undefined) return probe.reason;
  return "no point was found at which both sides are defined" + (probe.reason.empty() ? "" : ": " + probe.reason);
}

// A log likelihood often sheds the terms that are free of its parameter.
bool drops_constant(Sampler& sampler, Claim claim, const Trial& trial) {
  const Tree& head = claim.step.scene->passage.head;
  if (claim.relation != Relation::equal || claim.active.empty() ||
      size_of(claim.step.sides[1]) > size_of(claim.step.sides[0]) + 4 || !head->is(Kind::apply) ||
      !is_one_of(latex::word_of(head->args[0]->text), "\\ell l L LL")) {
    return false;
  }
  claim.relation = Relation::up_to_constant;
  return try_reading(sampler, claim, trial.reading, 4).holds();
}

void name_sides(const Examination& examination, Finding& finding) {
  const Location& earlier = examination.earlier.location;
  const Location& later = examination.later.location;
  const bool one_line = earlier.line == later.line && earlier.cell == later.cell && earlier.file == later.file;
  finding.statement =
      examination.earlier.tree->key + " " + examination.claim.step.sign + " " + examination.later.tree->key;
  finding.left_name = one_line ? "the left side" : name_of(earlier, later);
  finding.right_name = one_line ? "the right side" : name_of(later, later);
}

}  // namespace

Names Examiner::conventions_in_dispute() const {
  Names disputed;
  std::set_intersection(needed_.begin(), needed_.end(), declined_.begin(), declined_.end(),
                        std::inserter(disputed, disputed.end()));
  return disputed;
}

std::string name_of(const Location& place, const Location& from) {
  if (place.file != from.file) return fmt::format("{}:{}", place.file, place.line);
  return place.cell == from.cell ? fmt::format("line {}", place.line)
                                 : fmt::format("cell {}, line {}", place.cell, place.line);
}

Examination Examiner::examine(const std::shared_ptr<Scene>& scene, const Line& earlier, const Line& later,
                              const latex::Link& link, Effort effort) {
  Claim claim = claim_of(*scene, earlier.tree, later.tree, link.sign, {link.cites.begin(), link.cites.end()});
  const bool needs_variable = claim.relation == Relation::proportional || claim.relation == Relation::up_to_constant;
  if (needs_variable && claim.active.empty()) {
    const std::vector<std::string> candidates = candidate_variables(claim);
    const auto fits = [&](const std::string& name) {
      claim.active = {name};
      return search_readings(sampler_, claim, conventions_, few_readings).holds();
    };
    if (std::none_of(candidates.begin(), candidates.end(), fits) && !candidates.empty())
      claim.active = {candidates.front()};
  }
  Search search =
      search_readings(sampler_, claim, conventions_, effort == Effort::full ? readings_in_full : few_readings);
  Examination examination{scene, earlier, later, std::move(claim), std::move(search)};
  if (examination.holds()) doubt_rescue(examination);
  return examination;
}

// An assumption can hide a slip: (X + Y)² and (X - Y)² have one mean if X and Y are independent and centred.
void Examiner::doubt_rescue(Examination& examination) {
  std::vector<Trial>& trials = examination.search.trials;
  const Trace& trace = trials.back().trace();
  const auto is_balanced = [](const Trial& trial) {
    return trial.outcome() == Outcome::differs && trial.trace().one_sided().empty() && trial.trace().guesses.empty();
  };
  const auto balanced = std::find_if(trials.begin(), trials.end(), is_balanced);
  const auto plainer = balanced == trials.end() ? trials.begin() : balanced;
  if (plainer->outcome() != Outcome::differs || examination.claim.is_inequality()) return;
  if (trace.conditions.size() <= plainer->trace().conditions.size() &&
      trace.definitions <= plainer->trace().definitions)
    return;
  const std::optional<Repair> repair = find_plain_repair(sampler_, examination.claim, *plainer);
  if (!repair) return;
  // Nobody conditions on a variable that is taken to be independent of the rest.
  if (!trials.back().reading.contains("independent") || examination.claim.step.conditioned_on.empty()) {
    examination.suspicion = fmt::format(
        "it holds only {}, but would hold outright with {}",
        trace.conditions.empty() ? "because other equations make a term vanish" : "if " + listed(trace.conditions),
        repair->change);
  }
  trials.pop_back();
}

Charge Examiner::charge(const Examination& examination) {
  const Search& search = examination.search;
  const Claim& claim = examination.claim;
  const std::vector<const Trial*> failures = search.failures();
  if (!examination.suspicion.empty()) return {.objection = examination.suspicion};
  if (search.misshapen()) {
    const std::optional<Repair> repair = find_repair(sampler_, claim, search, false);
    return {repair ? repair->trial : nullptr, repair, why_no_failure(search)};
  }
  if (failures.empty() || search.guessed() != nullptr) return {.objection = why_no_failure(search)};
  Charge charge{.objection = objection(sampler_, claim, search, *failures.front())};
  if (claim.step.sign == "\\approx") {
    const Evidence& evidence = failures.front()->probe.evidence;
    return {.objection = fmt::format("no tolerance is stated; at one point the sides are {} and {}",
                                     to_string(evidence.left.value, 6), to_string(evidence.right.value, 6))};
  }
  if (charge.objection.empty() && unsettled_reading(search) != nullptr) charge.objection = why_no_failure(search);
  if (charge.objection.empty() && !search.thorough)
    charge.objection = "the limit on work was reached before every likely reading was tried";
  // f(0) = f(1) is as likely a property of f as a slip.
  const auto& [left, right] = claim.step.sides;
  const bool one_function =
      left->is(Kind::apply) && right->is(Kind::apply) && left->args[0]->key == right->args[0]->key;
  if (one_function && !failures.front()->trace().doubts.empty()) return charge;
  charge.repair = find_repair(sampler_, claim, search, !examination.earlier.confirmed);
  if (charge.objection.empty() && !charge.repair && drops_constant(sampler_, claim, *failures.front())) {
    charge.objection = "it holds up to a constant; if that is meant, write `+ \\text{const}`";
  }
  if (charge.objection.empty() || charge.repair) {
    std::string unsaid = unsaid_condition(sampler_, claim, search, charge.repair.has_value());
    if (!unsaid.empty()) return {.objection = std::move(unsaid)};
  }
  charge.trial = charge.objection.empty() ? failures.front() : charge.repair ? charge.repair->trial : nullptr;
  return charge;
}

Charge Examiner::charge_between_agreeing_lines(const Examination& examination) {
  Charge found = charge(examination);
  const Search& search = examination.search;
  if (found || unsettled_reading(search) != nullptr || examination.claim.step.sign == "\\approx") return found;
  if (search.misshapen() && search.trials.front().trace().doubts.empty()) found.trial = &search.trials.front();
  for (const Trial* trial : search.failures()) {
    const Trace& trace = trial->trace();
    if (trace.gravest > Doubt::open || trace.far_fetched || trial->partly) continue;
    // A line that is quite unlike the one before may rest on a relation that the document does not state.
    const Loose loose = loose_leaves(sampler_, examination.claim, *trial);
    const bool alike = likeness(examination.earlier.tree, examination.later.tree) >= 0.5;
    if (!loose.later.empty() || (!alike && (!loose.earlier.empty() || trace.definitions > 0 || !trace.doubts.empty())))
      continue;
    if (!holds_in_a_region(sampler_, examination.claim, *trial)) found.trial = trial;
    break;
  }
  return found;
}

void Examiner::record_success(const Examination& examination, Finding& finding) {
  const Trial& trial = examination.search.trials.back();
  name_sides(examination, finding);
  finding.verdict = Verdict::holds;
  finding.message.clear();
  finding.reading = reading_of(examination.claim, trial.trace());
  explain_success(examination.claim, trial, finding);
  needed_.insert(trial.trace().conventions.begin(), trial.trace().conventions.end());
  for (const Offer& offer : trial.trace().offers) {
    if (offer.kind == Offer::Kind::convention) declined_.insert(offer.name);
  }
}

void Examiner::record_failure(const Examination& examination, const Charge& charge, Finding& finding) {
  const std::vector<const Trial*> failures = examination.search.failures();
  const Trial& trial = charge             ? *charge.trial
                       : failures.empty() ? examination.search.trials.front()
                                          : *failures.front();
  name_sides(examination, finding);
  finding.verdict = Verdict::undecided;
  finding.message = charge.objection;
  finding.reading = reading_of(examination.claim, trial.trace());
  finding.evidence.clear();
  if (trial.fails()) finding.evidence = {evidence_of(trial.probe)};
  if (!finding.evidence.empty()) finding.evidence.front().verdict = Verdict::undecided;
  if (!charge) return;
  sampler_.start_step();
  finding.notes.clear();
  const bool adjacent = examination.earlier.location.line + 1 == examination.later.location.line;
  if (trial.probe.misshapen) {
    finding.message = trial.probe.reason;
  } else if (!explain_failure(sampler_, examination.claim, trial, adjacent, finding)) {
    finding.message = "the sides seem to differ, but a second method does not confirm it";
    return;
  }
  finding.verdict = Verdict::refuted;
  if (!trial.trace().doubts.empty() && !trial.probe.misshapen)
    finding.notes.push_back("the values are for one example, since " + *trial.trace().doubts.begin());
  // A factor that is named says more than one of the ways to take it out.
  const bool named =
      finding.message.find(" times ") != std::string::npos || finding.message.find(" sign ") != std::string::npos;
  if (charge.repair && !named) finding.notes.push_back("it would hold with " + charge.repair->change);
}

}  // namespace hence::proof
