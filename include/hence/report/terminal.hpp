#pragma once

#include <string>
#include <string_view>

#include "hence/core/estimate.hpp"
#include "hence/report/checked.hpp"

namespace hence::report {

struct TerminalStyle {
  bool colour = false;
  bool verbose = false;  ///< Every step, with its reading and evidence.
};

/// A document's diagnostics and the steps that need a look, in the manner of a compiler.
std::string to_terminal(const Checked& checked, const TerminalStyle& style);

/// "1.772453850906 ± 3.1e-12", or why there is no value.
std::string to_string(const Estimate& estimate);

/// Text on one line, with nothing that a terminal or a CI runner would take as a command.
std::string harmless_line(std::string_view text);

}  // namespace hence::report
