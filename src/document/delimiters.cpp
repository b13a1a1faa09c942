#include "document/delimiters.hpp"

#include "document/text.hpp"
#include "hence/document/utf8.hpp"

namespace hence::document {
namespace {

// How far to look past a `$` inside braces, as in `$x \text{ if $y$}$`, before taking the braces to be unbalanced.
constexpr std::size_t longest_nested_text = 500;

bool contains_any(std::string_view text, std::string_view bytes) { return text.find_first_of(bytes) != none; }

/// Letters of the scripts that formulas do not use.
bool is_prose_letter(char32_t code) { return (code >= 0x400 && code < 0x1D00) || (code >= 0x3040 && code < 0xD7B0); }

/// Whether there is a word outside braces that is neither a command nor a part of an expression.
bool has_words(std::string_view text, std::size_t shortest) {
  int depth = 0;
  for (std::size_t i = 0; i < text.size();) {
    const auto [code, size] = first_character(text.substr(i));
    depth += static_cast<int>(code == '{') - static_cast<int>(code == '}');
    if (depth == 0 && is_prose_letter(code)) return true;
    std::size_t end = i;
    while (is_letter(at(text, end))) ++end;
    const bool stands_alone = (i == 0 || is_space(text[i - 1]) || text[i - 1] == '*') &&
                              (end == text.size() || contains_any(" \t\n,.:;*", text.substr(end, 1)));
    if (depth == 0 && end - i >= shortest && stands_alone) return true;
    i = std::max(end, i + size);
  }
  return false;
}

bool has_maths(std::string_view text) { return contains_any(text, "\\^_=<>"); }

/// The next `$` of the paragraph outside braces, or else the next one at all.
std::size_t next_dollar(std::string_view text, std::size_t from) {
  std::size_t first = none;
  int depth = 0;
  for (std::size_t i = from; i < text.size() && (first == none || i < first + longest_nested_text); ++i) {
    if (text[i] == '`' || (text[i] == '\n' && ends_paragraph(text, i))) break;
    depth += static_cast<int>(text[i] == '{') - static_cast<int>(text[i] == '}');
    if (text[i] == '$' && depth <= 0) return i;
    if (text[i] == '$' && first == none) first = i;
    if (text[i] == '\\') ++i;
  }
  return first;
}

/// Whether a display's body runs into a paragraph of prose, as it does when its closing delimiter is missing.
bool runs_into_prose(std::string_view body) {
  std::size_t start = none;
  for (std::size_t i = end_of_line(body, 0);; i = end_of_line(body, i + 1)) {
    if (i < body.size() && !ends_paragraph(body, i)) continue;
    const std::string_view paragraph = start == none ? "" : body.substr(start, i - start);
    const bool is_commented = contains_any(paragraph, "%") || paragraph.find("<!--") != none;
    if (has_words(paragraph, 2) && !is_commented && (contains_any(paragraph, "$") || !has_maths(paragraph))) {
      if (!contains_any(paragraph, "+&") || contains_any(paragraph, "$")) return true;
    }
    if (i == body.size()) return false;
    start = i;
  }
}

}  // namespace

bool ends_paragraph(std::string_view text, std::size_t offset) {
  const std::string_view next = text.substr(std::min(text.find_first_not_of(" \t>", offset + 1), text.size()));
  return next.empty() || next.front() == '\n' || next.starts_with("```") || next.starts_with("~~~") ||
         next.starts_with("# ") || next.starts_with("##");
}

Closing close_inline(std::string_view text, std::size_t opener) {
  const char before = at(text, opener - 1);
  const char after = at(text, opener + 1);
  const bool leads_price = is_digit(after) || (after == ' ' && is_digit(at(text, opener + 2)));
  const bool trails_price = (is_digit(before) || (before == ' ' && is_digit(at(text, opener - 2)))) &&
                            contains_any(" \n,.;)/", text.substr(opener + 1, 1));
  const std::size_t closer = next_dollar(text, opener + 1);
  const std::string_view body = text.substr(opener + 1, closer == none ? 80 : closer - opener - 1);
  const Closing rejected{!leads_price && !trails_price && has_maths(body.substr(0, body.find('\n')))
                             ? Closing::Kind::unclosed
                             : Closing::Kind::prose};
  if (closer == none) return rejected;

  const char inner = text[closer - 1];
  const char outer = at(text, closer + 1);
  const bool could_open = (is_space(inner) || inner == '(') && (is_letter(outer) || outer == '\\' || outer == '$');
  if (could_open && outer == '$') return rejected;
  if ((leads_price || trails_price) && !has_maths(body)) {
    if (is_digit(outer) || could_open || has_words(body, 3) ||
        (trails_price && is_digit(trim(body).empty() ? ' ' : trim(body).back()))) {
      return rejected;
    }
  } else if ((could_open || (is_space(inner) && is_digit(outer))) && !is_space(after) && has_words(body, 3)) {
    return rejected;
  }
  return {Closing::Kind::formula, closer};
}

Closing close_pair(std::string_view text, std::size_t body, std::string_view opener, std::string_view closer) {
  // Markdown also writes a plain bracket as \[.
  const bool may_be_escape = opener.ends_with('[') || opener.ends_with('(');
  for (std::size_t i = body; i < text.size(); ++i) {
    if (text[i] == closer.front() && text.substr(i).starts_with(closer)) {
      const std::string_view inside = text.substr(body, i - body);
      if (opener.ends_with('[') && !has_maths(inside) && !contains_any(inside, "+\n")) return {};
      return {runs_into_prose(inside) ? Closing::Kind::unclosed : Closing::Kind::formula, i};
    }
    if (text[i] == opener.front() && text.substr(i).starts_with(opener)) break;
    if (text[i] == '\\') ++i;
  }
  const bool looks_meant = !may_be_escape || has_maths(trim(text.substr(body, 40)));
  return {looks_meant ? Closing::Kind::unclosed : Closing::Kind::prose};
}

}  // namespace hence::document
