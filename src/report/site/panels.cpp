#include "report/site/panels.hpp"

#include <fmt/format.h>

#include "hence/report/svg.hpp"
#include "report/escape.hpp"
#include "report/wording.hpp"

namespace hence::report {
namespace {

using Kind = Finding::Kind;

/// The signs differ in shape, so nothing depends on colour.
std::string_view sign_of(std::string_view verdict) {
  if (verdict == "holds") return "✓";
  if (verdict == "refuted" || verdict == "error") return "✗";
  if (verdict == "undecided") return "?";
  return verdict == "silenced" ? "–" : "•";
}

std::string labelled(std::string_view verdict, std::string_view words) {
  return fmt::format(R"(<b aria-hidden="true">{}</b><span>{}</span>)", sign_of(verdict), words);
}

/// How a finding looks: a control that is refuted, as it should be, looks like a claim that holds.
std::string_view look_of(const Finding& finding) {
  if (finding.kind != Kind::control) return verdict_word(finding);
  return has_failed(finding) ? "refuted" : "holds";
}

std::string heading_of(const Finding& finding) {
  switch (finding.kind) {
    case Kind::step: return std::string(verdict_word(finding));
    case Kind::claim: return fmt::format("claim {}", verdict_word(finding));
    case Kind::control: return has_failed(finding) ? "control missed" : "control caught";
  }
  return "";
}

std::string value_cell(const Estimate& estimate) {
  if (!estimate.has_value()) {
    return fmt::format("<td>{} <small>{}</small></td>", to_string(estimate.status), escape_markup(estimate.reason));
  }
  return fmt::format("<td>{} <small>± {}</small></td>", short_value(estimate), error_bar(estimate.error));
}

std::string evidence_table(const Finding& finding) {
  if (finding.evidence.empty()) return "";
  std::string html =
      fmt::format(R"(<div class="scroll"><table><tr><th>point</th><th>{}</th><th>{}</th><th>method</th><th></th></tr>)",
                  escape_markup(left_name(finding)), escape_markup(right_name(finding)));
  for (const Evidence& evidence : finding.evidence) {
    const std::string tolerance =
        evidence.tolerance > 0 ? fmt::format(" <small>tolerance {:.2g}</small>", evidence.tolerance) : "";
    html += fmt::format("\n<tr><td>{}</td>{}{}<td>{}</td><td>{}{}</td></tr>", sentence_html(evidence.point),
                        value_cell(evidence.left), value_cell(evidence.right), escape_markup(evidence.method),
                        to_string(evidence.verdict), tolerance);
  }
  return html + "</table></div>\n";
}

std::string list_html(std::string_view style, const std::vector<std::string>& lines) {
  std::string items;
  for (const std::string& line : lines) items += "<li>" + sentence_html(line) + "</li>";
  return items.empty() ? "" : fmt::format("<ul class=\"{}\">{}</ul>\n", style, items);
}

/// Removes and returns the first word, which goes on to the end of any braces, or else one byte between words.
std::string_view take_word(std::string_view& text) {
  constexpr std::string_view breaks = " ,;:`";
  std::size_t size = 0;
  for (int depth = 0; size < text.size() && (depth > 0 || breaks.find(text[size]) == std::string_view::npos); ++size) {
    depth += static_cast<int>(text[size] == '{') - static_cast<int>(text[size] == '}');
  }
  const std::string_view word = text.substr(0, std::max<std::size_t>(size, 1));
  text.remove_prefix(word.size());
  return word;
}

}  // namespace

bool has_failed(const Finding& finding) {
  return (finding.verdict == Verdict::refuted) != (finding.kind == Kind::control);
}

std::string maths_html(std::string_view latex, bool display_style) {
  return fmt::format(R"(<span class="maths{}">{}</span>)", display_style ? " large" : "", escape_markup(latex));
}

std::string sentence_html(std::string_view text) {
  std::string html;
  while (!text.empty()) {
    if (const std::size_t end = text.starts_with('`') ? text.find('`', 1) : 0; end > 0 && end < text.size()) {
      html += maths_html(text.substr(1, end - 1), false);
      text.remove_prefix(end + 1);
      continue;
    }
    const std::string_view word = take_word(text);
    const bool is_latex = word.find_first_of("\\^") != std::string_view::npos || word.find('_') == 1;
    html += is_latex ? maths_html(word, false) : escape_markup(word);
  }
  return html;
}

std::string badge_html(const Finding& finding, std::size_t number) {
  return fmt::format(R"(<button class="badge {}" aria-controls="finding-{}">{}</button>)", look_of(finding), number,
                     labelled(look_of(finding), heading_of(finding)));
}

std::string panel_html(const Finding& finding, std::size_t number) {
  const bool is_open = has_failed(finding) || (!finding.plots.empty() && !finding.silenced);
  std::string html =
      fmt::format(R"(<section class="panel {}{}" id="finding-{}"><p><strong>{}{}</strong>{}{}</p>)", look_of(finding),
                  is_open ? " open" : "", number, finding.location.line > 0 ? line_name(finding.location) + ": " : "",
                  heading_of(finding), finding.message.empty() ? "" : ": ", sentence_html(finding.message));
  html += list_html("grounds", grounds(finding));
  if (!finding.statement.empty()) html += "<div class=\"scroll\">" + maths_html(finding.statement, true) + "</div>\n";
  html += list_html("reading", finding.reading);
  for (const Plot& plot : finding.plots) html += to_svg(plot);
  return html + evidence_table(finding) + "</section>\n";
}

std::string tally_html(const Tally& tally) {
  std::string html;
  const auto add = [&](int count, std::string_view verdict, std::string_view word) {
    if (count == 0) return;
    html += fmt::format("<span class=\"count {}\">{}</span> ", verdict,
                        labelled(verdict, fmt::format("{} {}", count, word)));
  };
  add(tally.errors, "error", tally.errors == 1 ? "error" : "errors");
  add(tally.refuted, "refuted", "refuted");
  add(tally.undecided, "undecided", "undecided");
  add(tally.holds, "holds", tally.holds == 1 ? "holds" : "hold");
  add(tally.given, "given", "given");
  add(tally.silenced, "silenced", "silenced");
  return html.empty() ? "none" : html;
}

}  // namespace hence::report
