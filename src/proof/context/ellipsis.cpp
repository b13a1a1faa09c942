#include "proof/context/ellipsis.hpp"

#include <optional>

namespace hence::proof {
namespace {

using latex::make;

// What two members of a run have in common, with an index where they differ.
struct Pattern {
  Tree body;
  Tree from;
  Tree to;
  Tree index;
};

Tree run_index() { return latex::symbol("\\imath"); }

Tree generalise(const Tree& first_reading, const Tree& last_reading, Pattern& pattern) {
  const Tree& first = latex::likeliest(first_reading);
  const Tree& last = latex::likeliest(last_reading);
  if (first->key == last->key) return first;
  if (literal(*first)) {
    if (pattern.from && (pattern.from->key != first->key || pattern.to->key != last->key)) return nullptr;
    pattern.from = first;
    pattern.to = last;
    return pattern.index;
  }
  if (first->kind != last->kind || first->text != last->text || first->args.size() != last->args.size()) return nullptr;
  std::vector<Tree> args;
  for (std::size_t i = 0; i < first->args.size(); ++i) {
    args.push_back(generalise(first->args[i], last->args[i], pattern));
    if (!args.back()) return nullptr;
  }
  return make(first->kind, first->text, std::move(args));
}

std::optional<Pattern> pattern_of(const Tree& first, const Tree& last, const Tree& index = run_index()) {
  Pattern pattern{.index = index};
  pattern.body = generalise(first, last, pattern);
  return pattern.body && pattern.from ? std::optional(pattern) : std::nullopt;
}

class Run {
 public:
  explicit Run(const Node& node) : kind_(node.kind), items_(node.args) {}

  std::vector<Tree> expanded() && {
    for (std::size_t at = 1; at < items_.size(); ++at) {
      if (!items_[at]->is(Kind::dots)) continue;
      if (kind_ != Kind::list && (with_exception(at) || endless(at))) continue;
      for (std::size_t period = kind_ == Kind::list ? 1 : std::min(at, items_.size() - at - 1); period > 0; --period) {
        if (between(at, period)) break;
      }
    }
    return std::move(items_);
  }

 private:
  Tree member(std::size_t from, std::size_t period) const {
    const auto part = std::span(items_).subspan(from, period);
    return latex::join(kind_, {part.begin(), part.end()});
  }

  Tree big(const Pattern& pattern, const Tree& except = nullptr) const {
    const std::string_view name = kind_ == Kind::sum ? "\\sum" : kind_ == Kind::product ? "\\prod" : run_of_items;
    Tree below = make(Kind::relation, "=", {run_index(), pattern.from});
    if (except) below = make(Kind::list, {}, {below, make(Kind::relation, "\\neq", {run_index(), except})});
    return make(Kind::big, std::string(name), {pattern.body, below, pattern.to});
  }

  void put(std::size_t from, std::size_t to, const std::vector<Tree>& trees) {
    const auto begin = items_.begin() + static_cast<std::ptrdiff_t>(from);
    items_.insert(items_.erase(begin, begin + static_cast<std::ptrdiff_t>(to - from)), trees.begin(), trees.end());
  }

  // x_1 + x_2 + ... + x_n
  bool between(std::size_t dots, std::size_t period) {
    if (dots + period >= items_.size()) return false;
    const Tree last = member(dots + 1, period);
    std::optional<Pattern> pattern = pattern_of(member(dots - period, period), last);
    if (!pattern) return false;
    std::size_t from = dots - period;
    for (; from >= period; from -= period) {
      const std::optional<Pattern> earlier = pattern_of(member(from - period, period), last);
      if (!earlier || earlier->body->key != pattern->body->key) break;
      if (*literal(*earlier->from) + 1 != *literal(*pattern->from))
        return false;  // 1 + 3 + ... does not count by ones.
      pattern = earlier;
    }
    put(from, dots + period + 1, {big(*pattern)});
    return true;
  }

