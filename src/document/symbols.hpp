#pragma once

#include <string>
#include <string_view>

namespace hence::document {

/// How a character beyond ASCII is written in LaTeX.
struct Spelling {
  enum class Role { none, symbol, superscript, subscript, accent, radical };
  Role role = Role::none;
  std::string latex;
};

Spelling spelling_of(char32_t code);

/// The reverse: a character that is spelt so, or nothing.
std::string_view character_for(Spelling::Role role, std::string_view latex);

}  // namespace hence::document
