#include "report/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace hence::report {
namespace {

constexpr int usual_digits = 6;

/// How many digits of `value` are larger than `unit`.
int digits_above(Wide value, Wide unit) {
  const double decades = (value.log_abs() - unit.log_abs()) / std::numbers::ln10;
  return std::isnan(decades) ? all_digits : static_cast<int>(std::clamp<double>(std::ceil(decades), 0, all_digits));
}

/// Enough digits to tell the two sides apart, if they differ.
int digits_to_show(const Evidence& evidence) {
  if (evidence.verdict == Verdict::holds || evidence.left.value == evidence.right.value) return usual_digits;
  if (!evidence.left.has_value() || !evidence.right.has_value()) return usual_digits;
  const int shared = digits_above(evidence.left.value, evidence.left.value - evidence.right.value);
  return std::clamp(shared + 2, usual_digits, all_digits);
}

std::string predicate(const Estimate& estimate, int digits) {
  return (estimate.status == Status::diverges ? "" : "is ") + short_value(estimate, digits);
}

}  // namespace

std::string place(const Location& location) {
  std::string text = location.file;
  if (location.cell > 0) text += fmt::format(":cell {}", location.cell);
  if (location.line > 0) text += fmt::format(":{}", location.line);
  if (location.line > 0 && location.column > 0) text += fmt::format(":{}", location.column);
  return text;
}

std::string line_name(const Location& location) {
  const std::string line = fmt::format("line {}", location.line);
  return location.cell > 0 ? fmt::format("cell {}, {}", location.cell, line) : line;
}

std::string_view verdict_word(const Finding& finding) {
  return finding.silenced ? "silenced" : to_string(finding.verdict);
}

std::string_view to_string(Severity severity) { return severity == Severity::error ? "error" : "warning"; }

std::string_view to_string(Status status) {
  switch (status) {
    case Status::value: return "value";
    case Status::diverges: return "diverges";
    case Status::undefined: return "undefined";
    case Status::undecided: return "undecided";
  }
  return "";
}

std::string left_name(const Finding& finding) {
  return finding.left_name.empty() ? "the left side" : finding.left_name;
}

std::string right_name(const Finding& finding) {
  return finding.right_name.empty() ? "the right side" : finding.right_name;
}

std::string short_value(const Estimate& estimate, int digits) {
  if (!estimate.has_value()) return std::string(to_string(estimate.status));
  return to_string(estimate.value, std::min(digits, digits_above(estimate.value, estimate.error) + 1));
}

std::string error_bar(Wide error) { return to_string(error * 1.051, 2); }

std::string comparison(const Finding& finding, const Evidence& evidence) {
  const int digits = digits_to_show(evidence);
  return fmt::format("{}{} {}, {} {}", evidence.point.empty() ? "" : "at " + evidence.point + ": ", left_name(finding),
                     predicate(evidence.left, digits), right_name(finding), predicate(evidence.right, digits));
}

std::vector<std::string> grounds(const Finding& finding) {
  std::vector<std::string> lines = finding.notes;
  if (finding.verdict == Verdict::refuted && !finding.evidence.empty()) {
    lines.insert(lines.begin(), comparison(finding, finding.evidence.front()));
  }
  return lines;
}

std::string explanation(const Finding& finding) {
  std::string text = finding.message.empty() ? std::string(verdict_word(finding)) : finding.message;
  for (const std::string& line : grounds(finding)) text += '\n' + line;
  return text;
}

}  // namespace hence::report
