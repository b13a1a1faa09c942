// Lists, relations, sums and products: the operators, from loosest to tightest.
#include <algorithm>
#include <array>
#include <utility>

#include "latex/parser.hpp"
#include "latex/spelling.hpp"

namespace hence::latex {
namespace {

constexpr std::size_t max_factors = 200;

template <std::size_t count>
bool is_any(const Token& token, const std::array<const char*, count>& texts) {
  return std::any_of(texts.begin(), texts.end(), [&](const char* text) { return token.is(text); });
}

// Sets a variable for the length of a scope.
template <class T>
class Scoped {
 public:
  Scoped(T& variable, T value) : variable_(variable), saved_(std::exchange(variable, value)) {}
  Scoped(const Scoped&) = delete;
  Scoped& operator=(const Scoped&) = delete;
  ~Scoped() { variable_ = saved_; }

 private:
  T& variable_;
  T saved_;
};

}  // namespace

std::string spell(Tokens tokens) {
  std::string text;
  for (const Token& token : tokens) text += (text.empty() ? "" : " ") + token.text;
  return text;
}

Side parse_side(Tokens tokens, std::string_view formula, const Vocabulary& vocabulary) {
  Side side;
  if (tokens.empty()) return {.error = "nothing stands on one side of the relation"};
  side.offset = tokens.front().offset;
  side.source = formula.substr(side.offset, std::max(tokens.back().end, side.offset) - side.offset);
  try {
    if (tokens.size() > max_tokens) {
      throw ParseError{side.offset,
                       "the expression is longer than the limit of " + std::to_string(max_tokens) + " tokens"};
    }
    side.tree = Parser(tokens, vocabulary).whole();
  } catch (const ParseError& error) {
    side.error = error.message;
    side.error_offset = error.offset;
  }
  return side;
}

const Token& Parser::peek(std::size_t ahead) const {
  static const Token end;
  return at_ + ahead < tokens_.size() ? tokens_[at_ + ahead] : end;
}

bool Parser::accept(std::string_view text) {
  if (!peek().is(text)) return false;
  ++at_;
  return true;
}

void Parser::fail(const std::string& message) const {
  throw ParseError{!done() ? peek().offset : tokens_.empty() ? 0 : tokens_.back().end, message};
}

void Parser::unexpected() const {
  if (done()) fail("the expression ends too soon");
  if (peek().kind == TokenKind::words) fail("words stand inside the expression");
  fail("`" + peek().text + "` is not understood here");
}

void Parser::check_depth(const Tree& tree) const {
  if (level_ > max_depth || tree->depth > 3 * max_depth) {
    fail("the expression nests deeper than the limit of " + std::to_string(max_depth));
  }
}

Tree Parser::within(Tokens tokens, Tree (Parser::*rule)()) {
  if (tokens.empty()) fail("a bracket is empty");
  // Doubtful notation is read more than once, which nesting could compound.
  work_ += tokens.size();
  if (work_ > 50 * max_tokens) fail("the expression is too intricate to read");
  const Scoped<int> deeper(level_, level_ + 1);
  check_depth(none());
  const Scoped<Tokens> inner(tokens_, tokens);
  const Scoped<std::size_t> position(at_, 0);
  Tree tree = (this->*rule)();
  if (!done()) unexpected();
  return tree;
}

Tree Parser::within_or_opaque(Tokens tokens) {
  const std::size_t open_integrals = integrals_.size();
  const int script_level = script_level_;
  try {
    return within(tokens);
  } catch (const ParseError&) {
    if (work_ > 50 * max_tokens) throw;
    integrals_.resize(open_integrals);
    script_level_ = script_level;
  }
  std::vector<Tree> symbols;
  for (const Token& token : tokens) {
    if (token.kind == TokenKind::letter) symbols.push_back(symbol(token.text));
  }
  return make(Kind::opaque, spell(tokens), std::move(symbols));
}

Tree Parser::whole() {
  Tree tree = list();
  if (level_ == 0 && accept("|")) tree = make(Kind::operation, "|", {tree, list()});  // X | Y \sim ...
  if (accept("\\over")) tree = make(Kind::fraction, {}, {tree, list()});
  if (accept("\\choose")) tree = make(Kind::binomial, {}, {tree, list()});
  if (!done()) unexpected();
  return tree;
}

Tree Parser::list() {
  std::vector<Tree> found{proposition()};
  while (accept(",") || accept("\\\\")) found.push_back(proposition());
  return found.size() == 1 ? found.front() : make(Kind::list, {}, std::move(found));
}

Tree Parser::proposition() {
  Tree tree = relation();
  while (peek().is("\\wedge") || peek().is("\\vee")) {
    const std::string& connective = tokens_[at_++].text;
    tree = make(Kind::operation, connective, {tree, relation()});
    check_depth(tree);
  }
  return tree;
}

Tree Parser::relation() {
  Tree left = operation();
  std::vector<Tree> links;
  while (peek().kind == TokenKind::relation) {
    const std::string& sign = tokens_[at_++].text;
    Tree right = operation();
    links.push_back(make(Kind::relation, sign, {left, right}));
    left = std::move(right);
  }
  if (links.empty()) return left;
  return links.size() == 1 ? links.front() : make(Kind::operation, "\\wedge", std::move(links));
}

Tree Parser::operation() {
  Tree tree = sum();
  while (is_any(peek(), std::array{"\\cup", "\\cap", "\\setminus"})) {
    const std::string& name = tokens_[at_++].text;
    tree = make(Kind::operation, name, {tree, sum()});
    check_depth(tree);
  }
  return tree;
}

Tree Parser::sum() {
  std::vector<Tree> terms;
  do {
    bool negative = false;
    for (; peek().is("+") || peek().is("-"); ++at_) {
      // A sign that ends one row is often repeated at the start of the next.
      const bool repeated = at_ > 0 && peek().after_space && tokens_[at_ - 1].is(peek().text);
      negative = negative != (peek().is("-") && !repeated);
    }
    Tree next = term();
    while (is_any(peek(), std::array{"\\otimes", "\\odot", "\\circ"})) {
      const std::string& name = tokens_[at_++].text;
      next = make(Kind::operation, name, {next, term()});
      check_depth(next);
    }
    if (!negative && !terms.empty() && next->is(Kind::negate)) next = make(Kind::sum, {}, {next});  // a + (-b)
    terms.push_back(negative ? make(Kind::negate, {}, {next}) : next);
  } while ((peek().is("+") || peek().is("-")) && !integral_ended());
  return build_sum(std::move(terms));
}

bool Parser::starts_factor() const {
  const Token& token = peek();
  switch (token.kind) {
    case TokenKind::digit:
    case TokenKind::letter:
    case TokenKind::function:
    case TokenKind::open:
    case TokenKind::begin: return true;
    case TokenKind::bar: return closing_bar(at_).has_value();
    case TokenKind::other:
      return is_accent(token.text) || (token.is(".") && peek(1).kind == TokenKind::digit) ||
             is_any(token, std::array{"\\frac", "\\sqrt", "\\binom", "\\infty", "\\dots", "\\vdots", "\\ddots", "\\sum",
                                      "\\prod", "\\int", "\\iint", "\\iiint", "\\lim", "\\nabla", "\\partial",
                                      "\\substack", "\\bigcup", "\\bigcap"});
    default: return false;
  }
}

Tree Parser::term() {
  std::vector<Item> found;
  const std::size_t start = at_;
  while (!done()) {
    Gap gap = peek().after_space ? Gap::space : Gap::tight;
    const bool divides_differential = peek().is("/") && integral_ended();
    if (at_ > start && integral_ended() && !divides_differential) break;
    if (peek().is("|") && peek(1).is("_") && !found.empty() && build_term(found)) {
      found = {{.role = Item::Role::group, .tree = evaluation_bar(build_term(found))}};
      continue;
    }
    const std::size_t before = at_;
    for (; at_ > start && is_any(peek(), std::array{"\\cdot", "\\times", "*", "/"}); ++at_) {
      gap = peek().is("/") ? Gap::slash : Gap::dot;
    }
    if (at_ > before && accept("-")) {
      if (gap == Gap::slash) fail("a sign after a slash needs brackets");
      found.push_back({.gap = std::exchange(gap, Gap::dot), .tree = make(Kind::negate, {}, {number(1)})});
    }
    if (!starts_factor()) {
      if (at_ > before || at_ == start) unexpected();
      break;
    }
    if (gap == Gap::slash && found.empty()) found.push_back({.tree = number(1)});  // dx / x
    factor(gap, found);
    if (found.size() > max_factors) fail("a product has more than " + std::to_string(max_factors) + " factors");
  }
  if (at_ == start) unexpected();
  Tree tree = build_term(found);
  if (!tree)
    fail(found.back().tree->is(Kind::big) ? "`" + found.back().tree->text + "` lacks its summand"
                                          : "an operator lacks its operand");
  check_depth(tree);
  return tree;
}

}  // namespace hence::latex
