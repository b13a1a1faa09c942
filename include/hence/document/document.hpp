#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hence/core/diagnostic.hpp"
#include "hence/document/source.hpp"

namespace hence::document {

enum class Format : std::uint8_t { markdown, notebook, tex };

enum class SpanKind : std::uint8_t {
  inline_maths,  ///< `$…$`, `\(…\)`
  display,       ///< `$$…$$`, `\[…\]`, a `math` fence, or a bare environment
  declaration,   ///< what follows `hence:` in a comment; one inside a display comes before that display
};

/// One formula, as plain LaTeX.
///
/// The document's macros are expanded, comments are gone and Unicode symbols are spelt as commands, except inside
/// `\text{…}`. Delimiters are dropped, but a bare environment keeps its `\begin` and `\end`. An operator that the
/// document declares arrives as `\operatorname{…}`.
struct Span {
  SpanKind kind = SpanKind::display;
  std::string text;
  /// Where each byte of `text` was written, and one more for its end. The body of a macro is placed at its call,
  /// and its arguments where they stand.
  std::vector<Position> origins;
  /// The text since the previous span, with its markup.
  std::string prose_before;
};

/// A `hence: ignore REASON` comment.
struct Silence {
  Location location;
  std::string reason;
};

/// A formula that could not be made into a span, such as one that is never closed.
struct LostFormula {
  Location location;
  std::string reason;
};

/// The maths of a file in reading order, with that of the files that it `\input`s.
struct Document {
  std::string path;
  Format format = Format::markdown;
  std::string title;  ///< from front matter or `\title`; may be empty
  std::vector<Span> spans;
  std::string prose_after;  ///< the text after the last span
  std::vector<Silence> silences;
  std::optional<Silence> silence_for_all;  ///< From `hence: ignore-all REASON`: no step is to be checked.
  std::vector<LostFormula> lost;
  /// An error means that the file, or a part of it, is unusable. Any spans are still worth checking.
  std::vector<Diagnostic> diagnostics;
  std::deque<Source> sources;

  Location locate(Position position) const;
  /// Where byte `offset` of a span's text was written. An offset past the end means the end.
  Location locate(const Span& span, std::size_t offset) const;
};

/// The format that a file's extension names, in either case.
std::optional<Format> format_of(const std::filesystem::path& path);

/// Reads a file. Bad input never throws: it is described in `Document::diagnostics`.
Document read_file(const std::filesystem::path& path);

/// Reads the bytes of a file. `path` names it in locations, and `\input` looks beside it.
Document read_text(std::string_view bytes, Format format, const std::string& path = "<text>");

/// Reads one formula without delimiters, as a document of one display.
Document read_formula(std::string_view latex, const std::string& path = "<formula>");

}  // namespace hence::document
