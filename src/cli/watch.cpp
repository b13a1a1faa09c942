// Polls, which works on every file system and however an editor saves.

#include <algorithm>
#include <filesystem>
#include <map>
#include <ostream>
#include <utility>

#include "cli/commands.hpp"
#include "cli/inputs.hpp"

namespace hence::cli {
namespace {

namespace fs = std::filesystem;

using Stamps = std::map<std::string, std::pair<fs::file_time_type, std::uintmax_t>>;

/// The time and size of each file that the arguments name now, and of `files`.
Stamps stamp(const std::vector<std::string>& arguments, std::vector<std::string> files) {
  for (const Input& input : find_inputs(arguments)) files.push_back(input.path);
  Stamps stamps;
  for (const std::string& file : files) {
    std::error_code missing;  // then the stamp is a constant
    stamps[file] = {fs::last_write_time(file, missing), fs::file_size(file, missing)};
  }
  return stamps;
}

}  // namespace

ExitStatus watch(const CheckOptions& options, Console& console, const std::function<bool()>& pause) {
  if (std::find(options.paths.begin(), options.paths.end(), "-") != options.paths.end()) {
    console.err << "hence: standard input cannot be watched\n";
    return unusable_input;
  }
  CheckOutcome outcome;
  for (;;) {
    // Stamps from before the check are kept, so that a save during it is noticed.
    const Stamps before = stamp(options.paths, outcome.files_read);
    outcome = check(options, console);
    Stamps checked = stamp(options.paths, outcome.files_read);
    for (auto& [file, state] : checked) {
      if (const auto earlier = before.find(file); earlier != before.end()) state = earlier->second;
    }
    console.err << "Watching for changes. Press Ctrl-C to stop.\n" << std::flush;

    // An editor may save in several writes, so wait until two looks agree.
    Stamps last = checked;
    for (bool settled = false; !settled;) {
      if (!pause()) return outcome.status;
      Stamps now = stamp(options.paths, outcome.files_read);
      settled = now != checked && now == last;
      last = std::move(now);
    }
    console.err << '\n';
  }
}

}  // namespace hence::cli
