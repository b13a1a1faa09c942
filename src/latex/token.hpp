#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace hence::latex {

enum class TokenKind : std::uint8_t {
  digit,
  letter,    ///< Anything that names a symbol: `x`, `\alpha`, `\mathrm{RSS}`, `\mathcal{N}`.
  function,  ///< text: "ln", "tr", ...
  relation,
  open,
  close,
  bar,    ///< `|` or `\|`, which may open, close or separate.
  words,  ///< Prose in `\text`.
  begin,  ///< text: the environment
  end,
  label,  ///< text: the argument of `\label` or `\tag`
  wide_space,
  other,  ///< Operators, punctuation and every other command.
};

/// What the author said a bar does, by `\left`, `\rvert`, `\mid` and the like.
enum class Role : std::uint8_t { unknown, opens, closes, separates };

struct Token {
  TokenKind kind = TokenKind::other;
  std::string text;  ///< In one spelling: `\le` arrives as `\leq`.
  std::size_t offset = 0;
  std::size_t end = 0;
  Role role = Role::unknown;
  bool after_space = false;        ///< A spacing command or a line break comes before it.
  bool after_gap = false;          ///< Blanks come before it.
  std::vector<std::string> cites;  ///< For a relation, the references written over it.

  bool is(std::string_view other) const {
    return text == other && kind != TokenKind::words && kind != TokenKind::label;
  }
  bool opens() const { return kind == TokenKind::open || kind == TokenKind::begin; }
  bool closes() const { return kind == TokenKind::close || kind == TokenKind::end; }
};

using Tokens = std::span<const Token>;

/// Splits a formula into tokens, dropping what only affects its looks. It never fails: what it does not know is left
/// for the parser to refuse.
std::vector<Token> lex(std::string_view formula);

/// The index of the token that closes the one at `open`, or the size if there is none.
std::size_t closing(Tokens tokens, std::size_t open);

/// Whether the tokens start with exactly three digits, as they do after the comma of 2,500.
bool starts_thousands(Tokens tokens);

/// The runs of tokens between separators that lie outside all brackets.
std::vector<Tokens> split(Tokens tokens, std::string_view separator);

}  // namespace hence::latex
