#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hence::report {

/// A row of a display, cut at its first alignment mark so that each part can be typeset alone.
struct Row {
  std::string remark;  ///< From `\intertext`, to stand above the row.
  std::string left;
  std::string right;
  bool aligned = false;             ///< It has such a mark. If not, all of it is in `right`.
  std::vector<std::string> labels;  ///< From `\label`.
  std::string tag;
  std::size_t begin = 0;  ///< Bytes of the display's text.
  std::size_t end = 0;
  std::optional<std::size_t> first_symbol;  ///< The first byte that is neither blank nor layout.
};

/// The rows of a display, without the environments that lay them out. Matrices and `cases` stay whole.
std::vector<Row> rows_of(std::string_view display);

}  // namespace hence::report
