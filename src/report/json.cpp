// The JSON formats: our own, and SARIF.

#include <nlohmann/json.hpp>

#include "hence/report/formats.hpp"
#include "report/built_in.hpp"
#include "report/escape.hpp"
#include "report/problems.hpp"
#include "report/wording.hpp"

namespace hence::report {
namespace {

using Json = nlohmann::ordered_json;

/// In ASCII and without "##", so that it is harmless on a terminal and in a CI runner's log too.
std::string line_of(const Json& json) {
  return replace_all(json.dump(-1, ' ', true, Json::error_handler_t::replace), "#", "\\u0023") + '\n';
}

Json json_of(const Location& location) {
  Json json = {{"file", location.file}};
  if (location.cell > 0) json["cell"] = location.cell;
  if (location.line > 0) json["line"] = location.line;
  if (location.column > 0) json["column"] = location.column;
  return json;
}

Json json_of(const Estimate& estimate) {
  if (!estimate.has_value()) {
    const bool is_undefined = estimate.status == Status::undefined;
    return {{"status", is_undefined ? "error" : to_string(estimate.status)},
            {"reason", (is_undefined ? "undefined: " : "") + estimate.reason}};
  }
  // The error covers the change to decimal, which is exact only for short numbers.
  const std::string value = to_string(estimate.value);
  const Wide error = estimate.error + abs(estimate.value) * (value.size() < 17 ? 0 : 0x1p-51);
  return {{"status", "value"}, {"value", value}, {"error", error_bar(error)}};
}

Json json_of(const Finding& finding) {
  Json json = json_of(finding.location);
  json["verdict"] = to_string(finding.verdict);
  if (finding.silenced) json["silenced"] = true;
  json["message"] = finding.message;
  json["statement"] = finding.statement;
  json["notes"] = grounds(finding);
  json["reading"] = finding.reading;
  Json& points = json["evidence"] = Json::array();
  for (const Evidence& evidence : finding.evidence) {
    points.push_back({{"point", evidence.point},
                      {"method", evidence.method},
                      {"left", json_of(evidence.left)},
                      {"right", json_of(evidence.right)},
                      {"verdict", to_string(evidence.verdict)}});
  }
  return json;
}

Json sarif_result(const Problem& problem) {
  const Location& at = problem.location;
  Json physical;
  physical["artifactLocation"]["uri"] = (at.file.starts_with('/') ? "file://" : "") + percent_encode(at.file);
  if (has_file_line(at)) {
    physical["region"] = {{"startLine", at.line}, {"startColumn", std::max(at.column, 1)}};
  }
  // A viewer would make a link of [text](target), and a placeholder of {0}.
  std::string message = printable(problem.message);
  for (const std::string_view mark : {"[", "]"}) message = replace_all(message, mark, '\\' + std::string(mark));
  message = replace_all(replace_all(message, "{", "{{"), "}", "}}");

  Json result = {{"ruleId", problem.rule}, {"level", to_string(problem.level)}};
  result["message"]["text"] = message;
  result["locations"][0]["physicalLocation"] = std::move(physical);
  if (problem.silence) result["suppressions"][0] = {{"kind", "inSource"}, {"justification", *problem.silence}};
  return result;
}

Json sarif_rule(const char* id, const char* description) {
  Json rule = {{"id", id}};
  rule["shortDescription"]["text"] = description;
  return rule;
}

}  // namespace

std::string to_json(std::span<const Checked> documents) {
  Json steps = Json::array();
  Json diagnostics = Json::array();
  Tally total;
  for (const Checked& checked : documents) {
    total += tally(checked);
    for (const Finding& finding : checked.findings) steps.push_back(json_of(finding));
    for (const Diagnostic& diagnostic : checked.diagnostics) {
      Json& json = diagnostics.emplace_back(json_of(diagnostic.location));
      json["severity"] = to_string(diagnostic.severity);
      json["message"] = diagnostic.message;
    }
  }
  Json json = {{"version", 1}};
  json["summary"] = {{"holds", total.holds}, {"refuted", total.refuted},   {"undecided", total.undecided},
                     {"given", total.given}, {"silenced", total.silenced}, {"errors", total.errors}};
  json["diagnostics"] = std::move(diagnostics);
  json["steps"] = std::move(steps);
  return line_of(json);
}

std::string to_sarif(std::span<const Checked> documents, bool strict) {
  Json run;
  run["tool"]["driver"] = {{"name", "hence"}, {"version", built_in::version}};
  run["tool"]["driver"]["rules"] = {sarif_rule("refuted", "A step is false at a stated point."),
                                    sarif_rule("undecided", "A step could be neither confirmed nor refuted."),
                                    sarif_rule("silenced", "A comment excuses a step."),
                                    sarif_rule("input", "A file or a formula has a fault that is not in a step.")};
  run["columnKind"] = "unicodeCodePoints";
  Json& results = run["results"] = Json::array();
  for (const Checked& checked : documents) {
    for (const Problem& problem : problems(checked, strict)) results.push_back(sarif_result(problem));
  }
  Json log = {{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"}, {"version", "2.1.0"}};
  log["runs"][0] = std::move(run);
  return line_of(log);
}

std::string value_to_json(const std::vector<Estimate>& entries, int columns) {
  if (entries.size() == 1) return line_of(json_of(entries.front()));
  Json json = {{"status", "value"}, {"rows", entries.size() / columns}, {"columns", columns}};
  for (const Estimate& entry : entries) json["entries"].push_back(json_of(entry));
  return line_of(json);
}

std::string error_to_json(const Diagnostic& error) {
  Json json = {{"status", "error"}, {"reason", error.message}};
  if (error.location.column > 0) json["column"] = error.location.column;
  return line_of(json);
}

}  // namespace hence::report
