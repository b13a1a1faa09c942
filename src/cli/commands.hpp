#pragma once

#include <functional>
#include <string>
#include <vector>

#include "hence/cli/run.hpp"
#include "hence/report/terminal.hpp"

namespace hence::cli {

struct CheckOptions {
  std::vector<std::string> paths;
  std::string format = "text";
  std::string report;  ///< A folder for pages, or empty.
  report::TerminalStyle style;
  bool strict = false;
  int jobs = 0;  ///< 0 for one on each core.
};

struct CheckOutcome {
  ExitStatus status = success;
  std::vector<std::string> files_read;
};

CheckOutcome check(const CheckOptions& options, Console& console);

/// Checks now, and again after each change. `pause` waits a moment, and returns whether to go on.
ExitStatus watch(const CheckOptions& options, Console& console, const std::function<bool()>& pause);

struct EvalOptions {
  std::string formula;
  std::vector<std::string> values;  ///< Each is NAME=VALUE.
  std::string format = "text";
};

ExitStatus eval(const EvalOptions& options, Console& console);

}  // namespace hence::cli
