// Numbers, fractions, roots and functions.
#include <utility>

#include "latex/parser.hpp"
#include "latex/spelling.hpp"

namespace hence::latex {
namespace {

bool is_round_or_square(const Token& token) { return token.is("(") || token.is("[") || token.is("\\{"); }

// How many arguments a command takes, where it stands without braces as another's argument: `c^\frac{n}{2}`.
int arity(const Token& token) {
  if (token.is("\\frac") || token.is("\\binom")) return 2;
  return token.is("\\sqrt") || (token.kind == TokenKind::other && is_accent(token.text)) ? 1 : 0;
}

}  // namespace

void Parser::factor(Gap gap, std::vector<Item>& items) {
  if (peek().is("{") && peek(1).is("}") && !peek(2).is("^") && !peek(2).is("_")) {  // `{}` only fixes spacing.
    at_ += 2;
    return;
  }
  if (at_differential()) return differential();
  if (!integrals_.empty()) integrals_.back().empty = false;
  Item item;
  if (peek().kind == TokenKind::function) {
    item = function();
  } else if (std::optional<Item> op = prefix_operator()) {
    item = std::move(*op);
  } else {
    item.role = is_round_or_square(peek()) ? Item::Role::group : Item::Role::plain;
    item.tree = primary();
  }
  item.gap = gap;
  items.push_back(std::move(item));
}

Tree Parser::primary() {
  const Token& token = peek();
  if (token.kind == TokenKind::digit || token.is(".")) {
    Tree value = numeral();
    const bool sized = peek().is("_") && (value->text == "0" || value->text == "1");  // 1_n
    return postfix(sized ? decorated(symbol(value->text)) : value);
  }
  Tree name;
  if (token.kind == TokenKind::letter || is_accent(token.text)) {
    name = accented();
  } else if (token.is("{")) {
    name = likeliest(group());
    if (!name->is(Kind::symbol)) return postfix(name);
  } else {
    return postfix(token.kind == TokenKind::open    ? group()
                   : token.kind == TokenKind::bar   ? bars()
                   : token.kind == TokenKind::begin ? environment()
                                                    : command());
  }
  return call_or_product(name->is(Kind::symbol) ? decorated(name) : name);
}

Tree Parser::numeral() {
  std::string digits;
  const auto read_digits = [&] {
    do {
      digits += tokens_[at_++].text;
    } while (peek().kind == TokenKind::digit && !peek().after_gap && !peek().after_space);
  };
  if (peek().is(".")) {
    digits += '0';
  } else {
    read_digits();
  }
  while (digits.find('.') == std::string::npos && peek().is("{") && peek(1).is(",") && peek(2).is("}") &&
         peek(3).kind == TokenKind::digit) {  // 10{,}000
    at_ += 3;
    if (digits == "0" || !starts_thousands(tokens_.subspan(at_))) digits += '.';  // 0{,}5
    read_digits();
  }
  if (peek().is(".") && peek(1).kind == TokenKind::digit) {
    digits += tokens_[at_++].text;
    read_digits();
    if (peek().is("\\dots") && !peek().after_gap) ++at_;
  }
  Tree value = make(Kind::number, std::move(digits));
  return accept("\\%") ? make(Kind::fraction, {}, {value, number(100)}) : value;
}

Tree Parser::command() {
  if (peek().is("\\int") || peek().is("\\iint") || peek().is("\\iiint")) return integral();
  if (accept("\\frac")) return fraction();
  if (accept("\\infty")) return make(Kind::infinity);
  if (accept("\\dots") || accept("\\vdots") || accept("\\ddots")) return make(Kind::dots);
  if (accept("\\substack")) return within(argument());
  if (accept("\\binom")) {
    const Tree top = within(argument());
    return make(Kind::binomial, {}, {top, within(argument())});
  }
  if (!accept("\\sqrt")) unexpected();
  const Tree degree = peek().is("[") ? within(bracketed()) : nullptr;
  const Tree operand = within(argument());
  if (!degree) return make(Kind::function, "sqrt", {operand, none()});
  return make(Kind::power, {}, {operand, make(Kind::fraction, {}, {number(1), degree})});
}

Tree Parser::fraction() {
  const Tree numerator = within(argument());
  return make(Kind::fraction, {}, {numerator, within(argument())});
}

Tokens Parser::bracketed() {
  const std::size_t close = closing(tokens_, at_);
  if (close == tokens_.size()) fail("`" + peek().text + "` is never closed");
  const Tokens inside = tokens_.subspan(at_ + 1, close - at_ - 1);
  at_ = close + 1;
  return inside;
}

Tokens Parser::argument() {
  if (peek().is("{")) return bracketed();
  const std::size_t start = at_;
  for (int wanted = 1; wanted > 0; --wanted) {
    if (done()) unexpected();
    if (peek().is("{")) {
      bracketed();
    } else {
      wanted += arity(tokens_[at_++]);
    }
  }
  return tokens_.subspan(start, at_ - start);
}

Item Parser::function() {
  std::string name = tokens_[at_++].text;
  if (name == "arg" && peek().kind == TokenKind::function) name += tokens_[at_++].text;
  const Scripts found = scripts();
  Item item{.role = Item::Role::function, .tree = make(Kind::function, name, {none(), script(found.below)})};
  if (found.above) item.power = script(found.above);
  if (found.below && name != "log") item.role = Item::Role::prefix;  // \max_x
  const bool braced = peek().is("{") && closing(tokens_, at_) > at_ + 2;
  if (item.role == Item::Role::prefix || !(is_round_or_square(peek()) || braced)) return item;

  const Tree operand = group();
  const Tree closed = applied(item.tree, operand, item.power);
  const std::size_t after = at_;
  const Tree outside = postfix(closed);
  if (at_ == after) return {.tree = closed};
  // `\ln(x)^2` squares the logarithm, but `\ln(2\pi)^{n/2}` takes the logarithm of the power.
  at_ = after;
  const Tree inside = applied(item.tree, postfix(operand), item.power);
  const bool logarithm = name == "ln" || name == "log";
  const bool squared = outside->is(Kind::power) && outside->args[1]->key == "2";
  return {.tree = make(Kind::ambiguous, "power",
                       logarithm && !squared ? std::vector{inside, outside} : std::vector{outside, inside})};
}

}  // namespace hence::latex
