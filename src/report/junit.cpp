#include <fmt/format.h>

#include <map>

#include "hence/report/formats.hpp"
#include "report/escape.hpp"
#include "report/wording.hpp"

namespace hence::report {
namespace {

class Suite {
 public:
  explicit Suite(std::string_view path) : name_(escape_markup(path)) {}

  /// `outcome` is the element inside the case, if any.
  void add(const Location& location, std::string_view outcome, std::string_view type, const std::string& explanation) {
    ++counts_["tests"];
    ++counts_[outcome];
    cases_ += fmt::format(R"(    <testcase name="{}" classname="{}" time="0")", escape_markup(place(location)), name_);
    if (outcome.empty()) {
      cases_ += "/>\n";
      return;
    }
    cases_ += fmt::format(">\n      <{0} message=\"{1}\"{2}>{3}</{0}>\n    </testcase>\n", outcome,
                          escape_markup(explanation.substr(0, explanation.find('\n'))),
                          outcome == "skipped" ? "" : fmt::format(R"( type="{}")", type), escape_markup(explanation));
  }

  void warn(const Diagnostic& warning) {
    warnings_ += escape_markup(fmt::format("{}: warning: {}\n", place(warning.location), warning.message));
  }

  std::string finish() {
    return fmt::format(R"(  <testsuite name="{}" tests="{}" failures="{}" errors="{}" skipped="{}" time="0">)"
                       "\n{}    <system-err>{}</system-err>\n  </testsuite>\n",
                       name_, counts_["tests"], counts_["failure"], counts_["error"], counts_["skipped"], cases_,
                       warnings_);
  }

 private:
  std::string name_;
  std::string cases_;
  std::string warnings_;
  std::map<std::string_view, int> counts_;
};

std::string_view outcome_of(const Finding& finding, bool strict) {
  if (finding.verdict == Verdict::holds) return "";
  const bool fails = finding.verdict == Verdict::refuted || (finding.verdict == Verdict::undecided && strict);
  return fails ? "failure" : "skipped";
}

}  // namespace

std::string to_junit(std::span<const Checked> documents, bool strict) {
  std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"hence\">\n";
  for (const Checked& checked : documents) {
    Suite suite(checked.document.path);
    for (const Diagnostic& diagnostic : checked.diagnostics) {
      if (diagnostic.severity == Severity::error) {
        suite.add(diagnostic.location, "error", "input", diagnostic.message);
      } else {
        suite.warn(diagnostic);
      }
    }
    for (const Finding& finding : checked.findings) {
      if (finding.verdict == Verdict::given && !finding.silenced) continue;
      suite.add(finding.location, outcome_of(finding, strict), verdict_word(finding), explanation(finding));
    }
    xml += suite.finish();
  }
  // Without the marks that a CI runner would obey in its log.
  return replace_all(replace_all(xml, "#", "&#35;"), "::", "&#58;&#58;") + "</testsuites>\n";
}

}  // namespace hence::report
