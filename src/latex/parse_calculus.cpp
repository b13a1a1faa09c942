// Sums, integrals, derivatives and limits.
#include <algorithm>

#include "latex/parser.hpp"
#include "latex/spelling.hpp"

namespace hence::latex {
namespace {

bool is_d(const Token& token) { return token.is("d") || token.is("\\mathrm{d}") || token.is("\\partial"); }

// Whether the tokens could be the top or the bottom of a derivative.
bool starts_with_d(Tokens tokens) {
  return !tokens.empty() && is_d(tokens[0]) && !(tokens.size() > 1 && tokens[1].is("_"));
}

}  // namespace

std::optional<Item> Parser::prefix_operator() {
  if (peek().is("\\frac")) return derivative();
  const std::string& name = peek().text;
  const bool big = name == "\\sum" || name == "\\prod" || name == "\\bigcup" || name == "\\bigcap";
  if (!big && name != "\\lim" && name != "\\nabla" && name != "\\partial") return std::nullopt;
  ++at_;
  Scripts found = scripts();
  Item item{.role = Item::Role::prefix};
  if (big) {
    item.tree =
        make(Kind::big, name, {none(), found.below ? within_or_opaque(*found.below) : none(), script(found.above)});
  } else if (name == "\\lim") {
    const std::vector<Tokens> parts = split(found.below.value_or(Tokens()), "\\to");
    if (parts.size() != 2 || parts[1].empty()) fail("a limit needs `x \\to a` below it");
    Tokens target = parts[1];
    std::string side;
    const std::size_t sign = target.size() - 1 - static_cast<std::size_t>(target.size() > 1 && target.back().is("}"));
    if (sign > 0 && (target[sign].is("+") || target[sign].is("-"))) {
      side = target[sign].text;
      target = split(target.first(sign), "^").front();
    }
    item.tree = make(Kind::limit, side, {none(), script(parts[0]), script(target)});
  } else {
    if (name == "\\partial" && !found.below) fail("`\\partial` is not understood here");
    const Tree order = found.above ? script(found.above) : number(1);
    item.tree = make(Kind::derivative, name == "\\nabla" ? name : "", {none(), script(found.below), order});
  }
  return item;
}

std::optional<Item> Parser::derivative() {
  const std::size_t start = at_++;
  Tokens top = argument();
  const Tokens bottom = argument();
  const bool names_variable =
      bottom.size() > 1 && (bottom[1].kind == TokenKind::letter || bottom[1].opens() || is_accent(bottom[1].text));
  if (!starts_with_d(top) || !starts_with_d(bottom) || !names_variable ||
      (top[0].is("d") && top.size() > 1 && (top[1].is("+") || top[1].is("-")))) {
    at_ = start;
    return std::nullopt;
  }
  top = top.subspan(1);
  const bool higher = !top.empty() && top[0].is("^");
  if (higher) top = top.subspan(std::min(top.size(), top.size() > 1 && top[1].is("{") ? closing(top, 1) + 1 : 2));
  Tree op = none();
  const Tree variables = within(bottom, &Parser::derivative_variables);
  for (const Tree& variable : variables->args) {
    // With d² on top, dσ² is σ twice; with d alone it is the variable σ².
    const bool repeated = higher && variable->is(Kind::power);
    op = make(Kind::derivative, {},
              {op, repeated ? variable->args[0] : variable, repeated ? variable->args[1] : number(1)});
  }
  if (top.empty()) return Item{.role = Item::Role::prefix, .tree = op};
  return Item{.tree = postfix(applied(op, within(top)))};
}

Tree Parser::derivative_variables() {
  std::vector<Tree> variables;
  while (is_d(peek())) {
    ++at_;
    variables.push_back(likeliest(peek().opens() ? postfix(group()) : postfix(decorated(accented()))));
  }
  return make(Kind::list, {}, std::move(variables));
}

Tree Parser::integral() {
  const std::size_t count = peek().text.size() - 3;  // \int, \iint, \iiint
  const std::size_t sign = at_++;
  const Scripts found = scripts();
  const Tree lower = found.below ? within_or_opaque(*found.below) : none();
  const Tree upper = script(found.above);
  if (integrals_.size() >= max_depth) fail("integrals nest deeper than the limit of " + std::to_string(max_depth));
  if (accept("\\dots") && peek().is("\\int")) fail("an integral with `\\dots` is not read");
  Tree tree;
  for (std::size_t i = 0; i < count; ++i) {
    integrals_.push_back({.level = level_, .script_level = script_level_, .empty = !tree});
    if (!tree) {
      tree = sum();
    } else if (at_differential()) {
      differential();
    }
    const Tree variable = integrals_.back().differential;
    integrals_.pop_back();
    if (!variable) {
      at_ = sign;
      fail("the integral has no differential");
    }
    tree = make(Kind::integral, {}, {tree, variable, lower, upper});
  }
  // One sign may stand for several variables.
  while (integrals_.empty() && peek().is("\\mathrm{d}")) {
    integrals_.push_back({});
    differential();
    tree = make(Kind::integral, {}, {tree, integrals_.back().differential, lower, upper});
    integrals_.pop_back();
  }
  return tree;
}

bool Parser::at_differential() const {
  if (integrals_.empty() || integrals_.back().differential || script_level_ > integrals_.back().script_level)
    return false;
  const Token& next = peek(1);
  const bool names_variable = next.kind == TokenKind::letter || is_accent(next.text) || next.is("{");
  if (peek().is("\\mathrm{d}")) return names_variable || next.opens() || next.is("^") || next.is("\\frac");
  if (!peek().is("d")) return false;
  // Where d is also a number, only the last `d x` of the integrand can be its differential.
  if (vocabulary_.numbers.contains("d") && !peek().after_space) {
    for (std::size_t i = 2; at_ + i + 1 < tokens_.size() && !peek(i).is("\\int"); ++i) {
      if (peek(i).after_space && is_d(peek(i)) && integrals_.size() == 1) return false;
    }
  }
  return names_variable || (next.is("(") && (peek().after_space || !vocabulary_.numbers.contains("d")));
}

void Parser::differential() {
  ++at_;
  if (accept("^")) argument();  // d^n x
  Tree variable;
  if (peek().opens()) {
    variable = group();
  } else if (accept("\\frac")) {
    variable = fraction();
  } else {
    if (peek().kind != TokenKind::letter && !is_accent(peek().text)) unexpected();
    variable = postfix(decorated(accented()));
  }
  OpenIntegral& open = integrals_.back();
  open.differential = likeliest(variable);
  open.ends =
      open.level == level_ ? !open.empty || !starts_factor() || peek().is("\\mathrm{d}") || peek().is("d") : false;
}

bool Parser::integral_ended() const {
  if (integrals_.empty() || integrals_.back().level != level_ || !integrals_.back().differential) return false;
  // After `\int dx` or `\int \frac{dx}{x}`, the body runs to the end of the term.
  return integrals_.back().ends || !(starts_factor() || peek().is("\\cdot"));
}

Tree Parser::evaluation_bar(const Tree& body) {
  ++at_;
  const Scripts found = scripts();
  return make(Kind::evaluated, {}, {body, script(found.below), script(found.above)});
}

}  // namespace hence::latex
