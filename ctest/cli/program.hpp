#pragma once

#include <sstream>
#include <string>
#include <vector>

#include "hence/cli/run.hpp"

namespace hence::cli {

struct Run {
  int status = 0;
  std::string out;
  std::string err;

  bool printed(std::string_view text) const { return out.find(text) != std::string::npos; }
};

/// Runs the program in this process.
inline Run hence(const std::vector<std::string>& arguments, const std::string& input = "") {
  std::istringstream in(input);
  std::ostringstream out;
  std::ostringstream err;
  Console console{in, out, err};
  const int status = run(arguments, console);
  return {status, out.str(), err.str()};
}

}  // namespace hence::cli
