// A symbol before a bracket: a call, as in f(1-q), or a product, as in q(1-q).
#include <algorithm>
#include <array>

#include "latex/parser.hpp"

namespace hence::latex {
namespace {

// Heads that are operators wherever a bracket follows them.
bool is_operator_name(const Node& head, const Token& bracket) {
  constexpr std::array always{"\\Gamma",       "\\psi",         "\\psi'",      "\\Phi",
                              "\\mathbb{E}",   "\\mathrm{E}",   "\\mathbb{P}", "\\mathrm{Pr}",
                              "\\mathrm{Var}", "\\mathrm{Cov}", "\\mathbb{V}", "\\mathcal{N}",
                              "\\mathcal{O}",  "\\mathrm{KL}",  "\\mathrm{p}", "\\mathbf{E}"};
  return std::find(always.begin(), always.end(), head.text) != always.end() || (head.text == "E" && bracket.is("["));
}

bool is_usually_function(const Node& head) {
  constexpr std::array usual{"f", "g", "h", "F", "G", "O", "o", "E", "P", "\\phi", "\\varphi", "\\ell", "\\zeta"};
  return std::find(usual.begin(), usual.end(), head.text) != usual.end() || head.text.starts_with("\\mathrm") ||
         head.text.starts_with("\\mathcal") || head.text.starts_with("\\mathbb") || head.text.ends_with('\'');
}

bool is_simple(const Tree& tree) {
  const Node& node = *likeliest(tree);
  return node.is(Kind::symbol) || node.is(Kind::number) || (node.is(Kind::apply) && is_simple(node.args[0]));
}

}  // namespace

std::optional<std::size_t> Parser::separator_in(Tokens arguments) const {
  Parser inner(arguments, vocabulary_);
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Token& token = arguments[i];
    if (token.opens()) {
      i = closing(arguments, i);
    } else if (token.is(";")) {
      return i;
    } else if (token.kind == TokenKind::bar) {
      const std::optional<std::size_t> close = inner.closing_bar(i);
      const bool evaluates = i + 1 < arguments.size() && arguments[i + 1].is("_");
      if (!close && !evaluates) return i;
      if (close) i = *close + static_cast<std::size_t>(arguments[i + 1].is("|") && *close > i + 1);
    }
  }
  return std::nullopt;
}

Tree Parser::call(const Tree& head) {
  Tokens before = bracketed();
  std::string separator;
  std::vector<Tree> after;
  for (Tokens rest = before; const std::optional<std::size_t> at = separator_in(rest);) {
    const bool doubled = rest[*at].is("|") && *at + 1 < rest.size() && rest[*at + 1].is("|");
    if (separator.empty()) {
      separator = doubled ? "\\|" : rest[*at].text;
      before = rest.first(*at);
    }
    rest = rest.subspan(*at + (doubled ? 2 : 1));
    for (const Tokens part : split(rest.first(separator_in(rest).value_or(rest.size())), ",")) {
      after.push_back(within_or_opaque(part));
    }
  }
  std::vector<Tree> arguments;
  for (const Tokens part : split(before, ",")) arguments.push_back(within_or_opaque(part));
  return make(Kind::apply, separator, {head, make(Kind::list, {}, arguments), make(Kind::list, {}, after)});
}

Tree Parser::call_or_product(const Tree& head) {
  if (head->is(Kind::symbol) && peek().is("^")) {  // g^{-1}(y), \Gamma^2(a), \chi^2(n)
    const std::size_t before = at_;
    Tree raised = postfix(head);
    const Tokens inside = peek().is("(") ? tokens_.first(closing(tokens_, at_)).subspan(at_ + 1) : Tokens();
    const bool function = is_operator_name(*head, peek()) || split(inside, ";").size() > 1 || head->text == "\\chi" ||
                          (!vocabulary_.numbers.contains(head->key) &&
                           (vocabulary_.functions.contains(head->key) || is_usually_function(*head)));
    if (!function || !peek().is("(") || !raised->is(Kind::power) || at_ == before) return raised;
    if (raised->args[1]->key == "- 1" || head->text == "\\chi") return postfix(call(raised));
    return postfix(make(Kind::power, {}, {call(head), raised->args[1]}));
  }
  const Token& bracket = peek();
  const bool known = head->is(Kind::symbol) && is_operator_name(*head, bracket);
  const bool bracket_follows = bracket.is("(") || bracket.is("[") || (known && bracket.is("\\{"));
  if (!head->is(Kind::symbol) || !bracket_follows) {
    const bool moment = (word_of(head->text) == "E" && head->text != "E") || word_of(head->text) == "Var";
    const bool expectation = moment && starts_factor() && !at_differential();
    if (!expectation) return postfix(head);
    const Tree operand = primary();  // \mathbb{E} X^2
    return make(Kind::apply, {}, {head, make(Kind::list, {}, {operand}), make(Kind::list)});
  }

  const std::size_t open = at_;
  const std::vector<OpenIntegral> integrals = integrals_;
  const Tree called = call(head);
  const std::size_t close = at_;
  const Tree& argument = called->args[1]->args.front();
  const bool plainly_called = !called->text.empty() || called->args[1]->args.size() > 1 ||
                              argument->is(Kind::relation) || argument->is(Kind::operation, "\\wedge");
  if (known || plainly_called) return postfix(called);

  const bool number = vocabulary_.numbers.contains(head->key);
  const bool function = vocabulary_.functions.contains(head->key) || is_usually_function(*head);
  const bool lone = is_simple(argument) && !bracket.after_space;
  const bool matrix_follows = argument->is(Kind::matrix);
  if (argument->is(Kind::opaque) && (function || !number)) return postfix(called);
  if (!lone && (!function || matrix_follows || (number && bracket.after_space))) {
    at_ = open;
    integrals_ = integrals;
    return head;
  }
  Tree as_call = postfix(called);
  if (!number) return as_call;
  at_ = close;
  const Tree as_product = make(Kind::product, {}, {head, postfix(argument)});
  const bool call_first = lone && (function || !argument->is(Kind::number));
  return make(Kind::ambiguous, "call",
              call_first ? std::vector{as_call, as_product} : std::vector{as_product, as_call});
}

}  // namespace hence::latex
