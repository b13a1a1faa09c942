// Symbols with their accents, subscripts and superscripts.
#include <algorithm>

#include "latex/parser.hpp"
#include "latex/spelling.hpp"

namespace hence::latex {
namespace {

bool is_transpose_mark(Tokens above) {
  return above.size() == 1 && (above[0].is("\\top") || above[0].is("\\mathrm{T}") || above[0].is("\\mathrm{t}"));
}

bool all_primes(Tokens above) {
  return std::all_of(above.begin(), above.end(), [](const Token& token) { return token.is("\\prime"); });
}

bool is_round_bracket(Tokens tokens) { return tokens.front().is("(") && closing(tokens, 0) + 1 == tokens.size(); }

// `x^{(i)}` and `x^{(t+1)}` are labels, but `x^{(a/2)}` and `x^{(\alpha-1)}` are powers.
bool is_compound(Tokens above) {
  const bool shifted = above.size() == 5 && above[1].text.find_first_of("ijklmnst") == 0 && above[3].is("1");
  return !shifted && std::any_of(above.begin(), above.end(), [](const Token& token) {
    return token.is("+") || token.is("-") || token.is("/") || token.is("\\frac");
  });
}

// Three or more letters in a row, as in `x_{max}`, unless they could all be indices.
bool spells_word(Tokens tokens) {
  const auto is_letter = [](const Token& token) { return token.kind == TokenKind::letter && token.text.size() == 1; };
  const auto is_index = [](const Token& token) { return token.text.find_first_of("ijklmnpqrst") == 0; };
  return tokens.size() >= 3 && std::all_of(tokens.begin(), tokens.end(), is_letter) &&
         (!std::all_of(tokens.begin(), tokens.end(), is_index) || spell(tokens) == "m i n");
}

Tree word(Tokens tokens) {
  std::string text;
  for (const Token& token : tokens) text += token.text;
  return symbol("\\mathrm{" + text + "}");
}

// `x^*`, `x^\mathrm{new}` and `x^{ML}` name a new symbol.
bool is_label(Tokens above) {
  const Token& first = above.front();
  if (above.size() > 1) return spell(above) == "M L" || (spells_word(above) && above.size() > 2);
  return first.is("*") || first.is("+") || first.is("-") || first.is("\\dagger") || first.kind == TokenKind::words ||
         first.kind == TokenKind::function || (first.text.starts_with("\\mathrm{") && !is_transpose_mark(above));
}

Tree with_label(const Tree& name, std::string bracket, const Tree& content) {
  std::vector<Tree> args = name->args;
  args.push_back(make(Kind::label, std::move(bracket), {content}));
  return symbol(name->text, std::move(args));
}

}  // namespace

Tree Parser::accented() {
  if (peek().kind == TokenKind::letter) return symbol(tokens_[at_++].text);
  const std::string& accent = tokens_[at_++].text;
  const Tree inner = likeliest(within(argument()));
  if (inner->is(Kind::symbol)) return symbol(accent + "{" + inner->text + "}", inner->args);
  if (accent == "\\hat" && inner->is(Kind::power) && inner->args[0]->is(Kind::symbol)) {  // \hat{\sigma^2}
    return make(Kind::power, {}, {symbol("\\hat{" + inner->args[0]->text + "}", inner->args[0]->args), inner->args[1]});
  }
  return accent == "\\underline" ? inner : make(Kind::function, accent, {inner, none()});
}

Parser::Scripts Parser::scripts() {
  Scripts found;
  while ((peek().is("_") && !found.below) || (peek().is("^") && !found.above)) {
    const bool below = tokens_[at_++].is("_");
    const Tokens content = argument();
    if (!content.empty()) (below ? found.below : found.above) = content;
  }
  return found;
}

Tree Parser::script(const std::optional<Tokens>& tokens) {
  if (!tokens) return none();
  ++script_level_;
  Tree tree = within(*tokens);
  --script_level_;
  return tree;
}

Tree Parser::subscript_run() {
  std::vector<Tree> pieces;
  while (!done()) {
    if (peek().kind == TokenKind::digit) {
      pieces.push_back(make(Kind::number, tokens_[at_++].text));
    } else if (accept("\\bullet") || accept("\\cdot") || accept(".")) {
      pieces.push_back(symbol("\\bullet"));
    } else if (peek().kind == TokenKind::letter || is_accent(peek().text)) {
      const Tree name = accented();
      pieces.push_back(name->is(Kind::symbol) ? decorated(name) : name);
    } else {
      const Tokens rest = tokens_.subspan(at_);
      at_ = tokens_.size();
      return make(Kind::list, {}, {within_or_opaque(pieces.empty() && rest.size() == 1 ? rest : tokens_)});
    }
  }
  return make(Kind::list, {}, std::move(pieces));
}

std::vector<Tree> Parser::subscripts(Tokens tokens) {
  std::vector<Tree> pieces;
  ++script_level_;
  for (const Tokens part : split(tokens, ",")) {
    if (spells_word(part) || (part.size() == 1 && part[0].kind == TokenKind::function)) {
      pieces.push_back(word(part));
    } else if (part.size() > 2 && part[0].kind == TokenKind::digit && part[1].is(".") &&
               part.back().kind == TokenKind::digit) {
      pieces.push_back(within_or_opaque(part));  // I_{0.5}
    } else if (!part.empty()) {
      const Tree run = within(part, &Parser::subscript_run);
      pieces.insert(pieces.end(), run->args.begin(), run->args.end());
    }
  }
  --script_level_;
  return pieces;
}

// Returns the symbol with all that names it; a power after that is left for `postfix`, unless a subscript follows it.
Tree Parser::decorated(const Tree& name) {
  Tree tree = name;
  const auto add_primes = [&](std::size_t count) { tree = symbol(tree->text + std::string(count, '\''), tree->args); };
  while (true) {
    check_depth(tree);
    if (accept("_")) {
      std::vector<Tree> args = tree->args;
      const std::vector<Tree> pieces = subscripts(argument());
      const auto labels = std::find_if(args.begin(), args.end(), [](const Tree& arg) { return arg->is(Kind::label); });
      args.insert(labels, pieces.begin(), pieces.end());
      tree = symbol(tree->text, std::move(args));
    } else if (peek().is("'") && !vocabulary_.prime_transposes) {
      ++at_;
      add_primes(1);
    } else if (peek().is("^")) {
      const std::size_t before = at_++;
      const Tokens above = argument();
      if (above.empty()) continue;
      if (all_primes(above) && !vocabulary_.prime_transposes) {
        add_primes(above.size());
      } else if (is_label(above)) {
        tree = with_label(tree, {}, above.size() > 1 ? word(above) : make(Kind::opaque, above[0].text));
      } else if (is_round_bracket(above) && tree->key != "e" && !is_compound(above)) {
        tree = with_label(tree, "(", within_or_opaque(above.subspan(1, above.size() - 2)));
      } else if (peek().is("_")) {  // s^2_1
        return superscripted(decorated(tree), above);
      } else {
        at_ = before;
        return tree;
      }
    } else {
      return tree;
    }
  }
}

Tree Parser::superscripted(const Tree& base, Tokens above) {
  Tree transposed = make(Kind::transpose, {}, {base});
  if (is_transpose_mark(above) || all_primes(above)) return transposed;
  const bool italic_mark = above.size() == 1 && above[0].is("T");
  if (above.size() == 2 && above[0].is("-") && (is_transpose_mark(above.subspan(1)) || above[1].is("T")) &&
      base->key != "e") {
    return make(Kind::power, {}, {transposed, make(Kind::negate, {}, {number(1)})});
  }
  if (italic_mark && (!vocabulary_.numbers.contains("T") || base->is(Kind::list) || base->is(Kind::matrix)))
    return transposed;
  Tree power = make(Kind::power, {}, {base, script(above)});
  if (!italic_mark) return power;
  return make(Kind::ambiguous, "transpose",
              starts_factor() ? std::vector{transposed, power} : std::vector{power, transposed});
}

Tree Parser::postfix(Tree base) {
  while (true) {
    check_depth(base);
    if (accept("!")) {
      if (peek().is("!")) {
        ++at_;
        base = make(Kind::function, "!!", {base, none()});
      } else {
        base = make(Kind::factorial, {}, {base});
      }
    } else if (accept("'")) {
      const bool transposes = vocabulary_.prime_transposes || base->is(Kind::list) || base->is(Kind::matrix);
      base = transposes ? make(Kind::transpose, {}, {base}) : make(Kind::derivative, {}, {base, none(), number(1)});
    } else if (peek().is("_") || peek().is("^")) {
      const bool square = at_ > 0 && tokens_[at_ - 1].is("]");
      const Scripts found = scripts();
      const bool is_value = found.below && split(*found.below, "=").size() > 1;
      if (found.below && (is_value || (square && found.above))) {
        base = make(Kind::evaluated, {}, {base, script(found.below), script(found.above)});
        continue;
      }
      if (found.below) {
        std::vector<Tree> args = subscripts(*found.below);
        args.insert(args.begin(), base);
        base = make(Kind::entry, {}, std::move(args));
      }
      if (found.above) base = superscripted(base, *found.above);
    } else {
      return base;
    }
  }
}

}  // namespace hence::latex
