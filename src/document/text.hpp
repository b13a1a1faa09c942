#pragma once

#include <algorithm>
#include <initializer_list>
#include <string_view>

namespace hence::document {

/// What a search returns when it fails.
constexpr std::size_t none = std::string_view::npos;

// <cctype> depends on the locale, and is undefined for the bytes of UTF-8.
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_space(char c) { return c == ' ' || c == '\t' || c == '\n'; }

/// The byte at `offset`, or NUL outside the text.
constexpr char at(std::string_view text, std::size_t offset) { return offset < text.size() ? text[offset] : '\0'; }

constexpr std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

constexpr std::size_t end_of_line(std::string_view text, std::size_t offset) {
  return std::min(text.find('\n', offset), text.size());
}

constexpr bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

/// Whether an environment's body is a formula.
constexpr bool is_maths_environment(std::string_view name) {
  if (name.ends_with('*')) name.remove_suffix(1);
  return is_one_of(name, {"equation", "align", "alignat", "flalign", "gather", "multline", "eqnarray", "displaymath",
                          "math", "dmath", "IEEEeqnarray", "aligned", "gathered", "split"});
}

}  // namespace hence::document
