#include "document/span_writer.hpp"

#include <array>
#include <utility>

#include "hence/document/utf8.hpp"

namespace hence::document {
namespace {

using Role = Spelling::Role;

constexpr int in_number = -1;
constexpr std::size_t longest_accented_symbol = 64;

int argument_count(std::string_view command) {
  if (is_one_of(command, {"\\frac", "\\dfrac", "\\tfrac", "\\binom", "\\dbinom", "\\tbinom"})) return 2;
  return static_cast<int>(is_one_of(command, {"\\sqrt", "\\hat", "\\bar", "\\tilde", "\\vec", "\\dot", "\\overline",
                                              "\\widehat", "\\widetilde", "\\mathbf", "\\boldsymbol", "\\mathrm"}));
}

bool takes_text(std::string_view command) {
  return command.starts_with("\\text") ? command != "\\textstyle" && command != "\\textcolor"
                                       : is_one_of(command, {"\\mbox", "\\hbox", "\\intertext", "\\shortintertext",
                                                             "\\label", "\\tag", "\\ref", "\\eqref"});
}

}  // namespace

void SpanWriter::write(const Token& token) {
  follow_groups(token);
  if (groups_.back().is_text) {
    append(token.text, token.origin);
  } else {
    write_maths(token);
  }
}

Span SpanWriter::finish(Position end) && {
  append(std::string(radicals_.size(), '}'), end);
  span_.origins.push_back(end);
  return std::move(span_);
}

void SpanWriter::follow_groups(const Token& token) {
  if (token.is_blank()) return;
  Group& group = groups_.back();
  const bool text_follows = std::exchange(group.text_follows, token.is_command() && takes_text(token.text));
  // The degree in \sqrt[3] is not its argument.
  if (token == "[" && group.awaited > 0 && span_.text.ends_with("\\sqrt")) group.in_degree = true;
  if (group.awaited > 0) --group.awaited;
  if (token == "]" && std::exchange(group.in_degree, false)) group.awaited = 1;
  if (token == "{") {
    groups_.push_back({.is_text = group.is_text || text_follows});
  } else if (token == "}" && groups_.size() > 1) {
    groups_.pop_back();
  } else if (token == "$" && groups_.size() > 1) {
    group.is_text = !group.is_text;
  } else if (token.is_command()) {
    group.awaited = argument_count(token.text);
  }
}

void SpanWriter::write_maths(const Token& token) {
  const char32_t code = first_character(token.text).code;
  const Spelling spelling = code < 0x80 ? Spelling() : spelling_of(code);
  extend_radicals(token.text, token.origin);
  if (spelling.role != Role::none) {
    write_unicode(spelling, token.origin);
  } else if (token != ";" || !decode_entity()) {
    last_symbol_ = span_.text.size();
    // Markdown's authors escape these to keep them from becoming emphasis or a curly quote.
    append(is_one_of(token.text, {"\\_", "\\*", "\\'"}) ? token.text.substr(1) : token.text, token.origin);
  }
  last_role_ = spelling.role;
}

void SpanWriter::write_unicode(const Spelling& spelling, Position origin) {
  if (spelling.role == Role::superscript || spelling.role == Role::subscript) {
    if (spelling.role == last_role_ && span_.text.ends_with('}')) {
      truncate(span_.text.size() - 1);
    } else {
      append(spelling.role == Role::superscript ? "^{" : "_{", origin);
    }
    append(spelling.latex + '}', origin);
  } else if (spelling.role == Role::accent && span_.text.size() - last_symbol_ < longest_accented_symbol) {
    const std::string symbol = span_.text.substr(last_symbol_);
    if (!symbol.empty()) origin = span_.origins[last_symbol_];
    truncate(last_symbol_);
    append(spelling.latex + '{' + symbol + '}', origin);
  } else {
    last_symbol_ = span_.text.size();
    append(spelling.latex, origin);
    after_radical_ = spelling.role == Role::radical;
  }
}

/// `√12` and `√(x + 1)` need braces, since `\sqrt` takes a single token.
void SpanWriter::extend_radicals(std::string_view next, Position origin) {
  const bool is_numeral = is_digit(next.front());
  if (!radicals_.empty() && (radicals_.back() == 0 || (radicals_.back() == in_number && !is_numeral && next != "."))) {
    radicals_.pop_back();
    append("}", origin);
  }
  if (!is_space(next.front()) && std::exchange(after_radical_, false) && (is_numeral || next == "(")) {
    radicals_.push_back(is_numeral ? in_number : 1);
    append("{", origin);
  } else if (!radicals_.empty() && (next == "(" || next == ")")) {
    radicals_.back() += next == "(" ? 1 : -1;
  }
}

/// Markdown's renderers decode these in maths too. The closing semicolon is the current token.
bool SpanWriter::decode_entity() {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 4> entities = {
      {{"&lt", "<"}, {"&gt", ">"}, {"&amp", "&"}, {"&nbsp", " "}}};
  for (const auto& [entity, character] : entities) {
    if (!span_.text.ends_with(entity)) continue;
    last_symbol_ = span_.text.size() - entity.size();
    const Position origin = span_.origins[last_symbol_];
    truncate(last_symbol_);
    append(character, origin);
    return true;
  }
  return false;
}

void SpanWriter::append(std::string_view text, Position origin) {
  if (text.empty()) return;
  if (after_word_ && is_letter(text.front())) span_.text += ' ';
  span_.text += text;
  span_.origins.resize(span_.text.size(), origin);
  after_word_ = text.front() == '\\' && is_letter(text.back());
}

void SpanWriter::truncate(std::size_t size) {
  span_.text.resize(size);
  span_.origins.resize(size);
  last_symbol_ = std::min(last_symbol_, size);
  after_word_ = false;
}

}  // namespace hence::document
