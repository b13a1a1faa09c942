// Sums up the derivations' reports.
//
//     derivation_index          fails if derivations/README.md is not the index of the committed reports
//     derivation_index write    prints a table of the fresh reports, and writes their index and the site's

#include <fmt/format.h>

#include <cstdio>
#include <set>

#include "harness/files.hpp"
#include "hence/report/site.hpp"

namespace hence::check {
namespace {

struct Summary {
  std::string verdict = "undecided";
  report::IndexEntry entry;
  report::Tally controls;
};

/// Counts the verdicts in the report's part with this heading. Each ends a line, between `before` and `after`.
report::Tally count_verdicts(std::string_view report, std::string_view heading, std::string_view before,
                             std::string_view after) {
  report.remove_prefix(std::min(report.find(heading), report.size()));
  report = report.substr(0, report.find("\n## "));
  const auto count = [&](Verdict verdict) {
    const std::string ending = fmt::format("{}{}{}\n", before, to_string(verdict), after);
    int found = 0;
    for (std::size_t at = report.find(ending); at != std::string::npos; at = report.find(ending, at + 1)) ++found;
    return found;
  };
  return {.holds = count(Verdict::holds),
          .refuted = count(Verdict::refuted),
          .undecided = count(Verdict::undecided),
          .given = count(Verdict::given)};
}

std::string text_between(const std::string& text, std::string_view opening, char closing) {
  const std::size_t start = text.find(opening) + opening.size();
  return text.substr(start, text.find(closing, start) - start);
}

/// Claims that hold, controls that are refuted and steps that hold, each as "4 of 4".
std::array<std::string, 3> scores(const Summary& summary) {
  const auto score = [](int good, const report::Tally& tally) {
    return fmt::format("{} of {}", good, tally.steps() - tally.given);
  };
  return {score(summary.entry.claims.holds, summary.entry.claims), score(summary.controls.refuted, summary.controls),
          score(summary.entry.steps.holds, summary.entry.steps)};
}

std::vector<Summary> summarise(const std::filesystem::path& folder) {
  std::set<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(derivations_folder)) {
    const std::filesystem::path stem = entry.path().stem();
    if (entry.path().extension() == ".md" && !stem.has_extension() && stem != "README") names.insert(stem);
  }
  std::vector<Summary> summaries;
  for (const std::string& name : names) {
    Summary& summary = summaries.emplace_back(Summary{.entry = {.title = name, .page = name}});
    const std::string report = contents_of(folder / (name + ".report.md"));
    if (!report.starts_with("# Report: ")) continue;
    summary.verdict = text_between(report, "Verdict: ", '.');
    summary.entry.title = text_between(report, "Report: ", '\n');
    summary.entry.claims = count_verdicts(report, "## Claims", ": ", "");
    summary.controls = count_verdicts(report, "## Controls", ": ", "");
    summary.entry.steps = count_verdicts(report, "## Printed steps", "| ", " |");
  }
  return summaries;
}

std::string index_of(const std::vector<Summary>& summaries) {
  std::string text =
      "# Derivations\n\n"
      "Each derivation has a report beside it, with the evidence for its claims. `./dev verify` writes the reports\n"
      "and this page. [The manual](../docs/derivations.md) shows how to add one.\n\n"
      "| Derivation | Report | Claims that hold | Controls refuted | Steps that hold |\n|---|---|--:|--:|--:|\n";
  for (const Summary& summary : summaries) {
    text += fmt::format("| [{1}]({0}.md) | [{2}]({0}.report.md) | {3} |\n", summary.entry.page, summary.entry.title,
                        summary.verdict, fmt::join(scores(summary), " | "));
  }
  return text;
}

}  // namespace
}  // namespace hence::check

int main(int argc, char** /*argv*/) {
  using namespace hence::check;
  if (argc == 1) {
    if (index_of(summarise(derivations_folder)) == hence::contents_of(derivations_folder / "README.md")) return 0;
    std::puts("derivations/README.md is not the index of the reports; ./dev verify rewrites it");
    return 1;
  }
  const std::vector<Summary> summaries = summarise(reports_folder);
  write_text(reports_folder / "README.md", index_of(summaries));
  constexpr std::string_view row = "{:<33}{:<10}{:>10}\n";
  fmt::print(row, "derivation", "verdict", fmt::join(std::array{"claims", "controls", "steps"}, ""));
  std::vector<hence::report::IndexEntry> entries;
  for (const Summary& summary : summaries) {
    fmt::print(row, summary.entry.page, summary.verdict, fmt::join(scores(summary), ""));
    entries.push_back(summary.entry);
  }
  fmt::print("\nReports: derivations/README.md\nSite:    {}\n",
             hence::report::write_index(site_folder, "Derivations", entries).string());
}
