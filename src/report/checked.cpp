#include "hence/report/checked.hpp"

#include <fmt/format.h>

namespace hence::report {

Tally& Tally::operator+=(const Tally& other) {
  holds += other.holds;
  refuted += other.refuted;
  undecided += other.undecided;
  given += other.given;
  silenced += other.silenced;
  errors += other.errors;
  return *this;
}

Tally tally(const Checked& checked, Finding::Kind kind) {
  Tally counts;
  for (const Finding& finding : checked.findings) {
    if (finding.kind != kind) continue;
    switch (finding.verdict) {
      case Verdict::holds: ++counts.holds; break;
      case Verdict::refuted: ++counts.refuted; break;
      case Verdict::undecided: ++counts.undecided; break;
      case Verdict::given: ++(finding.silenced ? counts.silenced : counts.given); break;
    }
  }
  for (const Diagnostic& diagnostic : checked.diagnostics) {
    if (diagnostic.severity == Severity::error) ++counts.errors;
  }
  return counts;
}

std::string to_string(const Tally& tally, const std::string& noun) {
  std::string text = fmt::format("{} {}{}", tally.steps(), noun, tally.steps() == 1 ? "" : "s");
  const char* separator = ":";
  const auto add = [&](int count, const char* word) {
    if (count == 0) return;
    text += fmt::format("{} {} {}", separator, count, word);
    separator = ",";
  };
  add(tally.holds, tally.holds == 1 ? "holds" : "hold");
  add(tally.refuted, "refuted");
  add(tally.undecided, "undecided");
  add(tally.given, "given");
  add(tally.silenced, "silenced");
  separator = ";";
  add(tally.errors, tally.errors == 1 ? "error" : "errors");
  return text;
}

}  // namespace hence::report
