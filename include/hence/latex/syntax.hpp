#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace hence::latex {

struct Node;

/// Mathematics as it was written: immutable, shared, and not yet given a meaning.
using Tree = std::shared_ptr<const Node>;

/// What a node is, and what its `text` and `args` hold. An absent argument is a node of kind `none`.
enum class Kind : std::uint8_t {
  none,
  number,  ///< text: the digits
  infinity,
  dots,
  symbol,      ///< text: the name, with font and accents; args: subscripts, then any labels
  label,       ///< A superscript that is no power, as in x^{(i)} and x^*. text: "(" if bracketed; args: the content
  opaque,      ///< Not understood. text: the source; args: the symbols in it
  sum,         ///< args: terms
  negate,      ///< args: operand
  product,     ///< args: factors, in order
  fraction,    ///< args: numerator, denominator
  power,       ///< args: base, exponent
  transpose,   ///< args: operand
  factorial,   ///< args: operand
  binomial,    ///< args: top, bottom
  operation,   ///< A named infix operator. text: its command; args: operands
  function,    ///< A function that needs no brackets. text: "ln", "tr", ...; args: operand, subscript
  apply,       ///< f(a, b | c). text: the separator; args: head, list before it, list after it
  bars,        ///< |x|; args: operand
  norm,        ///< args: operand, subscript
  angle,       ///< ⟨x⟩; args: operand, subscript
  entry,       ///< (Ax)_i; args: operand, then subscripts
  big,         ///< text: "\sum" or "\prod"; args: body, what is below, what is above
  integral,    ///< args: body, differential, lower bound or region, upper bound
  derivative,  ///< text: "\nabla" for a gradient; args: body, variable, order
  limit,       ///< text: "+" or "-" if one-sided; args: body, variable, target
  evaluated,   ///< [F]_a^b; args: body, lower, upper
  matrix,      ///< args: rows, each a list
  cases,       ///< args: value, condition, value, condition, ...
  list,        ///< text: the brackets around it, such as "[)", if any; args: items
  relation,    ///< text: the sign; args: left, right. `a < b < c` is an operation "\wedge" of two.
  ambiguous,   ///< text: the kind of doubt; args: the readings, likeliest first
};

struct Node {
  Kind kind = Kind::none;
  std::string text;
  std::vector<Tree> args;
  /// Normalised LaTeX. Two spellings of one expression have the same key.
  std::string key;
  int depth = 1;

  bool is(Kind other) const { return kind == other; }
  bool is(Kind other, std::string_view other_text) const { return kind == other && text == other_text; }
  explicit operator bool() const { return kind != Kind::none; }
};

Tree make(Kind kind, std::string text = {}, std::vector<Tree> args = {});
Tree none();
inline Tree number(long value) { return make(Kind::number, std::to_string(value)); }
inline Tree symbol(std::string name, std::vector<Tree> subscripts = {}) {
  return make(Kind::symbol, std::move(name), std::move(subscripts));
}
/// A sum or product of the operands, or the one operand itself.
Tree join(Kind kind, std::vector<Tree> operands);

/// The likeliest reading, if `tree` is ambiguous.
const Tree& likeliest(const Tree& tree);

/// The items of a list, nothing for `none`, or else the tree alone.
std::vector<Tree> items(const Tree& tree);

/// Calls `visit` on each node of the likeliest reading, parents first. It returns whether to descend.
template <class Visit>
void walk(const Tree& tree, Visit&& visit) {
  const Tree& node = likeliest(tree);
  if (!visit(node)) return;
  for (const Tree& arg : node->args) walk(arg, visit);
}

/// Whether any node of the likeliest reading passes `test`.
template <class Test>
bool any_node(const Tree& tree, Test&& test) {
  bool found = false;
  walk(tree, [&](const Tree& node) {
    found = found || test(*node);
    return !found;
  });
  return found;
}

/// `tree` with the node at address `old` replaced, in every reading.
Tree replace(const Tree& tree, const Node* old, const Tree& replacement);

/// `tree` with every symbol that has this key replaced, in its likeliest reading.
Tree substitute(const Tree& tree, std::string_view key, const Tree& replacement);

/// The indices that a sum or product runs over: i for `i = 1`, `i \in S`, `i \neq k`, `1 \leq i \leq n` and `i`.
std::vector<Tree> indices_of(const Node& big);

/// The symbols in a tree, in order, without those in their scripts.
std::vector<Tree> symbols_of(const Tree& tree);

/// Whether the symbol with this key occurs other than as the variable of a sum, product, limit or definite integral.
bool mentions(const Tree& tree, std::string_view key);

/// A symbol's name without bold or arrow: entries of `\mathbf{x}` are written `x_i`.
std::string plain_name(std::string_view name);

/// The word in an upright, calligraphic or blackboard name: "E" for `\mathbb{E}`. Other names are unchanged.
std::string_view word_of(std::string_view name);

}  // namespace hence::latex
