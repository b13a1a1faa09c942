#include "document/expander.hpp"

#include <fmt/format.h>

#include <map>

namespace hence::document {
namespace {

constexpr int deepest_recursion = 64;
constexpr std::size_t longest_name = 100;

/// Commands that print nothing, and how many arguments each takes.
const std::map<std::string_view, int> silent_commands = {
    {"\\relax", 0},     {"\\protect", 0},     {"\\xspace", 0},         {"\\global", 0},     {"\\long", 0},
    {"\\delimsize", 0}, {"\\stepcounter", 1}, {"\\refstepcounter", 1}, {"\\setcounter", 2}, {"\\addtocounter", 2}};

/// Counts one level of recursion while it lives.
class Deeper {
 public:
  explicit Deeper(int& depth) : depth_(++depth) {}
  Deeper(const Deeper&) = delete;
  Deeper& operator=(const Deeper&) = delete;
  ~Deeper() { --depth_; }

 private:
  int& depth_;
};

}  // namespace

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
  if (expand_once(command, mode)) return true;
  if (command == "\\ensuremath" && mode != Mode::prose) {
    expand(command, {.parameters = {{}}, .body = {{"#"}, {"1"}}}, mode == Mode::argument);
    return true;
  }
  if (const auto silent = silent_commands.find(command.text); silent != silent_commands.end()) {
    for (int i = 0; i < silent->second; ++i) Arguments(stream_, macros_, command).required();
    return true;
  }
  return read_definition(command, stream_, macros_) || run_environment(command) || run_test(command);
}

bool Expander::expand_once(const Token& command, Mode mode) {
  if (const auto macro = macros_.find(command)) {
    expand(command, *macro, mode == Mode::argument);
    return true;
  }
  if (!is_one_of(command.text, {"\\csname", "\\expandafter"})) return run_conditional(command, mode);
  // Only these two make the expander call itself.
  if (depth_ >= deepest_recursion) Arguments(stream_, macros_, command).fail("is nested too deeply");
  const Deeper deeper(depth_);
  if (command == "\\csname") {
    build_name(command);
  } else {
    expand_after();
  }
  return true;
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

/// `\csname name\endcsname` becomes `\name`.
void Expander::build_name(const Token& command) {
  std::string name = "\\";
  for (Token token = next(Mode::prose); token != "\\endcsname"; token = next(Mode::prose)) {
    if (!token || token.is_command() || name.size() > longest_name) {
      stream_.put_back(token);
      Arguments(stream_, macros_, command).fail("does not spell a name");
    }
    if (!token.is_blank()) name += token.text;
  }
  Tokens built;
  emit(command, built, {*macros_.built_names.insert(name).first, command.origin});
  stream_.put_back(built);
}

void Expander::expand_after() {
  const Token kept = stream_.next_visible();
  const Token token = stream_.next_visible();
  if (!token.is_command() || !expand_once(token, Mode::prose)) stream_.put_back(token);
  stream_.put_back(kept);
}

}  // namespace hence::document
