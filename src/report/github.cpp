#include <fmt/format.h>

#include "hence/report/formats.hpp"
#include "report/escape.hpp"
#include "report/problems.hpp"
#include "report/wording.hpp"

namespace hence::report {
namespace {

std::string escape_message(std::string_view text) {
  return replace_all(replace_all(printable(text), "%", "%25"), "\n", "%0A");
}

std::string escape_property(std::string_view text) {
  return replace_all(replace_all(escape_message(text), ":", "%3A"), ",", "%2C");
}

}  // namespace

std::string to_github(const Checked& checked, bool strict) {
  std::string commands;
  for (const Problem& problem : problems(checked, strict)) {
    const Location& at = problem.location;
    commands += fmt::format("::{} file={},{}title=hence%3A {}::{}\n",
                            problem.silence ? "notice" : to_string(problem.level), escape_property(at.file),
                            has_file_line(at) ? fmt::format("line={},col={},", at.line, at.column) : "", problem.rule,
                            escape_message(problem.message));
  }
  return commands;
}

}  // namespace hence::report
