#pragma once

#include <stdexcept>
#include <string_view>

#include "hence/document/document.hpp"

// Each target takes any bytes, and throws if a promise is broken. ctest/fuzz/run drives them with libFuzzer, and
// cli_test with a quick seeded mutator.

namespace hence::fuzz {

/// Markdown and notebooks, as far as a page.
void scanner(std::string_view bytes);
/// TeX, with its macros.
void expander(std::string_view bytes);
/// One formula.
void parser(std::string_view bytes);

inline void require(bool promise, const char* what) {
  if (!promise) throw std::logic_error(what);
}

inline void require_positions(const document::Document& document) {
  for (const document::Span& span : document.spans) {
    require(span.origins.size() == span.text.size() + 1, "each byte of a span has an origin");
    for (const document::Position origin : span.origins) {
      require(origin.offset <= document.sources.at(origin.source).text().size(), "an origin is in its source");
    }
  }
}

}  // namespace hence::fuzz
