#include "report/site/page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "document/text.hpp"
#include "report/escape.hpp"
#include "report/latex_text.hpp"
#include "report/site/panels.hpp"
#include "report/site/prose.hpp"
#include "report/site/rows.hpp"
#include "report/wording.hpp"

namespace hence::report {
namespace {

using document::Span;
using document::SpanKind;

struct PlacedRow {
  Row row;
  int first_line = 0;  ///< Of all its text.
  int shown_line = 0;  ///< Of its first symbol.
  std::vector<std::size_t> findings;
};

class Page {
 public:
  explicit Page(const Checked& checked)
      : checked_(checked), document_(checked.document), shown_(checked.findings.size(), false) {
    cut_rows();
    place_findings();
  }

  std::string body() {
    const std::string article = prose_to_html(
        document_, [this](std::string_view text) { return resolve_references(text); },
        [this](std::size_t index) { return span_html(index); });
    return fmt::format("{}<main>\n{}{}</main>\n", header(), article, other_findings());
  }

 private:
  void cut_rows() {
    int equations = 0;
    for (const Span& span : document_.spans) {
      std::vector<PlacedRow>& rows = rows_.emplace_back();
      if (span.kind != SpanKind::display) {
        rows.push_back({.row = {.right = span.text, .end = span.text.size()}});
        continue;
      }
      for (Row& row : rows_of(span.text)) {
        if (row.tag == "\\theequation" || (row.tag.empty() && !row.labels.empty()))
          row.tag = std::to_string(++equations);
        for (const std::string& label : row.labels) numbers_[label] = row.tag.substr(0, longest_tag);
        rows.push_back({.row = std::move(row)});
      }
    }
  }

  /// A finding belongs to the first row that ends at or after it, unless that starts well after it.
  void place_findings() {
    std::map<std::tuple<std::string, int, int, int>, PlacedRow*> by_end;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      const Span& span = document_.spans[i];
      for (PlacedRow& placed : rows_[i]) {
        const auto [first, last] =
            std::minmax_element(&span.origins[placed.row.begin], &span.origins[placed.row.end],
                                [](document::Position a, document::Position b) { return a.offset < b.offset; });
        const Location end = document_.locate(*last);
        placed.first_line = document_.locate(*first).line;
        placed.shown_line = document_.locate(span, placed.row.first_symbol.value_or(placed.row.begin)).line;
        by_end.emplace(std::tuple(end.file, end.cell, end.line, end.column), &placed);
      }
    }
    for (std::size_t i = 0; i < checked_.findings.size(); ++i) {
      const Location& at = checked_.findings[i].location;
      const auto row = by_end.lower_bound({at.file, at.cell, at.line, at.column});
      if (row != by_end.end() && std::get<0>(row->first) == at.file && std::get<1>(row->first) == at.cell &&
          row->second->first_line <= at.line + 1) {
        row->second->findings.push_back(i);
      }
    }
  }

  /// Puts equations' numbers in the place of `\eqref` and `\ref`.
  std::string resolve_references(std::string_view text) const {
    std::string result;
    while (!text.empty()) {
      const std::string_view token = take_token(text);
      if (!document::is_one_of(token, {"\\eqref", "\\ref"}) || !text.starts_with('{')) {
        result += token;
        continue;
      }
      const std::string_view label = take_group(text);
      const auto number = numbers_.find(label);
      const std::string_view name = number == numbers_.end() ? label : number->second;
      result += token == "\\ref" ? std::string(name) : fmt::format("({})", name);
    }
    return result;
  }

  std::string maths(std::string_view latex, bool display_style) const {
    return document::trim(latex).empty() ? "" : maths_html(resolve_references(latex), display_style);
  }

  struct Marks {
    std::string badges;
    std::string panels;
  };

  Marks marks_of(const std::vector<std::size_t>& findings) {
    Marks marks;
    for (const std::size_t i : findings) {
      if (shown_[i]) continue;
      shown_[i] = true;
      marks.badges += badge_html(checked_.findings[i], i);
      marks.panels += panel_html(checked_.findings[i], i);
    }
    return marks;
  }

  std::string span_html(std::size_t index) {
    const Span& span = document_.spans[index];
    if (span.kind == SpanKind::display) return display_html(rows_[index]);
    // A sentence's conditions are all given, and a badge on each would break up the sentence.
    const std::vector<std::size_t>& findings = rows_[index].front().findings;
    for (const std::size_t i : findings) {
      if (checked_.findings[i].verdict == Verdict::given && !checked_.findings[i].silenced) shown_[i] = true;
    }
    const Marks marks = marks_of(findings);
    const std::string formula = maths(span.text, false);
    return (span.kind == SpanKind::declaration ? "<span class=\"declared\">declared: " + formula + "</span>"
                                               : formula) +
           marks.badges + marks.panels;
  }

