#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "hence/document/document.hpp"

namespace hence::report {

/// A document's title and prose as HTML, with `span(i)` in the place of each span. `rewrite` sees the source first.
///
/// The document's own HTML and links become text. Its images are embedded, if they are within its reach.
/// A span that Markdown gives no place to, such as one in an image's description, is not asked for.
std::string prose_to_html(const document::Document& document,
                          const std::function<std::string(std::string_view)>& rewrite,
                          const std::function<std::string(std::size_t)>& span);

/// The words of TeX prose, with its headings, emphasis and lists.
std::string tex_to_markdown(std::string_view tex);

}  // namespace hence::report