  // x_1 + x_2 + ...
  bool endless(std::size_t dots) {
    if (dots < 2 || dots + 1 != items_.size()) return false;
    std::optional<Pattern> pattern = pattern_of(items_[dots - 2], items_[dots - 1]);
    if (!pattern || literal(*pattern->to) != *literal(*pattern->from) + 1) return false;
    if (pattern->body->is(Kind::fraction) || pattern->body->key == run_index()->key)
      return false;  // 1/2 + 1/3 + ... may be anything.
    pattern->to = make(Kind::infinity);
    put(dots - 2, dots + 1, {big(*pattern)});
    return true;
  }

  // x_1 ... (x_k + 1) ... x_n: the kth member is the one shown.
  bool with_exception(std::size_t dots) {
    if (dots + 3 >= items_.size() || !items_[dots + 2]->is(Kind::dots)) return false;
    const std::optional<Pattern> pattern = pattern_of(items_[dots - 1], items_[dots + 3]);
    if (!pattern) return false;
    for (const Tree& symbol : latex::symbols_of(items_[dots + 1])) {
      if (symbol->args.empty() || !symbol->args.back()->is(Kind::symbol)) continue;
      put(dots - 1, dots + 4, {big(*pattern, symbol->args.back()), items_[dots + 1]});
      return true;
    }
    return false;
  }

  Kind kind_;
  std::vector<Tree> items_;
};

Tree as_list(const Pattern& pattern) {
  const Tree below = make(Kind::relation, "=", {pattern.index, pattern.from});
  return make(Kind::list, "()", {make(Kind::big, std::string(run_of_items), {pattern.body, below, pattern.to})});
}

// A matrix that is shown by its corners is diagonal, or else a list of rows.
Tree expand_grid(const Tree& matrix) {
  const std::vector<Tree>& top = matrix->args.front()->args;
  const std::vector<Tree>& bottom = matrix->args.back()->args;
  if (top.back()->key == "0" && bottom.front()->key == "0") {
    if (top.front()->key == "1" && bottom.back()->key == "1") return latex::symbol("I");
    const std::optional<Pattern> diagonal = pattern_of(top.front(), bottom.back());
    return diagonal ? make(Kind::function, "diag", {as_list(*diagonal), latex::none()}) : matrix;
  }
  const Tree column = latex::symbol("\\jmath");
  const std::optional<Pattern> first = pattern_of(top.front(), top.back(), column);
  const std::optional<Pattern> last = pattern_of(bottom.front(), bottom.back(), column);
  const std::optional<Pattern> rows = first && last ? pattern_of(first->body, last->body) : std::nullopt;
  if (!rows) return matrix;
  const Tree row = make(Kind::transpose, {}, {as_list({rows->body, first->from, first->to, column})});
  return make(Kind::matrix, {}, {make(Kind::list, {}, {as_list({row, rows->from, rows->to, rows->index})})});
}

// A matrix of one row or one column is a list.
Tree expand_vector(const Tree& matrix) {
  const bool is_row = matrix->args.size() == 1;
  std::vector<Tree> cells = is_row ? matrix->args[0]->args : std::vector<Tree>();
  for (std::size_t i = 0; !is_row && i < matrix->args.size(); ++i) {
    if (matrix->args[i]->args.size() != 1) return expand_grid(matrix);
    cells.push_back(matrix->args[i]->args[0]);
  }
  if (std::none_of(cells.begin(), cells.end(), [](const Tree& cell) { return cell->is(Kind::dots); })) return matrix;
  const Tree column = make(Kind::list, "()", Run(*make(Kind::list, {}, cells)).expanded());
  return make(Kind::matrix, {}, {make(Kind::list, {}, {is_row ? make(Kind::transpose, {}, {column}) : column})});
}

}  // namespace

Tree expand_ellipses(const Tree& tree) {
  if (tree->key.find("\\dots") == std::string::npos) return tree;
  if (tree->is(Kind::ambiguous)) return expand_ellipses(latex::likeliest(tree));
  if (tree->is(Kind::matrix)) return expand_vector(tree);
  std::vector<Tree> args;
  for (const Tree& arg : tree->args) args.push_back(expand_ellipses(arg));
  Tree node = make(tree->kind, tree->text, std::move(args));
  if (node->is(Kind::sum) || node->is(Kind::product)) return latex::join(node->kind, Run(*node).expanded());
  return node->is(Kind::list) ? make(Kind::list, node->text, Run(*node).expanded()) : node;
}

}  // namespace hence::proof
