#include <algorithm>
#include <array>
#include <utility>

#include "hence/latex/statement.hpp"
#include "latex/spelling.hpp"
#include "latex/token.hpp"

namespace hence::latex {
namespace {

bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r'; }

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

bool is_word(std::string_view text) {
  return !text.empty() && is_letter(text.front()) &&
         std::all_of(text.begin(), text.end(), [](char c) { return is_letter(c) || is_digit(c) || c == '.'; });
}

bool is_layout(std::string_view environment) {
  constexpr std::array layouts{"split",    "aligned",  "align",     "alignat",     "alignedat", "gather",
                               "gathered", "equation", "eqnarray",  "multline",    "flalign",   "displaymath",
                               "math",     "dmath",    "multlined", "subequations"};
  return std::find(layouts.begin(), layouts.end(), environment) != layouts.end();
}

// The labels and equation numbers in a note such as `\eqref{a}, (3)`.
std::vector<std::string> references_in(std::string_view note) {
  std::vector<std::string> found;
  for (const auto& [open, close] : {std::pair{std::string_view("ref{"), '}'}, std::pair{std::string_view("("), ')'}}) {
    for (std::size_t at = note.find(open); at != std::string_view::npos; at = note.find(open, at)) {
      const std::size_t start = at + open.size();
      at = std::min(note.find(close, start), note.size());
      found.emplace_back(note.substr(start, at - start));
    }
  }
  return found;
}

class Lexer {
 public:
  explicit Lexer(std::string_view text) : text_(text), stop_(text.size()) {}

  std::vector<Token> run() && {
    scan();
    return std::move(tokens_);
  }

 private:
  struct Range {
    std::size_t begin = 0;
    std::size_t end = 0;
  };

  std::string_view view(Range range) const { return text_.substr(range.begin, range.end - range.begin); }
  bool next_is(char c) const { return at_ < stop_ && text_[at_] == c; }

  void scan() {
    while (skip_blanks(), at_ < stop_) {
      start_ = at_;
      if (is_letter(text_[at_])) {
        letters();
      } else if (is_digit(text_[at_])) {
        emit(TokenKind::digit, text_.substr(at_++, 1));
      } else {
        symbol(read_unit());
      }
    }
  }

  void scan_group(Range range) {
    if (depth_ >= max_depth) return emit(TokenKind::other, "(nesting past the limit)");
    const Range outer{std::exchange(at_, range.begin), std::exchange(stop_, range.end)};
    ++depth_;
    emit(TokenKind::open, "{");
    scan();
    emit(TokenKind::close, "}");
    --depth_;
    at_ = outer.begin;
    stop_ = outer.end;
  }

  void skip_blanks() {
    for (; at_ < stop_ && is_blank(text_[at_]); ++at_) gap_ = true;
  }

  // A command, or one character of UTF-8.
  std::string_view read_unit() {
    const std::size_t begin = at_++;
    if (text_[begin] == '\\' && at_ < stop_ && is_letter(text_[at_++])) {
      while (at_ < stop_ && is_letter(text_[at_])) ++at_;
    }
    while (at_ < stop_ && (static_cast<unsigned char>(text_[at_]) & 0xC0U) == 0x80U) ++at_;
    return view({begin, at_});
  }

  Range read_argument() {
    if (next_is('*')) ++at_;
    while (at_ < stop_ && is_blank(text_[at_])) ++at_;
    const std::size_t begin = at_;
    if (at_ == stop_) return {at_, at_};
    if (read_unit() != "{") return {begin, at_};
    for (int depth = 1; at_ < stop_;) {
      const std::string_view unit = read_unit();
      depth += static_cast<int>(unit == "{") - static_cast<int>(unit == "}");
      if (depth == 0) return {begin + 1, at_ - 1};
    }
    return {begin + 1, at_};
  }

  // An argument that may itself start with a command that takes one, as in `_\text{sum}`.
  void skip_script() {
    const std::optional<Spelling> how = spelling_of(view(read_argument()));
    if (how && (how->action == Action::text || how->action == Action::upright)) read_argument();
  }

  void emit(TokenKind kind, std::string_view text, Role role = Role::unknown) {
    const Role sized = std::exchange(role_, Role::unknown);
    tokens_.push_back({.kind = kind,
                       .text = std::string(text),
                       .offset = start_,
                       .end = at_,
                       .role = role == Role::unknown ? sized : role,
                       .after_space = std::exchange(space_, false),
                       .after_gap = std::exchange(gap_, false)});
  }

