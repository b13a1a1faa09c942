#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "hence/core/diagnostic.hpp"

namespace hence::document {

/// A byte of one of a document's sources.
struct Position {
  std::uint32_t source = 0;  ///< index into `Document::sources`
  std::uint32_t offset = 0;
};

/// The text of one file, or of one notebook cell.
///
/// The text is valid UTF-8 with "\n" line ends: each stray byte is now U+FFFD, a no-break space is a space, and a
/// byte-order mark is gone. Lines and columns are those that an editor shows.
class Source {
 public:
  /// `cell` counts from 1, and is 0 outside notebooks.
  Source(std::string path, int cell, std::string_view bytes);

  const std::string& path() const { return path_; }
  int cell() const { return cell_; }
  std::string_view text() const { return text_; }

  /// Columns count code points from 1.
  Location locate(std::size_t offset) const;

  /// A line from `column` to its end, or nothing if there is no such place.
  std::string_view line(int number, int column = 1) const;

 private:
  std::size_t characters_before(std::size_t offset) const;

  std::string path_;
  int cell_;
  std::string text_;
  std::vector<std::uint32_t> line_starts_;
  std::vector<std::uint32_t> characters_before_block_;  // keeps `locate` quick on very long lines
};

}  // namespace hence::document
