#include "document/expander.hpp"

#include <fmt/format.h>

namespace hence::document {

Token Expander::next(Mode mode) {
  for (;;) {
    const Token token = stream_.next();
    if (!token.is_command()) return token;
    if (!token.expanded) {
      written_call_ = token;
      produced_ = 0;
    }
    if (!run(token, mode)) return token;
  }
}

bool Expander::run(const Token& command, Mode mode) {
  if (const auto macro = macros_.find(command)) {
    expand(command, *macro, mode == Mode::argument);
    return true;
  }
  if (command == "\\ensuremath" && mode != Mode::prose) {
    expand(command, {.parameters = {{}}, .body = {{"#"}, {"1"}}}, mode == Mode::argument);
    return true;
  }
  return is_one_of(command.text, {"\\relax", "\\protect", "\\xspace", "\\global", "\\long"}) ||
         read_definition(command, stream_, macros_) || run_environment(command) || run_test(command) ||
         run_conditional(command, mode);
}

void Expander::expand(const Token& call, const Macro& macro, bool braced) {
  Arguments reader(stream_, macros_, call);
  reader.spend(1 + macro.prefix.size() + macro.parameters.size() + macro.body.size());
  for (const Token& token : macro.prefix) {
    if (!token.is_blank() && !stream_.accept(token.text)) reader.fail("does not match its definition");
  }
  std::vector<std::optional<Tokens>> arguments;
  arguments.reserve(macro.parameters.size());
  for (const Parameter& parameter : macro.parameters) arguments.push_back(reader.read(parameter));

  Tokens expansion;
  const auto emit_at_call = [&](const Token& token) {
    emit(call, expansion, {.text = token.text, .origin = call.origin, .original = token.original});
  };
  if (braced) emit_at_call({"{"});
  for (std::size_t i = 0; i < macro.body.size(); ++i) {
    const bool marked = macro.body[i] == "#" && i + 1 < macro.body.size();
    if (marked) ++i;  // ## stands for #
    const std::size_t index = macro.body[i].text.front() - '1';
    if (!marked || index >= arguments.size()) {
      emit_at_call(macro.body[i]);
    } else if (arguments[index]) {
      for (const Token& token : *arguments[index]) emit(call, expansion, token);
    } else {
      for (const Token& token : macro.parameters[index].fallback) emit_at_call(token);
    }
  }
  if (braced) emit_at_call({"}"});
  stream_.put_back(expansion);
}

void Expander::emit(const Token& call, Tokens& expansion, Token token) {
  Arguments(stream_, macros_, call).spend(token.text.size());
  produced_ += token.text.size();
  if (produced_ > limits::expansion_bytes) {
    stream_.drop_expansion();
    throw RunawayMacro(written_call_.origin,
                       fmt::format("{:.60} expands to more than {} bytes; does a macro call itself?",
                                   written_call_.text, limits::expansion_bytes));
  }
  token.expanded = true;
  expansion.push_back(token);
}

bool Expander::run_environment(const Token& command) {
  if (!is_one_of(command.text, {"\\begin", "\\end"}) || macros_.by_name.empty()) return false;
  Tokens group = {stream_.next_visible()};
  if (group.front() != "{") {
    stream_.put_back(group.front());
    return false;
  }
  std::string name = std::string(command.text.substr(1)) + ' ';
  Token token = stream_.next();
  for (; is_letter(at(token.text, 0)) || token == "*"; token = stream_.next()) {
    name += token.text;
    group.push_back(token);
  }
  if (const auto macro = token == "}" ? macros_.find({name}) : nullptr) {
    expand(command, *macro, false);
    return true;
  }
  stream_.put_back(token);
  stream_.put_back(group);
  return false;
}

/// `\IfValueTF`, `\IfNoValueT`, `\IfBooleanF` and so on.
bool Expander::run_test(const Token& command) {
  const std::string_view test = command.text.substr(0, command.text.find_last_not_of("TF") + 1);
  const std::string_view branches = command.text.substr(test.size());
  if (!is_one_of(test, {"\\IfValue", "\\IfNoValue", "\\IfBoolean"}) || !is_one_of(branches, {"T", "F", "TF"}))
    return false;
  Arguments reader(stream_, macros_, command);
  const bool holds = (reader.name() == absent_argument) == (test == "\\IfNoValue");
  Tokens chosen;
  for (const char branch : branches) {
    const Tokens tokens = reader.required();
    if ((branch == 'T') != holds) continue;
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

  const auto state = macros_.switches.find(std::string(command.text.substr(3)));
  const bool is_switch = state != macros_.switches.end();
  if (!is_switch && !is_one_of(command.text, {"\\iftrue", "\\iffalse", "\\ifmmode"})) {
    decided_.push_back(false);
    return false;
  }
  const bool taken = is_switch ? state->second : command == "\\ifmmode" ? mode != Mode::prose : command == "\\iftrue";
  if (taken || skip_branch(command) == "\\else") decided_.push_back(true);
  return true;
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
