// Brackets, bars, matrices and cases.
#include <algorithm>

#include "latex/parser.hpp"

namespace hence::latex {
namespace {

// Whether the bars at `at` are `||` typed for `\|`.
bool is_doubled(Tokens tokens, std::size_t at) {
  return at + 1 < tokens.size() && tokens[at].is("|") && tokens[at + 1].is("|") && !tokens[at + 1].after_gap &&
         tokens[at].role == Role::unknown && tokens[at + 1].role == Role::unknown;
}

bool awaits_operand(const Token& token) {
  return token.kind == TokenKind::function || token.kind == TokenKind::relation || token.is("+") || token.is("-") ||
         token.is("\\cdot") || token.is("/") || token.is(",");
}

Tokens without_punctuation(Tokens tokens) {
  const auto is_filler = [](const Token& token) {
    return token.is(",") || token.is(".") || token.is(";") || token.is("&") || token.kind == TokenKind::wide_space;
  };
  while (!tokens.empty() && is_filler(tokens.back())) tokens = tokens.first(tokens.size() - 1);
  while (!tokens.empty() && is_filler(tokens.front())) tokens = tokens.subspan(1);
  return tokens;
}

}  // namespace

Tree Parser::group() {
  const Token& open = peek();
  const Tokens inside = bracketed();
  const Token& close = tokens_[at_ - 1];
  if (open.is("\\{") && (split(inside, ":").size() > 1 || inside.empty() || separator_in(inside))) {
    return make(Kind::list, "{}", {within_or_opaque(inside)});
  }
  if (open.is("{") && inside.empty()) return number(1);  // `{}` only fixes spacing.
  Tree content = within(inside);
  if (open.is("\\lfloor")) return make(Kind::function, "floor", {content, none()});
  if (open.is("\\lceil")) return make(Kind::function, "ceil", {content, none()});
  if (open.is("\\langle")) return make(Kind::angle, {}, {content, accept("_") ? within_or_opaque(argument()) : none()});
  if (content->is(Kind::list, "") && !open.is("{")) {
    return make(Kind::list, {open.text.back(), close.text.back()}, content->args);
  }
  if ((open.is("(") && !close.is(")")) || (open.is("[") && !close.is("]")) || (open.is("{") && !close.is("}"))) {
    --at_;
    fail("`" + open.text + "` is closed by `" + close.text + "`");
  }
  return content;
}

std::optional<std::size_t> Parser::closing_bar(std::size_t open) const {
  const Token& first = tokens_[open];
  const bool evaluates = open + 1 < tokens_.size() && tokens_[open + 1].is("_");
  if (first.role == Role::closes || first.role == Role::separates || evaluates) return std::nullopt;
  const bool doubled = is_doubled(tokens_, open);
  int depth = 0;
  for (std::size_t i = open + (doubled ? 2 : 1); i < tokens_.size(); ++i) {
    const Token& token = tokens_[i];
    if (token.opens()) i = closing(tokens_, i);
    if (!token.is(first.text) || token.role == Role::separates) continue;
    if (doubled) {
      if (is_doubled(tokens_, i)) return i;
    } else if (token.role == Role::opens || (token.role == Role::unknown && awaits_operand(tokens_[i - 1]))) {
      ++depth;
    } else if (depth-- == 0) {
      return i;
    }
  }
  return std::nullopt;
}

Tree Parser::bars() {
  const std::optional<std::size_t> close = closing_bar(at_);
  if (!close) unexpected();
  const std::size_t width = is_doubled(tokens_, at_) ? 2 : 1;
  const bool is_norm = width == 2 || peek().is("\\|");
  const Tree content = within(tokens_.subspan(at_ + width, *close - at_ - width));
  at_ = *close + width;
  if (!is_norm) return make(Kind::bars, {}, {content});
  const Scripts found = scripts();
  const Tree norm = make(Kind::norm, {}, {content, script(found.below)});
  return found.above ? superscripted(norm, *found.above) : norm;
}

Tree Parser::environment() {
  const std::string& name = peek().text;
  if (name != "cases" && name != "array" && !name.ends_with("matrix"))
    fail("the environment `" + name + "` is not read");
  const Tokens body = bracketed();
  if (name == "cases") return cases(body);
  return name == "vmatrix" ? make(Kind::bars, {}, {matrix(body)}) : matrix(body);
}

Tree Parser::matrix(Tokens body) {
  std::vector<Tree> rows;
  for (const Tokens row : split(body, "\\\\")) {
    if (row.empty()) continue;
    std::vector<Tree> cells;
    for (const Tokens cell : split(row, "&"))
      cells.push_back(cell.empty() ? number(0) : within(without_punctuation(cell)));
    rows.push_back(make(Kind::list, {}, std::move(cells)));
  }
  if (rows.empty()) fail("a matrix is empty");
  return make(Kind::matrix, {}, std::move(rows));
}

Tree Parser::cases(Tokens body) {
  std::vector<Tree> args;
  for (Tokens row : split(body, "\\\\")) {
    row = without_punctuation(row);
    if (row.empty()) continue;
    const Tokens value = split(split(split(row, "&").front(), "\\quad").front(), ",").front();
    args.push_back(within(without_punctuation(value)));
    args.push_back(condition(without_punctuation(row.subspan(value.size()))));
  }
  if (args.empty()) fail("the cases are empty");
  return make(Kind::cases, {}, std::move(args));
}

// The words around a condition may be in any language. A case that has only a word or two takes what is left over.
Tree Parser::condition(Tokens tokens) {
  const auto is_prose = [](const Token& token) {
    return token.kind == TokenKind::words || (token.text.starts_with("\\mathrm{") && token.text.size() > 10);
  };
  if (!tokens.empty() && is_prose(tokens.front()) && tokens.front().text.find('$') == std::string::npos) {
    tokens = without_punctuation(tokens.subspan(1));
  }
  return tokens.empty() ? none() : within_or_opaque(tokens);
}

}  // namespace hence::latex