  bool previous_is(std::string_view text) const { return !tokens_.empty() && tokens_.back().is(text); }

  void name(std::string_view word) {
    if (word.ends_with('.') && word.find('.') + 1 == word.size()) word.remove_suffix(1);
    if (const auto function = function_named(word)) return emit(TokenKind::function, *function);
    emit(TokenKind::letter, "\\mathrm{" + std::string(word) + "}");
  }

  void letters() {
    std::size_t end = at_;
    if (at_ == 0 || !is_letter(text_[at_ - 1])) {
      while (end < stop_ && is_letter(text_[end])) ++end;
    }
    if (const std::string_view word = view({at_, end}); is_typed_bare(word) || is_abbreviation(word)) {
      const std::string_view rest = trimmed(view({end, stop_}));
      if (is_abbreviation(word) || rest.starts_with('(') || rest.starts_with('[') || rest.starts_with("\\left")) {
        at_ = end;
        return name(word);
      }
    }
    emit(TokenKind::letter, text_.substr(at_++, 1));
  }

  void symbol(std::string_view unit) {
    if (unit.size() == 2 && unit[0] == '\\' && is_blank(unit[1])) unit = "\\,";
    if (unit == ":" && next_is('=')) return ++at_, emit(TokenKind::relation, ":=");
    if (unit == "=" && next_is(':')) return ++at_, emit(TokenKind::relation, "=:");
    if (unit == "." && view({at_, stop_}).starts_with("..")) return at_ += 2, emit(TokenKind::other, "\\dots");
    if (unit == "\\xrightarrow") return skip_option(), read_argument(), emit(TokenKind::relation, "\\to");
    if (const std::optional<Spelling> how = spelling_of(unit)) return act(*how);
    if (unit.starts_with('\\') && function_named(unit.substr(1))) return name(unit.substr(1));
    emit(TokenKind::other, unit);
  }

  void act(const Spelling& how) {
    switch (how.action) {
      case Action::emit:
        emit(how.kind, how.text, how.role);
        if (how.text == "\\\\") skip_row_spacing();
        break;
      case Action::skip: break;
      case Action::space: space_ = true; break;
      case Action::skip_argument: read_argument(); break;
      case Action::size: size(how.role); break;
      case Action::upright: upright(); break;
      case Action::text: text(); break;
      case Action::font: font(how.text); break;
      case Action::label: emit(TokenKind::label, trimmed(view(read_argument()))); break;
      case Action::stack: stack(how.text == "\\underset"); break;
      case Action::brace: brace(); break;
      case Action::environment: environment(how.text == "\\begin"); break;
    }
  }

  void skip_option() {
    if (next_is('[')) at_ = std::min(text_.find(']', at_), stop_ - 1) + 1;
  }

  void skip_row_spacing() {
    const std::string_view rest = view({at_, std::min(stop_, at_ + 12)});
    const std::string_view option = rest.substr(0, rest.find(']'));
    for (const char* unit : {"pt", "em", "ex", "mm", "cm", "in"}) {
      if (option.ends_with(unit)) return skip_option();
    }
  }

  void size(Role role) {
    skip_blanks();
    if (next_is('.')) {
      ++at_;
    } else if (role != Role::unknown && (next_is('<') || next_is('>'))) {
      const bool opens = text_[at_++] == '<';
      emit(opens ? TokenKind::open : TokenKind::close, opens ? "\\langle" : "\\rangle");
    } else {
      role_ = role;
    }
  }

  // `{\rm Var}` reaches to the end of its group, where `\mathrm` takes an argument.
  Range read_styled() {
    if (!previous_is("{") || at_ - start_ > 4 || next_is('{')) return read_argument();
    skip_blanks();
    const std::size_t begin = at_;
    while (at_ < stop_ && is_letter(text_[at_])) ++at_;
    return at_ > begin ? Range{begin, at_} : read_argument();
  }

  void upright() {
    const Range range = read_styled();
    std::string word(trimmed(view(range)));
    if (word == "arg\\,max" || word == "arg\\,min") word.erase(3, 2);
    if (is_connective(word)) return emit(TokenKind::words, word);
    if (is_word(word)) return name(word);
    scan_group(range);
  }

  void text() {
    const std::string_view content = view(read_argument());
    if (trimmed(content).empty()) {
      space_ = true;
    } else if (is_word(content) && !is_connective(content)) {
      name(content);
    } else {
      emit(TokenKind::words, trimmed(content));
    }
  }

