#pragma once

#include <string>
#include <string_view>

namespace hence::report {

/// Valid UTF-8 of as many characters, with U+FFFD for each that controls a terminal or the direction of text.
/// Tabs and line breaks stay.
std::string printable(std::string_view text);

/// Printable text for HTML, SVG or XML, in an element or in a quoted attribute.
std::string escape_markup(std::string_view text);

std::string replace_all(std::string_view text, std::string_view old, std::string_view replacement);

/// A path as the path of a URI.
std::string percent_encode(std::string_view path);
std::string percent_decode(std::string_view uri);

/// `bytes` as a `data:` URI.
std::string data_uri(std::string_view media_type, std::string_view bytes);

}  // namespace hence::report
