#include "report/problems.hpp"

#include "report/wording.hpp"

namespace hence::report {

std::vector<Problem> problems(const Checked& checked, bool strict) {
  std::vector<Problem> all;
  for (const Diagnostic& diagnostic : checked.diagnostics) {
    all.push_back({"input", diagnostic.severity, diagnostic.location, diagnostic.message});
  }
  for (const Finding& finding : checked.findings) {
    const bool is_undecided = finding.verdict == Verdict::undecided;
    const bool fails = finding.verdict == Verdict::refuted || (is_undecided && strict);
    if (!fails && !is_undecided && !finding.silenced) continue;
    all.push_back({verdict_word(finding), fails ? Severity::error : Severity::warning, finding.location,
                   explanation(finding), finding.silenced ? std::optional(finding.message) : std::nullopt});
  }
  for (Problem& problem : all) {
    if (problem.location.cell > 0) problem.message = line_name(problem.location) + ": " + problem.message;
  }
  return all;
}

}  // namespace hence::report
