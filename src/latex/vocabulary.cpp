#include <algorithm>

#include "hence/latex/statement.hpp"
#include "latex/token.hpp"

namespace hence::latex {
namespace {

// X'X, or (y - Xb)'(y - Xb): no one multiplies a derivative so.
bool transposes_with_prime(Tokens tokens) {
  for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
    if (!tokens[i].is("'")) continue;
    const Token& before = tokens[i - 1];
    const Token& after = tokens[i + 1];
    const bool capital = before.kind == TokenKind::letter && (before.text.size() > 1 || before.text[0] < 'a');
    if ((capital && after.is(before.text)) || (before.is(")") && after.is("("))) return true;
  }
  return false;
}

void learn_node(Vocabulary& vocabulary, const Node& node) {
  const auto add_numbers = [&](std::size_t from, std::size_t to) {
    for (std::size_t i = from; i < std::min(to, node.args.size()); ++i) {
      if (const Node& arg = *likeliest(node.args[i]); arg.is(Kind::symbol)) vocabulary.numbers.insert(arg.key);
    }
  };
  switch (node.kind) {
    case Kind::product:
      // A symbol before a bracket is the very case in doubt.
      for (std::size_t i = 0; i < node.args.size(); ++i) {
        if (i + 1 == node.args.size() || !likeliest(node.args[i + 1])->is(Kind::sum)) add_numbers(i, i + 1);
      }
      break;
    case Kind::power:
      if (node.args[1]->key != "- 1") add_numbers(0, 2);
      break;
    case Kind::sum:
    case Kind::negate:
    case Kind::fraction:
    case Kind::transpose:
    case Kind::factorial:
    case Kind::binomial:
    case Kind::function:
    case Kind::bars: add_numbers(0, node.args.size()); break;
    case Kind::big: add_numbers(2, 3); break;
    case Kind::apply: {
      const std::vector<Tree>& arguments = node.args[1]->args;
      if (arguments.size() > 1 || !node.text.empty() || likeliest(arguments.front())->is(Kind::symbol)) {
        vocabulary.functions.insert(node.args[0]->key);
      }
      break;
    }
    default: break;
  }
}

}  // namespace

void learn(Vocabulary& vocabulary, std::string_view formula) {
  vocabulary.prime_transposes = vocabulary.prime_transposes || transposes_with_prime(lex(formula));
  for (const Statement& statement : parse_statements(formula, {})) {
    for (const Side& side : statement.sides) {
      if (!side.tree) continue;
      walk(side.tree, [&](const Tree& node) {
        learn_node(vocabulary, *node);
        return true;
      });
    }
  }
}

}  // namespace hence::latex
