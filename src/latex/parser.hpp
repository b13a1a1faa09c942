#pragma once

#include <optional>
#include <string>
#include <vector>

#include "hence/latex/statement.hpp"
#include "latex/reach.hpp"
#include "latex/token.hpp"

namespace hence::latex {

struct ParseError {
  std::size_t offset = 0;
  std::string message;
};

/// Parses one side, or describes why it cannot be.
Side parse_side(Tokens tokens, std::string_view formula, const Vocabulary& vocabulary);

/// Recursive descent over the tokens of one expression. Its parts are in the files parse_*.cpp, one for each kind of
/// notation. Failures throw `ParseError`.
class Parser {
 public:
  Parser(Tokens tokens, const Vocabulary& vocabulary) : tokens_(tokens), vocabulary_(vocabulary) {}

  /// All of the tokens: an expression, a relation, or a list of them.
  Tree whole();

 private:
  struct Scripts {
    std::optional<Tokens> below;
    std::optional<Tokens> above;
  };
  // An integral whose body is being read.
  struct OpenIntegral {
    Tree differential;
    int level = 0;  // The bracket depth of its sign.
    int script_level = 0;
    bool ends = false;  // The differential came after the body, and so ends it.
    bool empty = true;  // Nothing of the body has been read.
  };

  // parse_operators.cpp
  const Token& peek(std::size_t ahead = 0) const;
  bool done() const { return at_ >= tokens_.size(); }
  bool accept(std::string_view text);
  [[noreturn]] void fail(const std::string& message) const;
  [[noreturn]] void unexpected() const;
  void check_depth(const Tree& tree) const;
  /// Runs `rule` on other tokens, which it must use up.
  Tree within(Tokens tokens, Tree (Parser::*rule)() = &Parser::whole);
  /// Like `within`, but what cannot be parsed becomes an opaque node.
  Tree within_or_opaque(Tokens tokens);
  Tree list();
  Tree proposition();
  Tree relation();
  Tree operation();
  Tree sum();
  Tree term();
  bool starts_factor() const;

  // parse_factors.cpp
  void factor(Gap gap, std::vector<Item>& items);
  Tree primary();
  Tree numeral();
  Tree command();
  Tree fraction();
  Tokens bracketed();
  Tokens argument();
  Item function();

  // parse_brackets.cpp
  Tree group();
  Tree bars();
  std::optional<std::size_t> closing_bar(std::size_t open) const;
  Tree environment();
  Tree cases(Tokens body);
  Tree condition(Tokens tokens);
  Tree matrix(Tokens body);

  // parse_symbols.cpp
  Tree accented();
  Tree decorated(const Tree& name);
  Tree superscripted(const Tree& base, Tokens above);
  Tree postfix(Tree base);
  Scripts scripts();
  Tree script(const std::optional<Tokens>& tokens);
  std::vector<Tree> subscripts(Tokens tokens);
  Tree subscript_run();

  // parse_calls.cpp
  Tree call_or_product(const Tree& head);
  Tree call(const Tree& head);
  std::optional<std::size_t> separator_in(Tokens arguments) const;

  // parse_calculus.cpp
  std::optional<Item> prefix_operator();
  Tree integral();
  bool at_differential() const;
  void differential();
  bool integral_ended() const;
  std::optional<Item> derivative();
  Tree derivative_variables();
  Tree evaluation_bar(const Tree& body);

  Tokens tokens_;
  const Vocabulary& vocabulary_;
  std::size_t at_ = 0;
  int level_ = 0;
  int script_level_ = 0;
  std::size_t work_ = 0;
  std::vector<OpenIntegral> integrals_;
};

/// Tokens as normalised text.
std::string spell(Tokens tokens);

}  // namespace hence::latex
