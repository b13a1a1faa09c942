#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hence/report/checked.hpp"

namespace hence::report {

/// A diagnostic, or a step that needs a look, as code review tools want it.
struct Problem {
  std::string_view rule;  ///< "refuted", "undecided", "silenced" or "input"
  Severity level = Severity::error;
  Location location;
  std::string message;
  std::optional<std::string> silence;  ///< The reason for it.
};

std::vector<Problem> problems(const Checked& checked, bool strict);

/// Whether a location's line is a line of its file. In a notebook it is not, and the message names it.
inline bool has_file_line(const Location& location) { return location.line > 0 && location.cell == 0; }

}  // namespace hence::report
