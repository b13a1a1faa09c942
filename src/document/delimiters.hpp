#pragma once

#include <cstddef>
#include <string_view>

// Where a formula ends in Markdown, which has no standard for it, and whose prose has other uses for `$` and `\[`.

namespace hence::document {

/// What a possible opening delimiter turned out to be.
struct Closing {
  enum class Kind { formula, prose, unclosed };
  Kind kind = Kind::prose;
  std::size_t offset = 0;  ///< Of the closing delimiter.
};

/// For the single `$` at `opener`.
Closing close_inline(std::string_view text, std::size_t opener);

/// For a formula whose body starts at `body`, between delimiters such as `$$`, `\[` or `\begin{align}`.
Closing close_pair(std::string_view text, std::size_t body, std::string_view opener, std::string_view closer);

/// Whether a paragraph ends with the line break at `offset`.
bool ends_paragraph(std::string_view text, std::size_t offset);

}  // namespace hence::document
