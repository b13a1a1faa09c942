#include <string>

#include "fuzz/targets.hpp"
#include "hence/report/terminal.hpp"
#include "report/site/page.hpp"

namespace hence::fuzz {

void scanner(std::string_view bytes) {
  const auto format = bytes.starts_with('{') ? document::Format::notebook : document::Format::markdown;
  report::Checked checked{.document = document::read_text(bytes, format)};
  require_positions(checked.document);
  checked.diagnostics = checked.document.diagnostics;
  for (const document::Span& span : checked.document.spans) {
    checked.findings.push_back({.verdict = Verdict::refuted,
                                .location = checked.document.locate(span, span.text.size() / 2),
                                .statement = span.text,
                                .message = span.prose_before});
  }
  require(report::to_terminal(checked, {}).find('\x1b') == std::string::npos, "escape codes stay text");
  const std::string page = report::page_body(checked);
  for (const char* markup : {"<script", "<iframe", "<style", "href=\"j", "href=\"h", "src=\"h"}) {
    require(page.find(markup) == std::string::npos, "a document's markup stays text");
  }
}

}  // namespace hence::fuzz
