#include "proof/judge/chains.hpp"

#include <utility>

#include "proof/context/law_names.hpp"
#include "proof/judge/likeness.hpp"

namespace hence::proof {
namespace {

// How many lines a slip may be carried for before a line that mends it.
constexpr int max_lapse_age = 6;

bool is_law(const Tree& tree) { return tree && law_call(*tree) && !law_call(*tree).at; }

// `i = 1, \ldots, n` and `a, b > 0` are remarks, not steps.
bool is_remark(const Passage& passage) {
  return std::any_of(passage.sides.begin(), passage.sides.end(),
                     [](const latex::Side& side) { return side.tree && side.tree->is(Kind::list, ""); }) ||
         (passage.joint == latex::Joint::beside && is_bound(passage));
}

// A formula within a sentence is mostly a condition or a definition, unless it works something out.
bool works_something_out(const Passage& passage) {
  const auto equates = [](const latex::Link& link) { return link.sign == "="; };
  const auto parsed = [](const latex::Side& side) { return side.tree != nullptr; };
  if (passage.links.empty() || !std::all_of(passage.links.begin(), passage.links.end(), equates) ||
      !std::all_of(passage.sides.begin(), passage.sides.end(), parsed)) {
    return false;
  }
  const auto computes = [](const latex::Side& side) { return !is_name(side.tree) && size_of(side.tree) > 2; };
  return std::count_if(passage.sides.begin(), passage.sides.end(), computes) > 1 || passage.head->is(Kind::integral) ||
         passage.head->key.starts_with("\\Gamma(");
}

}  // namespace

std::vector<Finding> Chains::run() && {
  std::vector<std::pair<std::size_t, std::size_t>> asides;
  for (const Passage& passage : context_.passages) {
    if (passage.declared() || passage.links.empty() || is_remark(passage)) continue;
    if (!passage.displayed() && !works_something_out(passage)) continue;
    const std::size_t first = findings_.size();
    judge(passage);
    if (!passage.displayed()) asides.emplace_back(first, findings_.size());
  }
  for (auto& [head, thread] : threads_) close(thread);

  // Of a formula within a sentence, only a decision is worth reporting.
  std::vector<Finding> findings;
  auto aside = asides.begin();
  for (std::size_t i = 0; i < findings_.size(); ++i) {
    while (aside != asides.end() && aside->second <= i) ++aside;
    const bool decided = findings_[i].verdict == Verdict::holds || findings_[i].verdict == Verdict::refuted;
    if (decided || aside == asides.end() || i < aside->first) findings.push_back(std::move(findings_[i]));
  }
  return findings;
}

void Chains::give(Finding& finding) {
  finding = {.verdict = Verdict::given, .location = finding.location, .statement = finding.statement};
}

Line Chains::line(const Passage& passage, std::size_t side) const {
  return {passage.sides[side].tree, context_.locate(passage, side)};
}

Finding& Chains::add_finding(const Passage& passage, std::size_t link) {
  const auto text = [&](std::size_t side) {
    return passage.sides[side].tree ? passage.sides[side].tree->key : passage.sides[side].source;
  };
  return findings_.emplace_back(
      Finding{.location = context_.locate(passage, link + 1),
              .statement = text(link) + " " + passage.links[link].sign + " " + text(link + 1)});
}

void Chains::judge(const Passage& passage) {
  scene_ = std::make_shared<Scene>(context_, passage);
  Thread aside;
  const bool threaded = passage.head && passage.displayed() && !latex::symbols_of(passage.head).empty() &&
                        is_equality(passage.links[0].sign);
  Thread& thread = threaded || (passage.origin && passage.head) ? threads_[passage.head->key] : aside;
  Finding* last = nullptr;
  bool confirmed = false;
  row_derived_ = row_accused_ = false;
  for (std::size_t i = 0; i < passage.links.size(); ++i) {
    const latex::Link& link = passage.links[i];
    if (!is_testable(link.sign)) continue;
    Finding& finding = *(last = &add_finding(passage, i));
    if (settle_untested(passage, i, finding)) continue;
    if (i == 0 && !passage.origin) {
      judge_opening(thread, passage, finding);
    } else {
      Line earlier = line(passage, i);
      earlier.confirmed = confirmed;
      judge_step(thread, earlier, line(passage, i + 1), link, finding);
    }
    confirmed = finding.verdict == Verdict::holds && is_equality(link.sign);
    if (thread.theorem && thread.theorem->finding != &finding) {
      if (!thread.theorem->start) thread.theorem->start = passage.sides[i + 1].tree;
      thread.theorem->worked = thread.theorem->worked || finding.verdict == Verdict::holds;
    }
  }
  const auto equates = [](const latex::Link& link) { return is_equality(link.sign); };
  const bool exact = passage.sides.back().tree && std::all_of(passage.links.begin(), passage.links.end(), equates);
  thread.last = exact ? line(passage, passage.links.size()) : Line{};
  thread.last.confirmed = confirmed;
  thread.passage = &passage;
  if (!exact) thread.theorem.reset();
  confirm_theorem(thread);
  if (last != nullptr) remember_row(passage, *last);
}

// Definitions, laws and bounds are given, and what cannot be parsed is undecided.
bool Chains::settle_untested(const Passage& passage, std::size_t link, Finding& finding) const {
  const std::string& sign = passage.links[link].sign;
  const latex::Side& left = passage.sides[link];
  const latex::Side& right = passage.sides[link + 1];
  const bool opens = link == 0 && !passage.origin;
  const bool states_law = sign == "\\sim" && !(is_law(left.tree) && is_law(right.tree));
  if (is_one_of(sign, ":= =:") || states_law || is_bound(passage) || (opens && passage.named_case)) {
    finding.verdict = Verdict::given;
    return true;
  }
  if (left.tree && right.tree) return false;
  const latex::Side& unread = right.tree ? left : right;
  finding.message = unread.error;
  if (!unread.source.empty() && (link > 0 || !passage.origin || !right.tree)) {
    const Location stop = context_.document.locate(*passage.span, unread.error_offset);
    finding.message += ", at " + name_of(stop, finding.location) + ", column " + std::to_string(stop.column);
  }
  return true;
}

void Chains::judge_step(Thread& thread, const Line& earlier, const Line& later, const latex::Link& link,
                        Finding& finding) {
  Examination examination = examiner_.examine(scene_, earlier, later, link);
  if (thread.lapse && (++thread.lapse->age > max_lapse_age || is_inequality(link.sign))) thread.lapse.reset();
  if (examination.holds()) return examiner_.record_success(examination, finding);
  if (recovers(thread, later, link, finding)) return;
  const Charge charge = examiner_.charge(examination);
  examiner_.record_failure(examination, charge, finding);
  const Tree& head = scene_->passage.head;
  const bool is_stationary = later.tree->key == "0" && head && latex::likeliest(head)->is(Kind::derivative);
  const auto defines = [&](const Tree& name, const Tree& value) {
    return is_definable(name) && context_.families.introduces(name, value, scene_->passage.position);
  };
  if (finding.verdict == Verdict::undecided && is_equality(link.sign) &&
      (is_stationary || defines(later.tree, earlier.tree) || defines(earlier.tree, later.tree))) {
    give(finding);
  }
  if (finding.verdict == Verdict::refuted) thread.theorem.reset();
  if (!is_inequality(link.sign)) thread.lapse = Lapse{std::move(examination), &finding};
}

// Where a line agrees with the one before a lapse, the lapse is blamed once, and this line holds.
bool Chains::recovers(Thread& thread, const Line& later, const latex::Link& link, Finding& finding) {
  if (!thread.lapse || !thread.lapse->examination.fails()) return false;
  const Examination& lapse = thread.lapse->examination;
  Finding& blamed = *thread.lapse->finding;
  latex::Link across = link;
  across.cites.insert(across.cites.end(), lapse.claim.step.cited.begin(), lapse.claim.step.cited.end());
  if (lapse.claim.relation == Relation::proportional) across.sign = "\\propto";
  const Examination again = examiner_.examine(scene_, lapse.earlier, later, across);
  if (!again.holds()) return false;
  if (blamed.verdict != Verdict::refuted) {
    const Charge charge = examiner_.charge_between_agreeing_lines(lapse);
    const Passage* restated = thread.lapse->restated;
    if (!charge || (restated != nullptr && !is_slip_in_restating(lapse, charge, *restated, lapse.scene->passage)))
      return false;
    examiner_.record_failure(lapse, charge, blamed);
    if (blamed.verdict != Verdict::refuted) return false;
  }
  blamed.notes.push_back(name_of(later.location, blamed.location) + " agrees with " +
                         name_of(lapse.earlier.location, blamed.location) + " again");
  examiner_.record_success(again, finding);
  finding.notes.push_back("it is judged against " + name_of(lapse.earlier.location, later.location));
  thread.lapse.reset();
  return true;
}

}  // namespace hence::proof
