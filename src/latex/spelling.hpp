#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "latex/token.hpp"

namespace hence::latex {

/// What the lexer does on meeting a command.
enum class Action : std::uint8_t {
  emit,           ///< one token
  skip,           ///< nothing: it changes only the looks
  space,          ///< marks the next token
  skip_argument,  ///< drops it and its argument
  size,           ///< `\left`, `\big` and the like
  upright,        ///< `\mathrm`, `\operatorname`
  text,
  font,  ///< makes a different symbol of a letter
  label,
  stack,  ///< `\overset` and the like
  brace,  ///< `\underbrace`
  environment,
};

struct Spelling {
  Action action = Action::emit;
  TokenKind kind = TokenKind::other;
  std::string_view text;  ///< The one spelling that later stages see.
  Role role = Role::unknown;
};

/// How to treat a command or a character, unless it is an ordinary one.
std::optional<Spelling> spelling_of(std::string_view written);

/// The usual name of a function that needs no brackets: "tr" for "Tr" and "trace".
std::optional<std::string_view> function_named(std::string_view word);

/// Whether authors often type this operator or law as plain letters, as in `Var(X)`.
bool is_typed_bare(std::string_view word);

/// Whether these plain letters name one quantity wherever they stand, as `RSS` does.
bool is_abbreviation(std::string_view word);

/// Whether a lone word in `\text` joins statements, rather than naming a quantity.
bool is_connective(std::string_view word);

bool is_accent(std::string_view command);

}  // namespace hence::latex
