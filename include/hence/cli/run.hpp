#pragma once

#include <iosfwd>
#include <string>
#include <vector>

namespace hence::cli {

enum ExitStatus : int {
  success = 0,
  refuted = 1,
  unusable_input = 2,  ///< Outranks a refutation. Also for bad arguments, and a report that cannot be written.
  undecided = 3,       ///< Nothing was decided or, with --strict, something was not.
};

struct Console {
  std::istream& in;
  std::ostream& out;
  std::ostream& err;
  bool out_shows_colour = false;
  bool err_is_terminal = false;
};

/// The whole of the `hence` program. The arguments do not include its name.
ExitStatus run(const std::vector<std::string>& arguments, Console& console);

}  // namespace hence::cli
