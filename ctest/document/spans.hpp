#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

#include "hence/document/document.hpp"

namespace hence::document {

/// A document in one line: `[inline]`, `[[display]]`, `<declaration>`, then what was lost and each diagnostic.
inline std::string outline(const Document& document) {
  std::string text;
  for (const Span& span : document.spans) {
    std::string words;
    for (const char c : span.text + ' ') {
      const bool blank = c == ' ' || c == '\n';
      if (!blank || (!words.empty() && words.back() != ' ')) words += blank ? ' ' : c;
    }
    words.pop_back();
    if (span.kind == SpanKind::display) words = fmt::format("[{}]", words);
    text += span.kind == SpanKind::declaration ? '<' + words + '>' : '[' + words + ']';
  }
  for (const LostFormula& lost : document.lost) text += fmt::format(" lost {}: {}", lost.location.line, lost.reason);
  for (const Diagnostic& diagnostic : document.diagnostics) {
    text += fmt::format(" {} {}: {}", diagnostic.severity == Severity::error ? "error" : "warning",
                        diagnostic.location.line, diagnostic.message);
  }
  return text;
}

inline std::string markdown(std::string_view text) { return outline(read_text(text, Format::markdown)); }
inline std::string tex(std::string_view text) { return outline(read_text(text, Format::tex)); }

/// "line:column" of the first `needle` in the last span.
inline std::string place_of(std::string_view needle, const Document& document) {
  const Location location = document.locate(document.spans.back(), document.spans.back().text.find(needle));
  return fmt::format("{}:{}", location.line, location.column);
}

inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

inline std::string repeat(std::string_view part, int times) {
  std::string text;
  while (times-- > 0) text += part;
  return text;
}

}  // namespace hence::document