  /// Messages name lines, so each row shows those that it was written on, as far as its last step.
  std::string lines_of(const PlacedRow& placed) const {
    int last = placed.shown_line;
    for (const std::size_t i : placed.findings) {
      if (checked_.findings[i].kind == Finding::Kind::step) last = std::max(last, checked_.findings[i].location.line);
    }
    return last == placed.shown_line ? std::to_string(last) : fmt::format("{}–{}", placed.shown_line, last);
  }

  std::string display_html(const std::vector<PlacedRow>& rows) {
    const bool aligned =
        std::any_of(rows.begin(), rows.end(), [](const PlacedRow& placed) { return placed.row.aligned; });
    std::string html = fmt::format("<div class=\"display{}\">\n", aligned ? " aligned" : "");
    for (const PlacedRow& placed : rows) {
      const Marks marks = marks_of(placed.findings);
      if (!placed.row.remark.empty())
        html += "<div class=\"remark scroll\">" + maths(placed.row.remark, false) + "</div>";
      html += fmt::format(R"(<div class="line-number">{}</div><div class="left">{}</div><div class="right">{}</div>)"
                          R"(<div class="marks">{}{}</div>)"
                          "\n{}",
                          lines_of(placed), maths(placed.row.left, true), maths(placed.row.right, true),
                          placed.row.tag.empty() ? "" : "<span>(" + escape_markup(placed.row.tag) + ")</span>",
                          marks.badges, marks.panels);
    }
    return html + "</div>\n";
  }

  std::string header() const {
    std::string html = fmt::format("<header>\n<nav><a href=\"index.html\">Index</a> / {}</nav>\n<p>Steps: {}</p>\n",
                                   escape_markup(document_.path), tally_html(tally(checked_)));
    Tally claims = tally(checked_, Finding::Kind::claim);
    claims.errors = 0;
    if (claims.steps() > 0) html += "<p>Claims: " + tally_html(claims) + "</p>\n";
    std::string items;
    for (const Diagnostic& diagnostic : checked_.diagnostics) {
      items += fmt::format("<li>{}: <strong>{}</strong>: {}</li>\n", escape_markup(place(diagnostic.location)),
                           to_string(diagnostic.severity), sentence_html(diagnostic.message));
    }
    for (std::size_t i = 0; i < checked_.findings.size(); ++i) {
      const Finding& finding = checked_.findings[i];
      if (!has_failed(finding)) continue;
      const Location& at = finding.location;
      items += fmt::format("<li><a href=\"#finding-{}\">{}</a>: {}</li>\n", i,
                           at.file == document_.path ? line_name(at) : escape_markup(place(at)),
                           sentence_html(finding.message));
    }
    if (!items.empty()) html += "<ul>\n" + items + "</ul>\n";
    return html +
           "<p class=\"hint\">Select a verdict to see its evidence. “Holds” is numerical evidence at the stated "
           "points, not a formal proof. The numbers in the margin are lines of the source.</p>\n</header>\n";
  }

  std::string other_findings() {
    std::string html;
    for (std::size_t i = 0; i < shown_.size(); ++i) {
      if (shown_[i]) continue;
      const Finding& finding = checked_.findings[i];
      const Marks marks = marks_of({i});
      html += fmt::format(
          "<div class=\"paragraph\">{} {}{}</div>\n", marks.badges,
          finding.statement.empty() ? escape_markup(place(finding.location)) : maths(finding.statement, false),
          marks.panels);
    }
    return html.empty() ? "" : "<h2>Other findings</h2>\n" + html;
  }

  static constexpr std::size_t longest_tag = 40;

  const Checked& checked_;
  const document::Document& document_;
  std::vector<std::vector<PlacedRow>> rows_;                 // for each span
  std::map<std::string, std::string, std::less<>> numbers_;  // of equations, by label
  std::vector<bool> shown_;                                  // for each finding
};

}  // namespace

std::string title_of(const document::Document& document) {
  if (!document.title.empty()) return document.title;
  const std::string_view start =
      document::trim(document.spans.empty() ? document.prose_after : document.spans.front().prose_before);
  const std::size_t end = start.find('\n');
  const bool is_heading = start.starts_with("# ") && end != std::string_view::npos;
  return is_heading ? std::string(start.substr(2, end - 2)) : document.path;
}

std::string page_body(const Checked& checked) { return Page(checked).body(); }

}  // namespace hence::report
