#pragma once

#include <string>

namespace hence::document {

/// How a character beyond ASCII is written in LaTeX.
struct Spelling {
  enum class Role { none, symbol, superscript, subscript, accent, radical };
  Role role = Role::none;
  std::string latex;
};

Spelling spelling_of(char32_t code);

}  // namespace hence::document
