#include "hence/cli/run.hpp"

#include <CLI/CLI.hpp>
#include <chrono>
#include <thread>

#include "cli/commands.hpp"

namespace hence::cli {
namespace {

constexpr const char* check_footer = R"(Exit status:
  0  no step is refuted
  1  a step is refuted
  2  some input is unusable
  3  nothing was decided or, with --strict, a step is undecided

Comments in a document, written <!-- hence: ... --> or % hence: ...
  hence: a > 0, n \in \mathbb{N}    declares what the maths does not say
  hence: ignore REASON              silences the step on its line, or else the next
  hence: ignore-all REASON          leaves the whole document unchecked)";

constexpr const char* eval_footer = R"(Example:
  hence eval '\int_0^\infty x^{a-1} e^{-x} \, dx' a=1/2)";

/// A formula may start with a minus sign, so `eval` takes as operands all that is not one of its options.
void mark_operands(std::vector<std::string>& arguments) {
  if (arguments.empty() || arguments.front() != "eval") return;
  for (std::string& argument : arguments) {
    if (argument.size() > 1 && argument[0] == '-' && argument[1] != '-' && argument != "-h") argument.insert(0, " ");
  }
}

bool pause() {
  std::this_thread::sleep_for(std::chrono::milliseconds(150));
  return true;
}

}  // namespace

ExitStatus run(const std::vector<std::string>& arguments, Console& console) {
  CLI::App app("Finds the first wrong line of a derivation written in LaTeX.", "hence");
  app.set_version_flag("--version", "hence " HENCE_VERSION);
  app.require_subcommand(1);

  CheckOptions checking;
  std::string colour = "auto";
  bool watching = false;
  CLI::App& check_app = *app.add_subcommand("check", "Check each step in Markdown, Jupyter notebooks and TeX");
  check_app.footer(check_footer);
  check_app.add_option("PATH", checking.paths, "Files, folders, or - for standard input")->required();
  check_app.add_flag("--strict", checking.strict, "Fail if any step is undecided");
  check_app.add_flag("-v,--verbose", checking.style.verbose, "Show every step, with its reading and evidence");
  check_app.add_option("--format", checking.format, "The form of the output")
      ->check(CLI::IsMember({"text", "json", "junit", "sarif", "github"}));
  check_app.add_option("--report", checking.report, "Also write pages that show the verdicts")->type_name("DIR");
  check_app.add_flag("--watch", watching, "Check again whenever a file is saved");
  check_app.add_option("--color,--colour", colour, "When to colour text")
      ->check(CLI::IsMember({"auto", "always", "never"}));
  check_app.add_option("-j,--jobs", checking.jobs, "How many files to check at once")->check(CLI::Range(1, 1024));

  EvalOptions evaluating;
  CLI::App& eval_app = *app.add_subcommand("eval", "Print a formula's value, with an error bar");
  eval_app.footer(eval_footer);
  eval_app.add_option("LATEX", evaluating.formula, "A formula, or - for one on each line of standard input")
      ->required();
  eval_app.add_option("NAME=VALUE", evaluating.values, "Values for its symbols, in LaTeX");
  eval_app.add_option("--format", evaluating.format, "The form of the output")->check(CLI::IsMember({"text", "json"}));

  try {
    std::vector<std::string> marked = arguments;
    mark_operands(marked);
    app.parse(std::vector<std::string>(marked.rbegin(), marked.rend()));
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() == 0) {
      app.exit(error, console.out, console.err);
      return success;
    }
    if (!app.get_subcommands().empty()) {
      console.err << "hence: " << report::harmless_line(error.what()) << "\nRun with --help for the options.\n";
      return unusable_input;
    }
    if (!arguments.empty()) console.err << "hence: " << report::harmless_line(arguments[0]) << " is not a command\n\n";
    console.err << app.help();
    return unusable_input;
  }

  checking.style.colour = colour == "always" || (colour == "auto" && console.out_shows_colour);
  try {
    const ExitStatus status = eval_app.parsed() ? eval(evaluating, console)
                              : watching        ? watch(checking, console, pause)
                                                : check(checking, console).status;
    if (console.out.flush()) return status;
    console.err << "hence: cannot write to standard output\n";
  } catch (const std::bad_alloc&) {
    console.err << "hence: out of memory\n";
  }
  return unusable_input;
}

}  // namespace hence::cli
