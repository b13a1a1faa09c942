// From the rows of a formula to chains of relations.
#include <algorithm>
#include <utility>

#include "hence/latex/statement.hpp"
#include "latex/parser.hpp"

namespace hence::latex {
namespace {

bool is_relation(const Token& token) { return token.kind == TokenKind::relation; }
bool is_space(const Token& token) { return token.kind == TokenKind::wide_space; }
bool is_punctuation(const Token& token) { return token.is(",") || token.is(";") || token.is("."); }
bool is_infix(const Token& token) {
  return token.is("+") || token.is("-") || token.is("\\cdot") || token.is("\\times") || token.is("/");
}

// The index of the first token outside all brackets that passes `test`, or the size.
template <class Test>
std::size_t find_outside(Tokens tokens, Test test) {
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (test(tokens[i])) return i;
    if (tokens[i].opens()) i = closing(tokens, i);
  }
  return tokens.size();
}

bool has_relation(Tokens tokens) { return find_outside(tokens, is_relation) < tokens.size(); }

bool is_break(const Token& token) {
  return token.is(",") || token.is(";") || token.is(":") || token.is("\\Rightarrow") || token.is("\\forall") ||
         token.kind == TokenKind::words || is_space(token);
}

Tokens up_to_break(Tokens tokens) { return tokens.first(find_outside(tokens, is_break)); }

Tokens after_layout(Tokens tokens) {
  return tokens.subspan(find_outside(tokens, [](const Token& token) { return !token.is("&") && !is_space(token); }));
}

// A statement whose sides are still tokens.
struct Draft {
  Statement statement;
  std::vector<std::vector<Token>> sides{1};

  bool empty() const { return statement.links.empty() && sides.back().empty(); }
};

class Splitter {
 public:
  std::vector<Draft> run(std::vector<Token> tokens) && {
    std::vector<Token> row;
    int depth = 0;
    for (Token& token : tokens) {
      depth = std::max(0, depth + static_cast<int>(token.opens()) - static_cast<int>(token.closes()));
      if (token.kind == TokenKind::label) {
        labels_.push_back(token.text);
      } else if (depth == 0 && token.is("\\\\")) {
        add_row(std::exchange(row, {}));
      } else {
        row.push_back(std::move(token));
      }
    }
    add_row(row);
    for (Draft& draft : drafts_) {
      std::vector<std::string>& labels = draft.statement.labels;
      labels.insert(labels.end(), shared_labels_.begin(), shared_labels_.end());
    }
    return std::move(drafts_);
  }

 private:
  Draft& current() { return drafts_[current_]; }

  void start(Joint joint) {
    if (!current().empty()) {
      drafts_.emplace_back();
      current_ = drafts_.size() - 1;
    } else if (current().statement.joint == Joint::implies || drafts_.size() == 1) {
      if (joint != Joint::implies) return;
    }
    current().statement.joint = joint;
    current().statement.named_case = named_case_;
    if (joint != Joint::beside) main_ = current_;
  }

  // Whether a row carries on the chain above it.
  bool continues(Tokens row) {
    const Tokens content = after_layout(row);
    if (is_relation(content.front())) return true;
    const std::vector<Token>& above = drafts_[main_].sides.back();
    if (above.empty() || is_infix(above.back())) return !drafts_[main_].empty();
    const Tokens opening = up_to_break(content);
    const bool named = opening.size() < content.size() && content[opening.size()].is(":");
    if (is_punctuation(above.back()) || opening.empty() || named) return false;
    return !has_relation(opening) || (row.front().is("&") && is_infix(content.front()));
  }

  void add_row(Tokens row) {
    if (!after_layout(row).empty() && !after_layout(row).front().is("\\vdots")) {
      if (continues(row)) {
        current_ = main_;
      } else {
        named_case_ = false;
        start(Joint::row);
      }
      spaced_ = true;
      add_tokens(after_layout(row));
    }
    // A label before the first row, or alone after the last, is the whole display's.
    std::vector<std::string>& labels = rows_++ == 0 ? shared_labels_ : drafts_[main_].statement.labels;
    labels.insert(labels.end(), labels_.begin(), labels_.end());
    labels_.clear();
  }

