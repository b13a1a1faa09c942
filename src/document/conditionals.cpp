// The tests that choose between branches. One that only TeX could decide has both of its branches read.

#include "document/expander.hpp"

namespace hence::document {
namespace {

/// What `\ifx` compares: a macro's definition, or else the token itself.
std::string meaning_of(const Token& token, const Macros& macros) {
  if (const auto macro = macros.find(token)) return std::to_string(macro->parameters.size()) + ':' + spell(macro->body);
  return token == "\\empty" ? "0:" : std::string(token.text);
}

/// The condition of an `\ifthenelse`, if it compares two texts or asks whether one is empty.
std::optional<bool> decide(const Tokens& condition, Macros& macros) {
  TokenStream stream({}, nullptr);
  stream.put_back(condition);
  const Token test = stream.next_visible();
  if (test != "\\equal" && test != "\\isempty") return std::nullopt;
  Arguments reader(stream, macros, test);
  const std::string first = reader.name();
  const bool equal = first == (test == "\\equal" ? reader.name() : "");
  return stream.next_visible() ? std::nullopt : std::optional(equal);
}

}  // namespace

/// The tests whose branches are arguments: `\IfValueTF`, `\IfBooleanF`, `\ifthenelse`, `\ifblank` and their kin.
bool Expander::run_test(const Token& command) {
  const std::string_view test = command.text.substr(0, command.text.find_last_not_of("TF") + 1);
  std::string_view branches = "TF";
  Arguments reader(stream_, macros_, command);
  std::optional<bool> holds;
  if (is_one_of(test, {"\\IfValue", "\\IfNoValue", "\\IfBoolean"})) {
    branches = command.text.substr(test.size());
    if (!is_one_of(branches, {"T", "F", "TF"})) return false;
    holds = (reader.name() == absent_argument) == (test == "\\IfNoValue");
  } else if (is_one_of(command.text, {"\\ifstrempty", "\\ifblank"})) {
    holds = reader.name().empty();
  } else if (command == "\\ifthenelse") {
    const Tokens condition = reader.required();
    holds = decide(condition, macros_);
    if (!holds) {
      reader.spend(condition.size());
      stream_.put_back(braced(condition, command));
      return false;
    }
  } else {
    return false;
  }
  Tokens chosen;
  for (const char branch : branches) {
    const Tokens tokens = reader.required();
    if ((branch == 'T') != *holds) continue;
    for (const Token& token : tokens) emit(command, chosen, token);
  }
  stream_.put_back(chosen);
  return true;
}

bool Expander::run_conditional(const Token& command, Mode mode) {
  if (is_one_of(command.text, {"\\else", "\\fi"})) {
    if (decided_.empty()) return false;
    const bool decided = decided_.back();
    if (command == "\\fi" || decided) decided_.pop_back();
    if (command == "\\else" && decided) skip_branch(command);
    return decided;
  }
  if (!opens_conditional(command)) return set_switch(command.text);
  const std::optional<bool> taken = read_condition(command, mode);
  if (!taken || *taken || skip_branch(command) == "\\else") decided_.push_back(taken.has_value());
  return taken.has_value();
}

std::optional<bool> Expander::read_condition(const Token& command, Mode mode) {
  if (const auto state = macros_.switches.find(std::string(command.text.substr(3))); state != macros_.switches.end()) {
    return state->second;
  }
  if (command == "\\iftrue" || command == "\\iffalse") return command == "\\iftrue";
  if (command == "\\ifmmode") return mode != Mode::prose;
  if (command != "\\ifx") return std::nullopt;

  const Tokens pair = {stream_.next_visible(), stream_.next_visible()};
  if (pair[0] == "\\@" || pair[1] == "\\@" || pair[1] == "@") {  // LaTeX's internal names
    stream_.put_back(pair[1]);
    stream_.put_back(pair[0]);
    return std::nullopt;
  }
  if (pair[1] == "\\undefined") return !macros_.find(pair[0]);
  const std::string first = meaning_of(pair[0], macros_);
  const std::string second = meaning_of(pair[1], macros_);
  Arguments(stream_, macros_, command).spend(first.size() + second.size());
  return first == second;
}

bool Expander::set_switch(std::string_view command) {
  const std::string_view state = command.ends_with("true") ? "true" : "false";
  if (!command.ends_with(state)) return false;
  const auto found = macros_.switches.find(std::string(command.substr(1, command.size() - state.size() - 1)));
  if (found == macros_.switches.end()) return false;
  found->second = state == "true";
  return true;
}

/// Packages have tests such as `\ifthenelse{…}` that take braces and no `\fi`.
bool Expander::opens_conditional(const Token& command) {
  if (!command.text.starts_with("\\if") || command == "\\iff") return false;
  if (is_one_of(command.text, {"\\iftrue", "\\iffalse", "\\ifmmode"})) return true;
  if (macros_.switches.contains(std::string(command.text.substr(3)))) return true;
  const Token following = stream_.next();
  stream_.put_back(following);
  return following != "{";
}

/// Returns the `\else` or `\fi` that ends the branch.
Token Expander::skip_branch(const Token& command) {
  int depth = 0;
  while (const Token token = stream_.next()) {
    if (depth == 0 && is_one_of(token.text, {"\\else", "\\fi"})) return token;
    if (token == "\\fi") --depth;
    if (opens_conditional(token)) ++depth;
  }
  Arguments(stream_, macros_, command).fail("has no \\fi, so the rest of the file is not read");
}

}  // namespace hence::document
