// The first relation of a passage: a claim, a definition, an assumption, or the next step of an earlier chain.
#include <utility>

#include "proof/context/operators.hpp"
#include "proof/judge/chains.hpp"
#include "proof/judge/likeness.hpp"
#include "proof/judge/solving.hpp"

namespace hence::proof {
namespace {

// A statement of no more parts than this, such as AB = BA or c = 2a, is as likely assumed as claimed.
constexpr int assumption_size = 8;

// The head has been computed in full, from the very symbols that its supposed value has.
bool is_worked_out(const Examination& examination) {
  const std::vector<const Trial*> failures = examination.search.failures();
  if (failures.empty()) return false;
  const Trace& trace = failures.front()->trace();
  return has_calculus(examination.earlier.tree) && !trace.leaves[1].empty() && trace.one_sided().empty();
}

// A density or distribution function that a stated law has already fixed is not the author's to define.
bool departs_from_law(const Examination& examination) {
  const Node& head = *latex::likeliest(examination.earlier.tree);
  const Operator op = operator_of(head);
  const std::vector<const Trial*> failures = examination.search.failures();
  if ((op != Operator::density && op != Operator::cdf) || failures.empty()) return false;
  // A plain p may be any density, and cases may be meant for whole numbers alone.
  if (head.args[0]->args.empty() || latex::likeliest(examination.later.tree)->is(Kind::cases)) return false;
  const Trace& trace = failures.front()->trace();
  return trace.definitions > 0 && trace.doubts.empty() && trace.one_sided().empty() && !trace.far_fetched &&
         examination.search.guessed() == nullptr;
}

}  // namespace

void Chains::judge_opening(Thread& thread, const Passage& passage, Finding& finding) {
  const Line head = line(passage, 0);
  const Line value = line(passage, 1);
  const latex::Link& link = passage.links[0];
  // The inverse or the logarithm of what has been defined is not.
  const bool derived = (is_inverse(*head.tree) || head.tree->is(Kind::function)) &&
                       !context_.facts.about(*head.tree->args[0], passage, {}).empty();
  const bool definable = is_definable(head.tree) && !derived;
  const bool threaded = thread.last.tree != nullptr;
  if (threaded && thread.last.tree->key == value.tree->key && definable) return give(finding);

  if (threaded && definable && continues_thread(thread, passage, finding)) return;

  Examination own =
      examiner_.examine(scene_, head, value, link, definable ? Examiner::Effort::glance : Examiner::Effort::full);
  const bool restated = own.holds() && own.search.trials.back().trace().restates;
  if (own.holds() && !restated) {
    thread.lapse.reset();
    return examiner_.record_success(own, finding);
  }
  if (threaded && !definable && continues_thread(thread, passage, finding)) return;
  if (restated) {
    const std::array<Expr, 2>& formulas = own.search.trials.back().probe.formulas;
    return formulas[0] == formulas[1] ? give(finding) : examiner_.record_success(own, finding);
  }
  if (judge_as_row(passage, finding)) return;

  // What the head was said to be before is the thread's concern.
  std::erase_if(own.search.trials, [](const Trial& trial) { return trial.trace().restates; });
  Charge charge = definable ? Charge{} : examiner_.charge(own);
  if (charge && (may_be_assumed(own, charge) || (derived && !charge.repair)))
    charge = {.objection = "the sides differ, so this may be an assumption or an equation to be solved"};
  const bool departs = definable && departs_from_law(own);
  if (departs) charge.objection = "it differs from that of the stated law, unless the law has other parameters here";
  examiner_.record_failure(own, charge, finding);
  const bool evaluated = !own.search.failures().empty() || own.search.guessed() != nullptr ||
                         (own.search.trials.front().outcome() == Outcome::unreadable &&
                          own.search.trials.front().probe.reason.find("limit") == std::string::npos);
  const bool solvable = !has_calculus(head.tree) && latex::symbols_of(value.tree).empty() && link.sign == "=";
  const bool defines = solvable || is_name(head.tree) || is_definable(value.tree) ||
                       context_.families.introduces(value.tree, head.tree, passage.position) ||
                       context_.families.introduces(head.tree, value.tree, passage.position) ||
                       value.tree->key == "0" || head.tree->key == "0";
  if (finding.verdict == Verdict::undecided && !departs &&
      (definable || (defines && evaluated && own.suspicion.empty() && !is_worked_out(own))))
    give(finding);
  if (!definable && !is_inequality(link.sign) && !own.search.failures().empty() &&
      own.search.failures().front()->trace().doubts.empty() &&
      (!thread.lapse || thread.lapse->finding != &finding || finding.verdict == Verdict::refuted)) {
    thread.lapse = Lapse{std::move(own), &finding};
  }
  const bool lone = passage.links.size() == 1 && finding.verdict != Verdict::refuted;
  if (lone && (!thread.theorem || !thread.theorem->start || thread.theorem->worked)) {
    if (thread.theorem && !thread.theorem->start && likeness(thread.theorem->line.tree, value.tree) < 0.5) return;
    close(thread);
    thread.theorem = Theorem{value, &passage, &finding};
  }
}

// A repeated left side carries on from the last line that it had.
bool Chains::continues_thread(Thread& thread, const Passage& passage, Finding& finding) {
  const Line value = line(passage, 1);
  const latex::Link& link = passage.links[0];
  const bool alike = likeness(thread.last.tree, value.tree) > 0.3;
  Examination step =
      examiner_.examine(scene_, thread.last, value, link, alike ? Examiner::Effort::full : Examiner::Effort::glance);
  if (step.holds()) {
    if (thread.last.tree->key == value.tree->key) return false;
    examiner_.record_success(step, finding);
    return true;
  }
  if (recovers(thread, value, link, finding)) return true;
  const bool after_theorem =
      thread.theorem && !thread.theorem->start &&
      likeness(thread.last.tree, value.tree) <
          likeness(thread.last.tree, passage.sides.back().tree ? passage.sides.back().tree : value.tree);
  const bool comparable = !after_theorem && (alike || has_calculus(thread.last.tree));
  const Charge charge = comparable ? examiner_.charge(step) : Charge{};
  if (charge && is_slip_in_restating(step, charge, *thread.passage, passage))
    examiner_.record_failure(step, charge, finding);
  if (finding.verdict == Verdict::refuted) thread.theorem.reset();
  thread.lapse = Lapse{std::move(step), &finding, thread.passage};
  return finding.verdict == Verdict::refuted;
}

bool Chains::may_be_assumed(const Examination& examination, const Charge& charge) {
  const auto& [left, right] = examination.claim.step.sides;
  const Trace& trace = charge.trial->trace();
  if (charge.trial->probe.misshapen) return is_name(left);
  if (trace.leaves[0].empty() && trace.leaves[1].empty()) return trace.gravest != Doubt::none;
  const auto stated = [&](const Names& leaves) {
    return std::includes(trace.stated.begin(), trace.stated.end(), leaves.begin(), leaves.end());
  };
  const bool all_stated = stated(trace.leaves[0]) && stated(trace.leaves[1]);
  if (examination.claim.is_inequality()) return !all_stated;
  if (!is_moment(operator_of(*left)) && latex::likeliest(right)->is(Kind::symbol) && !latex::mentions(left, right->key))
    return !all_stated;
  if (has_calculus(left) || has_calculus(right) || is_name(left)) return !trace.doubts.empty() && !charge.repair;
  if (size_of(left) + size_of(right) <= assumption_size && !all_stated) return true;
  return !charge.repair && has_ordinary_root(examiner_.sampler(), examination.claim.step, charge.trial->reading);
}

// A symbol may be defined anew, or a function for another case. So two values of one left side must look alike, and
// nothing may have been assumed between them.
bool Chains::is_slip_in_restating(const Examination& examination, const Charge& charge, const Passage& earlier,
                                  const Passage& later) const {
  const auto& [before, after] = examination.claim.step.sides;
  const Trace& trace = charge.trial->trace();
  const bool plain = trace.one_sided().empty() && trace.definitions == 0 && trace.doubts.empty();
  if (!plain && !charge.repair) return false;
  for (const Tree& side : {earlier.head, before, after}) {
    for (const Tree& symbol : latex::symbols_of(side)) {
      const Domain domain = context_.conditions.of(*symbol, later);
      for (const Condition::Kind kind : {Condition::Kind::above, Condition::Kind::below}) {
        const Condition* bound = domain.get(kind);
        const Condition* former = context_.conditions.of(*symbol, earlier).get(kind);
        if (bound != nullptr && bound->position > earlier.horizon &&
            (former == nullptr || former->first->key != bound->first->key))
          return false;
      }
    }
  }
  if (earlier.span == later.span && later.joint == latex::Joint::beside) return false;
  const bool integrates = latex::any_node(before, [](const Node& node) { return node.is(Kind::integral); });
  if (integrates && !has_calculus(after) && plain && earlier.links.size() == 1 &&
      !latex::likeliest(later.head)->is(Kind::apply))
    return true;
  if (std::min(size_of(before), size_of(after)) <= assumption_size && earlier.links.size() + later.links.size() == 2)
    return false;
  if (latex::symbols_of(before).empty() && latex::symbols_of(after).empty()) return false;
  return charge.repair || (letters_of(before, before) == letters_of(after, after) && likeness(before, after) >= 0.7);
}

void Chains::confirm_theorem(Thread& thread) {
  if (!thread.theorem || !thread.theorem->worked || !thread.last.tree) return;
  const Theorem& theorem = *thread.theorem;
  // A statement that the proof starts from is a definition.
  if (likeness(theorem.line.tree, theorem.start) > likeness(theorem.line.tree, thread.last.tree)) return;
  const Examination examination =
      examiner_.examine(scene_, thread.last, theorem.line, {.sign = "="}, Examiner::Effort::glance);
  if (!examination.holds()) return;
  examiner_.record_success(examination, *theorem.finding);
  theorem.finding->notes = {"its proof ends on " + name_of(thread.last.location, theorem.line.location)};
  thread.theorem.reset();
}

// A theorem that no line of its proof has matched is held against the last.
void Chains::close(Thread& thread) {
  const std::optional<Theorem> theorem = std::exchange(thread.theorem, std::nullopt);
  if (!theorem || !theorem->worked || !thread.last.tree ||
      likeness(theorem->line.tree, theorem->start) > likeness(theorem->line.tree, thread.last.tree)) {
    return;
  }
  const Examination examination =
      examiner_.examine(std::make_shared<Scene>(context_, *thread.passage), thread.last, theorem->line, {.sign = "="});
  if (examination.holds()) return examiner_.record_success(examination, *theorem->finding);
  const Charge charge = examiner_.charge(examination);
  if (charge && is_slip_in_restating(examination, charge, *theorem->passage, *thread.passage)) {
    examiner_.record_failure(examination, charge, *theorem->finding);
    theorem->finding->notes.push_back("its proof ends on " + name_of(thread.last.location, theorem->line.location));
  }
}

}  // namespace hence::proof