  void font(std::string_view command) {
    const Range range = read_styled();
    std::string_view content = trimmed(view(range));
    if (command == "\\mathbf" && is_accent(content)) {  // \boldsymbol\hat{x}
      emit(TokenKind::other, content);
      return font(command);
    }
    const std::optional<Spelling> how = spelling_of(content);
    if (is_word(content) || content == "0" || content == "1" || (how && how->kind == TokenKind::letter)) {
      return emit(TokenKind::letter, std::string(command) + "{" + std::string(content) + "}");
    }
    const std::size_t first = tokens_.size();
    scan_group(range);
    const auto letter = std::find_if(tokens_.begin() + static_cast<std::ptrdiff_t>(first), tokens_.end(),
                                     [](const Token& token) { return token.kind == TokenKind::letter; });
    if (letter != tokens_.end()) letter->text = std::string(command) + "{" + letter->text + "}";
  }

  // A note over a relation sign is kept for its references; under an operator it is a subscript.
  void stack(bool under) {
    const std::size_t begin = start_;
    const Range note = read_argument();
    const std::size_t first = tokens_.size();
    scan_group(read_argument());
    if (tokens_.size() != first + 3) return;
    tokens_[first] = std::move(tokens_[first + 1]);
    tokens_.resize(first + 1);
    Token& token = tokens_.back();
    if (token.kind == TokenKind::relation) {
      const std::string_view words = view(note);
      token.offset = begin;
      token.end = at_;
      token.cites = references_in(words);
      const bool defines = words == "\\Delta" || words == "\\triangle" || words == "def" || words.ends_with("{def}");
      if (token.is("=") && defines) token.text = ":=";
      if (token.is("=") && words == "!") token.text = "\\stackrel{!}{=}";
    } else if (under) {
      emit(TokenKind::other, "_");
      scan_group(note);
    }
  }

  void brace() {
    scan_group(read_argument());
    skip_blanks();
    if (next_is('_') || next_is('^')) {
      ++at_;
      skip_script();
    }
  }

  void environment(bool begins) {
    std::string_view name = trimmed(view(read_argument()));
    if (name.ends_with('*')) name.remove_suffix(1);
    if (begins && (name == "array" || name.ends_with("at") || name == "IEEEeqnarray")) read_argument();
    if (!begins) {
      const bool shown = environments_.empty() ? !is_layout(name) : environments_.back();
      if (!environments_.empty()) environments_.pop_back();
      if (shown) emit(TokenKind::end, name);
      return;
    }
    if (previous_is("\\{") && tokens_.back().role == Role::opens) {  // \left\{ \begin{array} … \right.
      tokens_.pop_back();
      name = "cases";
    }
    // Whatever opens a formula only lays it out, unless it is a value.
    const bool is_value = name.ends_with("matrix") || name.ends_with("cases");
    environments_.push_back(!is_layout(name) && (is_value || !tokens_.empty()));
    if (environments_.back()) emit(TokenKind::begin, name == "dcases" ? "cases" : name);
  }

  std::string_view text_;
  std::size_t stop_;
  std::size_t at_ = 0;
  std::size_t start_ = 0;
  int depth_ = 0;
  bool space_ = false;
  bool gap_ = false;
  Role role_ = Role::unknown;
  std::vector<bool> environments_;  // Whether each open environment was emitted.
  std::vector<Token> tokens_;
};

}  // namespace

std::vector<Token> lex(std::string_view formula) { return Lexer(formula).run(); }

std::size_t closing(Tokens tokens, std::size_t open) {
  int depth = 0;
  for (std::size_t i = open; i < tokens.size(); ++i) {
    depth += static_cast<int>(tokens[i].opens()) - static_cast<int>(tokens[i].closes());
    if (depth == 0) return i;
  }
  return tokens.size();
}

bool starts_thousands(Tokens tokens) {
  const auto ends_number = [](const Token& token) {
    return token.kind != TokenKind::digit || token.after_gap || token.after_space;
  };
  return std::find_if(tokens.begin(), tokens.end(), ends_number) - tokens.begin() == 3;
}

std::vector<Tokens> split(Tokens tokens, std::string_view separator) {
  std::vector<Tokens> parts;
  std::size_t start = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].opens()) {
      i = closing(tokens, i);
    } else if (tokens[i].is(separator)) {
      parts.push_back(tokens.subspan(start, i - start));
      start = i + 1;
    }
  }
  parts.push_back(tokens.subspan(start));
  return parts;
}

}  // namespace hence::latex
