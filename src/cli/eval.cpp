#include <fmt/format.h>

#include <istream>
#include <ostream>

#include "cli/commands.hpp"
#include "cli/judge.hpp"
#include "hence/report/formats.hpp"

namespace hence::cli {
namespace {

/// A matrix stays on one line, with semicolons between its rows.
std::string text_of(const evaluate::Result& result) {
  std::string text;
  for (std::size_t i = 0; i < result.entries.size(); ++i) {
    if (i > 0) text += i % result.shape.columns == 0 ? "; " : ", ";
    text += report::to_string(result.entries[i]);
  }
  return report::harmless_line(result.entries.size() > 1 ? '[' + text + ']' : text) + '\n';
}

std::string text_of(const Diagnostic& error) {
  const std::string place = error.location.column > 0 ? fmt::format(" at column {}", error.location.column) : "";
  return fmt::format("error{}: {}\n", place, report::harmless_line(error.message));
}

ExitStatus eval_one(const std::string& latex, const EvalOptions& options, Console& console) {
  const bool json = options.format == "json";
  const auto answer = value_of(latex, options.values);
  if (const auto* error = std::get_if<Diagnostic>(&answer)) {
    console.out << (json ? report::error_to_json(*error) : text_of(*error)) << std::flush;
    return unusable_input;
  }
  const auto& result = std::get<evaluate::Result>(answer);
  console.out << (json ? report::value_to_json(result.entries, result.shape.columns) : text_of(result)) << std::flush;
  if (result.front().status == Status::undefined) return unusable_input;
  return result.front().status == Status::undecided ? undecided : success;
}

}  // namespace

ExitStatus eval(const EvalOptions& options, Console& console) {
  if (options.formula != "-") return eval_one(options.formula, options, console);
  ExitStatus worst = success;
  for (std::string line; std::getline(console.in, line);) {
    const ExitStatus status = eval_one(line, options, console);
    if (status != success && worst != unusable_input) worst = status;
  }
  return worst;
}

}  // namespace hence::cli
