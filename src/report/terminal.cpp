#include "hence/report/terminal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "hence/document/utf8.hpp"
#include "report/escape.hpp"
#include "report/wording.hpp"

namespace hence::report {
namespace {

// How many characters of a long line are shown on each side of the column.
constexpr int context_before = 60;
constexpr int context_after = 110;

constexpr std::string_view bold = "1";
constexpr std::string_view faint = "2";
constexpr std::string_view red = "1;31";
constexpr std::string_view green = "1;32";
constexpr std::string_view yellow = "1;33";
constexpr std::string_view magenta = "1;35";

std::string_view colour_of(Verdict verdict) {
  switch (verdict) {
    case Verdict::holds: return green;
    case Verdict::refuted: return red;
    case Verdict::undecided: return yellow;
    case Verdict::given: return faint;
  }
  return {};
}

/// Terminal cells: none for a combining accent, and two for East Asian scripts.
int width_of(char32_t code) {
  if (code >= 0x300 && code < 0x370) return 0;
  const bool is_wide = (code >= 0x2E80 && code < 0xD7B0) || (code >= 0xFF01 && code <= 0xFF60);
  return is_wide ? 2 : 1;
}

class Printer {
 public:
  Printer(const document::Document& document, const TerminalStyle& style) : style_(style) {
    for (const document::Source& source : document.sources) sources_[{source.path(), source.cell()}] = &source;
  }

  std::string text;

  void print(const Diagnostic& diagnostic) {
    const std::string_view colour = diagnostic.severity == Severity::error ? red : magenta;
    headline(diagnostic.location, to_string(diagnostic.severity), colour, diagnostic.message);
    excerpt(diagnostic.location, colour);
  }

  void print(const Finding& finding) {
    const bool is_conditional = finding.verdict == Verdict::holds && !finding.message.empty();
    const bool is_open = finding.verdict == Verdict::refuted || finding.verdict == Verdict::undecided;
    if (!style_.verbose && !is_open && !is_conditional && !finding.silenced) return;
    headline(finding.location, verdict_word(finding), colour_of(finding.verdict), finding.message);
    if (style_.verbose || finding.verdict == Verdict::refuted) excerpt(finding.location, colour_of(finding.verdict));
    for (const std::string& line : grounds(finding)) detail(line);
    if (!style_.verbose) return;
    if (!finding.statement.empty()) detail("read as " + finding.statement);
    for (const std::string& line : finding.reading) detail(line);
    const std::size_t first = finding.verdict == Verdict::refuted ? 1 : 0;  // `grounds` has the counterexample
    for (std::size_t i = first; i < finding.evidence.size(); ++i) detail(comparison(finding, finding.evidence[i]));
  }

 private:
  std::string paint(std::string_view colour, std::string_view words) const {
    return style_.colour ? fmt::format("\x1b[{}m{}\x1b[0m", colour, words) : std::string(words);
  }

  void headline(const Location& location, std::string_view word, std::string_view colour, std::string_view message) {
    text += fmt::format("{} {}{}{}\n", paint(bold, harmless_line(place(location) + ':')), paint(colour, word),
                        message.empty() ? "" : ": ", harmless_line(message));
  }

  void detail(std::string_view line) { text += "   " + harmless_line(line) + '\n'; }

  void excerpt(const Location& location, std::string_view colour) {
    const auto source = sources_.find({location.file, location.cell});
    if (source == sources_.end() || location.line == 0) return;
    const int first = std::max(location.column - context_before, 1);
    std::string_view rest = source->second->line(location.line, first);
    std::string shown = first > 1 ? "..." : "";
    std::size_t indent = shown.size();
    for (int column = first; !rest.empty() && column < location.column + context_after; ++column) {
      const auto [code, size] = document::first_character(rest);
      shown += rest.substr(0, size);
      if (column < location.column) indent += width_of(code);
      rest.remove_prefix(size);
    }
    const std::string number = fmt::format("   {}", location.line);
    text += fmt::format("{} {}{}\n", paint(faint, number + " |"), harmless_line(shown), rest.empty() ? "" : "...");
    text += fmt::format("{} {}{}\n", paint(faint, std::string(number.size(), ' ') + " |"), std::string(indent, ' '),
                        paint(colour, "^"));
  }

  TerminalStyle style_;
  std::map<std::pair<std::string_view, int>, const document::Source*> sources_;
};

}  // namespace

std::string to_terminal(const Checked& checked, const TerminalStyle& style) {
  Printer printer(checked.document, style);
  for (const Diagnostic& diagnostic : checked.diagnostics) printer.print(diagnostic);
  for (const Finding& finding : checked.findings) printer.print(finding);
  return std::move(printer.text);
}

std::string to_string(const Estimate& estimate) {
  if (!estimate.has_value()) {
    return fmt::format("{}{}{}", to_string(estimate.status), estimate.reason.empty() ? "" : ": ", estimate.reason);
  }
  const std::string value = short_value(estimate);
  return estimate.error.sign() == 0 ? value : value + " ± " + error_bar(estimate.error);
}

std::string harmless_line(std::string_view text) {
  std::string line = printable(text);
  std::replace_if(
      line.begin(), line.end(), [](char c) { return c == '\n' || c == '\t'; }, ' ');
  // CI runners obey "::" at the start of a line of their log, and "##[" or "##vso[" anywhere.
  const std::size_t start = line.find_first_not_of(' ');
  if (start != std::string::npos && line.compare(start, 2, "::") == 0) line.insert(start + 1, " ");
  return replace_all(replace_all(line, "##[", "## ["), "##vso[", "## vso[");
}

}  // namespace hence::report
