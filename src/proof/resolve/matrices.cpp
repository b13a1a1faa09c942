// Blocks, tuples, entries, determinants and norms.
#include <utility>

#include "proof/context/ellipsis.hpp"
#include "proof/resolve/resolver.hpp"

namespace hence::proof {
namespace {

Expr joined(Op op, std::vector<Expr> parts) { return parts.size() == 1 ? parts.front() : Expr(op, std::move(parts)); }

}  // namespace

Expr Resolver::blocks(const Node& node) {
  std::vector<std::vector<Expr>> cells;
  for (const Tree& row : node.args) {
    cells.emplace_back();
    for (const Tree& cell : row->args) cells.back().push_back(resolve(cell));
    if (cells.back().size() != cells.front().size()) throw Unreadable{"the rows of a matrix differ in length"};
  }
  // A block written 0 or I is as large as its row and its column ask.
  const auto adapts = [](const Expr& cell) {
    return !cell.shape() || *cell.shape() == formula::any_square || (cell.op() == Op::number && cell.value() == 0);
  };
  std::vector<int> heights(cells.size(), 1);
  std::vector<int> widths(cells.front().size(), 1);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    for (std::size_t j = 0; j < widths.size(); ++j) {
      if (adapts(cells[i][j])) continue;
      heights[i] = cells[i][j].shape()->rows;
      widths[j] = cells[i][j].shape()->columns;
    }
  }
  std::vector<Expr> rows;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    for (std::size_t j = 0; j < widths.size(); ++j) {
      Expr& cell = cells[i][j];
      if (!adapts(cell) || heights[i] * widths[j] == 1 || !cell.shape()) continue;
      cell = cell.op() == Op::number ? make(Op::zeros, heights[i], widths[j])
                                     : cell * make(Op::identity, std::max(heights[i], widths[j]));
    }
    rows.push_back(joined(Op::beside, cells[i]));
  }
  return joined(Op::above, std::move(rows));
}

Expr Resolver::bars(const Node& node) {
  const Expr operand = resolve(node.args[0]);
  if (node.is(Kind::bars)) {
    if (node.args[0]->text.starts_with("\\mathcal"))
      trace_.doubt("`" + node.key + "` may be the size of a set", Doubt::misread);
    if (operand.shape() && operand.shape()->is_scalar() && is_capital(node.args[0]->text)) {
      trace_.doubt("`" + node.key + "` may be a determinant", Doubt::stand_in);
    }
    return make(Op::abs, operand);
  }
  if (node.args[0]->is(Kind::symbol) && guesses_value(node.key, "1")) return 1;
  const Tree& order = node.args[1];
  const bool matrix = operand.shape() && !operand.shape()->is_vector();
  if (matrix && letter_of(order->text) != "F")
    trace_.doubt("`" + node.key + "` may be another norm than Frobenius's", Doubt::stand_in);
  if (!*order || letter_of(order->text) == "F") return make(Op::norm, operand);
  const Expr weight = resolve(order);
  if (!weight.shape() || weight.shape()->is_scalar()) return make(Op::norm, operand, weight);
  return make(Op::sqrt, make(Op::transpose, operand) * weight * operand);
}

std::vector<Expr> Resolver::list_items(const Tree& list) {
  std::vector<Expr> values;
  for (const Tree& item : latex::items(list)) {
    if (item->is(Kind::big, run_of_items)) {
      each_term(*item, latex::indices_of(*item), values);
    } else {
      values.push_back(resolve(item));
    }
  }
  if (values.empty()) throw Inadmissible{};
  return values;
}

// Numbers in brackets make a vector, which authors write as a row but use as a column. Blocks lie side by side.
Expr Resolver::stacked(const Tree& list) {
  if (list->text.empty() || list->text == "{}") throw Unreadable{"`" + list->key + "` is a list or a set, not a value"};
  std::vector<Expr> items = list_items(list);
  const bool numbers = std::all_of(items.begin(), items.end(),
                                   [](const Expr& item) { return !item.shape() || item.shape()->rows == 1; });
  trace_.doubt("`" + list->key + "` may be a row, a column or an interval");
  const bool other = takes(Offer::Kind::notation, "tuples", "tuples are laid out the other way");
  return joined(numbers != other ? Op::above : Op::beside, std::move(items));
}

Expr Resolver::entry(const Node& node) {
  if (node.args.size() > 3) throw Unreadable{"`" + node.key + "` has too many subscripts"};
  std::vector<Expr> args{resolve(node.args[0])};
  if (args[0].shape() && args[0].shape()->is_scalar()) return opaque(node);
  for (const Tree& index : std::span(node.args).subspan(1)) args.emplace_back(whole(index));
  return {Op::element, std::move(args)};
}

Expr Resolver::operation(const Node& node) {
  if (is_one_of(node.text, "\\wedge \\vee")) return condition(latex::make(node.kind, node.text, node.args));
  if (!is_one_of(node.text, "\\otimes \\odot \\circ")) throw Unreadable{"`" + node.text + "` is not understood"};
  const Expr left = resolve(node.args[0]);
  if (node.text == "\\circ") trace_.doubt("`\\circ` may be a composition", Doubt::misread);
  return make(node.text == "\\otimes" ? Op::kronecker : Op::hadamard, left, resolve(node.args[1]));
}

}  // namespace hence::proof
