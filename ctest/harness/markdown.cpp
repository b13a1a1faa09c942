#include "harness/markdown.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <sstream>

#include "hence/report/terminal.hpp"

namespace hence::check {
namespace {

using Kind = Finding::Kind;

/// Lines that start so hold measurements only.
constexpr std::string_view remark_mark = "> ";

std::string share(double value) {
  if (value == 0) return "any";
  return value >= 1e-4 ? fmt::format("{:.2g}%", 100 * value) : fmt::format("{:.1e}", value);
}

std::string or_dash(const std::string& text) { return text.empty() ? "–" : text; }

std::string witness_row(const Claim& claim, const std::string& method, Kind kind) {
  int points = 0;
  double tolerance = 0;
  double catches = 0;
  for (const Trial& trial : claim.trials()) {
    if (trial.evidence.method != method || !trial.counts()) continue;
    ++points;
    if (trial.bound != Trial::Bound::method) continue;
    tolerance = trial.evidence.tolerance;
    catches = std::max(catches, trial.catches);
  }
  const Trial& worst = claim.worst(method);
  const Evidence& evidence = worst.evidence;
  std::string allowed = share(tolerance > 0 ? tolerance : evidence.tolerance);
  if (tolerance > 0 && worst.bound != Trial::Bound::method) allowed += " (there " + share(evidence.tolerance) + ")";
  return fmt::format("| {} | {} | {} | {} | {} | {} |{} {} |\n", method, points, or_dash(evidence.point),
                     to_string(evidence.left.value, 13), report::to_string(evidence.right), allowed,
                     kind == Kind::claim ? fmt::format(" {} |", share(catches)) : "",
                     worst.counts() ? to_string(evidence.verdict) : "inapplicable");
}

/// The points where a witness had a tolerance of its own, or none.
std::string limited_points(const Claim& claim) {
  std::string lines;
  for (const Trial& trial : claim.trials()) {
    if (trial.bound == Trial::Bound::method) continue;
    const Evidence& evidence = trial.evidence;
    const std::string outcome =
        trial.counts()
            ? fmt::format("{} sets the tolerance to {}",
                          trial.bound == Trial::Bound::rounding ? "rounding" : "variance", share(evidence.tolerance))
            : "inapplicable, since " + trial.reason;
    lines += fmt::format("{}- At {}, {}: {}.\n", remark_mark, evidence.point, evidence.method, outcome);
  }
  if (lines.empty()) return "";
  return fmt::format("\n{0}<details><summary>Points where a witness is limited</summary>\n>\n{1}>\n{0}</details>\n",
                     remark_mark, lines);
}

std::string section_text(const Section& section, const Record& record, int& pictures) {
  const Finding finding = section.claim.finding();
  std::string text = fmt::format(
      "\n### {}: {}\n\n{} equation ({}).\n\n```math\n{}\n```\n\n", section.title, to_string(finding.verdict),
      finding.kind == Kind::claim ? "Supports" : "A wrong form of", section.equation, finding.statement);
  text += finding.kind == Kind::claim ? "| Witness | Points | Worst point | Closed form | Witness found | Tolerance | "
                                        "Catches | Verdict |\n|---|--:|---|--:|--:|--:|--:|---|\n"
                                      : "| Witness | Points | Closest point | Left side | Witness found | Tolerance | "
                                        "Verdict |\n|---|--:|---|--:|--:|--:|---|\n";
  for (const std::string& method : section.claim.methods()) text += witness_row(section.claim, method, finding.kind);
  text += limited_points(section.claim);
  for (const Plot& plot : section.pictures)
    text += fmt::format("\n![{}]({})\n", plot.title, picture_path(record, ++pictures));
  return text;
}

/// A formula for a table's cell, where a bar would end the cell. GitHub refuses \operatorname.
std::string cell_formula(std::string latex) {
  boost::replace_all(latex, "\\operatorname", "\\mathrm");
  boost::replace_all(latex, "\\|", "\\Vert ");
  boost::replace_all(latex, "|", "\\vert ");
  return "$`" + latex + "`$";
}

std::string cell_text(const std::string& text) {
  std::string escaped;
  for (const char c : text) {
    if (std::string_view("|\\*_<$`").find(c) != std::string_view::npos) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

std::string steps_text(const Record& record) {
  std::string text =
      "\n## Printed steps\n\nEach relation in the document, as `hence check` reads and judges it.\n\n"
      "| Step | Line | Reading | Remark | Verdict |\n|--:|--:|---|---|---|\n";
  int number = 0;
  for (const Finding& step : record.steps) {
    text += fmt::format("| {0} | [{1}]({2}.md?plain=1#L{1}) | {3} | {4} | {5} |\n", ++number, step.location.line,
                        record.name, cell_formula(step.statement), cell_text(step.message), to_string(step.verdict));
  }
  return text;
}

std::string headline(const Record& record) {
  struct Tally {
    std::ptrdiff_t all = 0;
    std::ptrdiff_t good = 0;
  };
  Tally claims;
  Tally controls;
  Tally steps;
  bool refuted = false;
  const auto count = [&](const Finding& finding, Tally& tally, Verdict wanted) {
    ++tally.all;
    tally.good += finding.verdict == wanted ? 1 : 0;
    refuted = refuted || (wanted == Verdict::holds && finding.verdict == Verdict::refuted);
  };
  for (const Section& section : record.sections) {
    const Finding finding = section.claim.finding();
    finding.kind == Kind::claim ? count(finding, claims, Verdict::holds) : count(finding, controls, Verdict::refuted);
  }
  for (const Finding& step : record.steps) {
    if (step.verdict != Verdict::given) count(step, steps, Verdict::holds);
  }
  const bool good = claims.good == claims.all && controls.good == controls.all && steps.good == steps.all;
  return fmt::format(
      "**Verdict: {}.** Claims that hold: {} of {}. Controls refuted: {} of {}. Printed steps that hold: {} of {}.",
      to_string(good      ? Verdict::holds
                : refuted ? Verdict::refuted
                          : Verdict::undecided),
      claims.good, claims.all, controls.good, controls.all, steps.good, steps.all);
}

}  // namespace

std::string picture_path(const Record& record, int number) {
  return fmt::format("pictures/{}-{}.svg", record.name, number);
}

std::string markdown_report(const Record& record) {
  std::string text = fmt::format(
      "# Report: {}\n\n{}\n\n"
      "<!-- hence: ignore-all a generated report, whose controls are wrong on purpose -->\n\n"
      "This is numerical evidence for [the derivation]({}.md) at the points tried, not a formal proof.\n"
      "[The manual](../docs/verdicts.md) explains the witnesses and their tolerances. `./dev verify` writes this "
      "page.\n\n"
      "{}The figures are those of seed {}.\n",
      record.title, headline(record), record.name, remark_mark, record.seed);
  int pictures = 0;
  for (const Kind kind : {Kind::claim, Kind::control}) {
    text += kind == Kind::claim
                ? "\n## Claims\n\n\"Catches\" is the smallest relative error in the closed form that the witness is "
                  "sure to refute,\n"
                  "at every point where it is not limited. Each witness also refuted a perturbed closed form.\n"
                : "\n## Controls\n\nThese are the derivation's pitfalls. Every witness must refute them.\n";
    for (const Section& section : record.sections) {
      if (section.claim.finding().kind == kind) text += section_text(section, record, pictures);
    }
  }
  return text + steps_text(record);
}

std::string claims_and_verdicts(std::string_view report) {
  std::istringstream lines{std::string(report)};
  std::string kept;
  for (std::string line; std::getline(lines, line);) {
    line.erase(line.find_last_not_of(" \r") + 1);
    if (line.empty() || line.starts_with(remark_mark.front())) continue;
    // A row of a table starts with what was judged and ends with the verdict.
    if (line.starts_with("| "))
      line = line.substr(0, line.find('|', 1)) + line.substr(line.rfind('|', line.size() - 2));
    kept += line + '\n';
  }
  return kept;
}

}  // namespace hence::check
