#include "hence/document/settle.hpp"

#include <algorithm>
#include <map>
#include <string_view>
#include <tuple>

namespace hence::document {
namespace {

using Key = std::tuple<std::string_view, int, int, int>;
using Steps = std::map<Key, Finding*>;

Key key_of(const Location& at) { return {at.file, at.cell, at.line, at.column}; }

Finding* target_of(const Location& comment, const Steps& steps) {
  const auto next = steps.lower_bound(key_of(comment));
  if (next != steps.begin() && std::prev(next)->first >= Key{comment.file, comment.cell, comment.line, 0}) {
    return std::prev(next)->second;
  }
  return next != steps.end() && next->second->location.file == comment.file ? next->second : nullptr;
}

void add_lost_formulas(const Document& document, std::vector<Finding>& findings) {
  for (const LostFormula& lost : document.lost) {
    const auto later = std::find_if(findings.begin(), findings.end(), [&](const Finding& finding) {
      return finding.location.file == lost.location.file && key_of(finding.location) > key_of(lost.location);
    });
    findings.insert(later, {.verdict = Verdict::undecided, .location = lost.location, .message = lost.reason});
  }
}

}  // namespace

std::vector<Diagnostic> settle(const Document& document, std::vector<Finding>& findings) {
  add_lost_formulas(document, findings);
  std::vector<Diagnostic> warnings;
  if (document.silences.empty()) return warnings;

  Steps steps;
  for (Finding& finding : findings) {
    if (finding.kind == Finding::Kind::step && finding.verdict != Verdict::given) {
      steps.emplace(key_of(finding.location), &finding);
    }
  }
  for (const Silence& silence : document.silences) {
    Finding* step = target_of(silence.location, steps);
    if (step == nullptr || step->verdict == Verdict::holds || step->silenced) {
      warnings.push_back({Severity::warning, silence.location,
                          "this comment silences nothing; put it on the line of a refuted or undecided step, or "
                          "just before that step"});
      continue;
    }
    step->notes.insert(step->notes.begin(), std::string(to_string(step->verdict)) + ": " + step->message);
    step->verdict = Verdict::given;
    step->silenced = true;
    step->message = silence.reason;
  }
  return warnings;
}

}  // namespace hence::document