  void add_tokens(Tokens row) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      const Token& token = row[i];
      const Tokens rest = row.subspan(i + 1);
      if (token.opens()) {
        const std::size_t close = std::min(closing(row, i), row.size() - 1);
        if (token.is("(") && current().empty() && close + 1 >= row.size() - 1 && current_ != main_) {
          return add_tokens(row.subspan(i + 1, close > i ? close - i - 1 : 0));  // \qquad (a > 0)
        }
        add_bracketed(row.subspan(i, close - i + 1));
        i = close;
      } else if (is_relation(token)) {
        add_link(token, (i > 0 && row[i - 1].is("&")) || (!rest.empty() && rest.front().is("&")));
      } else if (token.is("&") || is_space(token)) {
        spaced_ = true;
        if (begins_remark(token, rest)) start(Joint::beside);
      } else if (token.is(",") && i > 0 && row[i - 1].kind == TokenKind::digit && !rest.empty() &&
                 rest.front().kind == TokenKind::digit && !rest.front().after_gap) {
        // In 0,5 the comma may be a decimal point or part a list. A list is never taken for a claim.
        const bool after_zero = row[i - 1].is("0") && (i < 2 || row[i - 2].kind != TokenKind::digit);
        if (after_zero || !starts_thousands(rest)) push(token);
      } else if (is_break(token) && !(token.is(",") && belongs_to_list(rest))) {
        add_break(token);
      } else {
        push(token);
      }
    }
  }

  void push(const Token& token) {
    current().sides.back().push_back(token);
    current().sides.back().back().after_space |= std::exchange(spaced_, false);
  }

  // Inside brackets, only a matrix or cases has rows and columns of its own.
  void add_bracketed(Tokens tokens) {
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      const bool stacked = tokens[i].is("\\substack") && i + 1 < tokens.size();
      if (tokens[i].kind == TokenKind::begin || stacked) {
        const std::size_t close = std::min(closing(tokens, stacked ? i + 1 : i), tokens.size() - 1);
        for (; i < close; ++i) push(tokens[i]);
      }
      if (tokens[i].is("&") || tokens[i].is("\\\\") || is_space(tokens[i])) {
        spaced_ = true;
      } else {
        push(tokens[i]);
      }
    }
  }

  void add_link(const Token& sign, bool aligned) {
    Draft& draft = current();
    if (draft.empty() && drafts_.size() == 1) draft.statement.continues = true;
    draft.statement.links.push_back({sign.text, sign.offset, sign.cites});
    draft.sides.emplace_back();
    if (aligned) main_ = current_;
  }

  void add_break(const Token& token) {
    if (token.is(":") && current().statement.links.empty()) {
      current().sides.back().clear();
      current().statement.named_case = named_case_ = true;
      return;
    }
    if (token.kind == TokenKind::words && current().sides.back().empty() && !current().statement.links.empty()) {
      return push(token);  // The side is a phrase.
    }
    std::vector<Token>& side = current().sides.back();
    if (token.kind == TokenKind::words && !side.empty() && side.back().is("-") && current().statement.links.empty()) {
      side.pop_back();  // A dash before a description.
    }
    start(token.is("\\Rightarrow") ? Joint::implies : Joint::beside);
  }

  // Whether a space or a column mark sets what follows apart from a complete statement.
  bool begins_remark(const Token& token, Tokens rest) {
    const std::vector<Token>& side = current().sides.back();
    const Tokens next = after_layout(rest);
    if (current().statement.links.empty() || side.empty() || is_infix(side.back()) || next.empty()) return false;
    if (is_relation(next.front()) || is_infix(next.front())) return false;
    const bool doubled = token.is("&") && rest.front().is("&");
    const bool word = next.front().text.starts_with("\\mathrm{") && (next.size() == 1 || is_space(next[1]));
    const bool bracketed = next.front().is("(") && closing(next, 0) + 2 >= next.size() && next.size() > 2 &&
                           (has_relation(next.subspan(1)) || next[1].kind == TokenKind::words || next.size() <= 6);
    return doubled || word ||
           (bracketed && (is_space(token) || has_relation(next.subspan(1)) || next[1].kind == TokenKind::words)) ||
           has_relation(up_to_break(next));
  }

  // A comma lies inside a side in `a, b > 0` and in `i = 1, \ldots, n`.
  bool belongs_to_list(Tokens rest) {
    const std::vector<Token>& side = current().sides.back();
    rest = after_layout(rest);
    if (side.empty() || rest.empty()) return false;
    if (current().statement.links.empty()) return true;
    if (side.back().is("\\dots")) return true;
    for (int item = 0; item < 3 && !rest.empty(); ++item) {
      if (rest.front().is("\\dots")) return item == 0 || side.front().kind == TokenKind::digit;
      if (rest.front().kind != TokenKind::digit) return false;
      rest = rest.subspan(std::min(rest.size(), up_to_break(rest).size() + 1));
    }
    return false;
  }

  std::vector<Draft> drafts_{1};
  std::size_t current_ = 0;
  std::size_t main_ = 0;  // The statement that a later row would continue.
  std::size_t rows_ = 0;
  bool spaced_ = false;
  bool named_case_ = false;
  std::vector<std::string> labels_;
  std::vector<std::string> shared_labels_;
};

Tokens without_final_punctuation(Tokens tokens) {
  while (!tokens.empty() && is_punctuation(tokens.back())) tokens = tokens.first(tokens.size() - 1);
  return tokens;
}

}  // namespace

std::vector<Statement> parse_statements(std::string_view formula, const Vocabulary& vocabulary) {
  std::vector<Statement> statements;
  for (Draft& draft : Splitter().run(lex(formula))) {
    if (draft.empty()) continue;
    for (const std::vector<Token>& side : draft.sides) {
      draft.statement.sides.push_back(parse_side(without_final_punctuation(side), formula, vocabulary));
    }
    statements.push_back(std::move(draft.statement));
  }
  return statements;
}

Side parse_expression(std::string_view formula, const Vocabulary& vocabulary) {
  std::vector<Token> tokens;
  bool spaced = false;
  for (Token& token : lex(formula)) {
    token.after_space |= std::exchange(spaced, is_space(token));
    if (!spaced && token.kind != TokenKind::label) tokens.push_back(std::move(token));
  }
  if (tokens.empty()) return {.error = "the formula is empty"};
  return parse_side(without_final_punctuation(tokens), formula, vocabulary);
}

}  // namespace hence::latex
