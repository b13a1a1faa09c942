// Equations that are no identities, but follow from the one before.
#include "proof/judge/chains.hpp"
#include "proof/judge/likeness.hpp"
#include "proof/judge/solving.hpp"

namespace hence::proof {
namespace {

// The two share their symbols, but for those that have cancelled.
bool may_follow(const Step& earlier, const Step& later) {
  const Names before = letters_of(earlier.sides[0], earlier.sides[1]);
  const Names after = letters_of(later.sides[0], later.sides[1]);
  const auto is_new = [&](const std::string& letter) { return !before.contains(letter); };
  return !after.empty() &&
         4 * static_cast<std::size_t>(std::count_if(after.begin(), after.end(), is_new)) <= after.size();
}

void record(const Consequence& consequence, const Finding& premise, Finding& finding) {
  const bool follows = consequence.outcome == Outcome::agrees;
  const std::string from = name_of(premise.location, finding.location);
  finding.verdict = follows ? Verdict::holds : Verdict::refuted;
  finding.message = follows ? "" : "this equation does not follow from " + from;
  if (follows) finding.notes = {"it follows from " + from};
  finding.left_name = "the left side";
  finding.right_name = "the right side";
  finding.reading = {"an equation being solved, tested where `" + consequence.unknown + "` solves " + from};
  finding.evidence = consequence.evidence;
}

}  // namespace

bool Chains::judge_as_row(const Passage& passage, Finding& finding) {
  if (rows_.empty() || !passage.displayed() || passage.links[0].sign != "=") return false;
  const Step step(*scene_, passage.sides[0].tree, passage.sides[1].tree);
  const auto test = [&](const Step& earlier, const Step& later) {
    if (!may_follow(earlier, later)) return Consequence{};
    // One scene gives both rows the same shapes.
    const Step premise(*later.scene, earlier.sides[0], earlier.sides[1]);
    return follows(examiner_.sampler(), premise, later, examiner_.conventions(), earlier.scene->passage.position);
  };
  // An equation to be solved is assumed, not claimed.
  const auto assume = [](const Row& row) {
    const bool claimed =
        row.finding->verdict == Verdict::holds || has_calculus(row.step.sides[0]) || has_calculus(row.step.sides[1]);
    if (!row.accused && (!claimed || row.finding->verdict == Verdict::undecided)) {
      give(*row.finding);
    }
  };
  Row& previous = rows_.back();
  const Consequence consequence = test(previous.step, step);
  if (consequence.outcome == Outcome::agrees) {
    record(consequence, *previous.finding, finding);
    assume(previous);
    return row_derived_ = true;
  }
  const Passage& before = previous.scene->passage;
  if (rows_.size() > 1 && !previous.derived && before.span == passage.span) {
    const Row& first = rows_.front();
    const Consequence across = test(first.step, step);
    const Consequence lapse = across.outcome == Outcome::agrees ? test(first.step, previous.step) : Consequence{};
    if (lapse.outcome == Outcome::differs && lapse.same_symbols && previous.finding->verdict != Verdict::holds) {
      record(lapse, *first.finding, *previous.finding);
      previous.finding->notes = {name_of(finding.location, previous.finding->location) + " follows from " +
                                 name_of(first.finding->location, previous.finding->location) + " again"};
      record(across, *first.finding, finding);
      assume(first);
      return row_derived_ = true;
    }
  }
  // Rows without an arrow may be a system of equations, unless they have been steps so far.
  const Names letters = letters_of(step.sides[0], step.sides[1]);
  const bool solution = isolates(step) && !isolates(previous.step) && passage.joint != latex::Joint::beside &&
                        (previous.derived || previous.step.sides[0]->key == "0" || previous.step.sides[1]->key == "0" ||
                         letters.size() == 1) &&
                        (before.span == passage.span || before.horizon + 2 >= passage.position);
  const bool implied = solution || passage.joint == latex::Joint::implies ||
                       (previous.derived && before.span == passage.span && passage.joint == latex::Joint::row);
  const bool self_contained =
      letters.size() > 1 || letters == letters_of(previous.step.sides[0], previous.step.sides[1]);
  if (!implied || !self_contained || consequence.outcome != Outcome::differs || !consequence.same_symbols) return false;
  record(consequence, *previous.finding, finding);
  assume(previous);
  return row_accused_ = true;
}

void Chains::remember_row(const Passage& passage, Finding& finding) {
  if (!passage.displayed() ||
      (passage.joint == latex::Joint::beside && passage.sides[0].tree && is_name(passage.sides[0].tree)))
    return;
  const std::size_t last = passage.links.size();
  // An identity says nothing of its symbols, so nothing follows from it by solving.
  if (finding.verdict == Verdict::holds && !row_derived_ && (last == 1 || !passage.head || !is_definable(passage.head)))
    return rows_.clear();
  // A chain that has held so far says that its head is its last line.
  const Tree& left = finding.verdict == Verdict::holds ? passage.head : passage.sides[last - 1].tree;
  if (!left || !passage.sides[last].tree || !is_one_of(passage.links.back().sign, "= \\stackrel{!}{=}"))
    return rows_.clear();
  if (rows_.size() == 2) rows_.pop_front();
  rows_.push_back({scene_, Step(*scene_, left, passage.sides[last].tree), &finding, row_derived_, row_accused_});
}

}  // namespace hence::proof
