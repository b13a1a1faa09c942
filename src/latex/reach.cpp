// How far `\ln`, `\prod`, `d/dx` and a slash reach in a run of factors.
#include "latex/reach.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace hence::latex {
namespace {

using Items = std::span<const Item>;

// A departure from the usual reading.
enum class Habit : std::uint8_t {
  usual,
  short_slash,     // a/2b is (a/2) b
  long_slash,      // a/b·c is a/(b·c)
  short_function,  // ln x y is (ln x) y
  long_function,   // ln x · y is ln(x·y)
  short_prefix,    // d/dx f g is (d/dx f) g
  long_prefix,     // Π a_i b is Π (a_i b)
};

bool is_operator(const Item& item) { return item.role == Item::Role::function || item.role == Item::Role::prefix; }

class Builder {
 public:
  explicit Builder(Habit habit) : habit_(habit) {}

  Tree product(Items items) const {
    std::vector<Tree> factors;
    while (!items.empty()) {
      const bool divides = items.front().gap == Gap::slash && !factors.empty();
      const std::size_t length = divides ? denominator_length(items) : unit_length(items);
      if (divides) {
        factors = {make(Kind::fraction, {}, {join(Kind::product, factors), product(items.first(length))})};
      } else {
        factors.push_back(unit(items.first(length)));
      }
      items = items.subspan(length);
    }
    return join(Kind::product, std::move(factors));
  }

 private:
  Tree unit(Items items) const {
    const Item& head = items.front();
    return is_operator(head) ? applied(head.tree, product(items.subspan(1)), head.power) : head.tree;
  }

  // How many items make up the first factor, with all that it reaches.
  std::size_t unit_length(Items items) const {
    switch (items.front().role) {
      case Item::Role::function: return function_length(items);
      case Item::Role::prefix: return prefix_length(items);
      default: return 1;
    }
  }

  std::size_t function_length(Items items) const {
    if (habit_ == Habit::long_function) return items.size();
    std::size_t length = 1 + unit_length(items.subspan(1));
    const Node& first = *likeliest(items[1].tree);
    const bool complete = items[1].role != Item::Role::plain || first.is(Kind::fraction) || first.is(Kind::bars) ||
                          first.is(Kind::apply) || first.is(Kind::binomial);
    if (habit_ == Habit::short_function || complete) return length;
    const auto continues = [](const Item& item) {
      const Node& node = *likeliest(item.tree);
      return item.gap == Gap::tight && item.role == Item::Role::plain && !node.is(Kind::integral) &&
             !node.is(Kind::function, "exp") && !node.is(Kind::function, "ln") && !node.is(Kind::function, "log");
    };
    while (length < items.size() && continues(items[length])) ++length;
    return length;
  }

  std::size_t prefix_length(Items items) const {
    const Node& op = *items.front().tree;
    const std::size_t shortest = 1 + unit_length(items.subspan(1));
    if (habit_ == Habit::long_prefix || op.is(Kind::negate)) return items.size();
    if (op.is(Kind::big, "\\prod")) return habit_ == Habit::short_prefix ? shortest : indexed_length(items, shortest);
    if (op.is(Kind::big) || op.is(Kind::limit)) return items.size();
    // Nobody means (d/dx x²) eˣ by d/dx x² eˣ, and that reading would pass a forgotten product rule.
    const Node& first = *likeliest(items[1].tree);
    const bool elementary = first.key == op.args[1]->key || (first.is(Kind::power) && first.args[0]->is(Kind::symbol));
    const bool runs_on = elementary && shortest < items.size() && items[shortest].gap == Gap::tight &&
                         items[shortest].role != Item::Role::prefix;
    return habit_ == Habit::short_prefix && !runs_on ? shortest : items.size();
  }

  // A product reaches to the last factor that uses its index, short of another over the same index.
  std::size_t indexed_length(Items items, std::size_t length) const {
    const std::vector<Tree> indices = indices_of(*items.front().tree);
    const auto uses_index = [&](const Tree& tree) {
      return std::any_of(indices.begin(), indices.end(), [&](const Tree& index) { return mentions(tree, index->key); });
    };
    for (std::size_t at = length; at < items.size();) {
      const Node& node = *items[at].tree;
      if (node.is(Kind::big) && items[at].role == Item::Role::prefix && uses_index(node.args[1])) break;
      const std::size_t end = at + (items[at].role == Item::Role::function ? unit_length(items.subspan(at)) : 1);
      for (; at < end; ++at) {
        if (uses_index(items[at].tree)) length = end;
      }
    }
    return length;
  }

  std::size_t denominator_length(Items items) const {
    std::size_t length = unit_length(items);
    while (habit_ != Habit::short_slash && length < items.size()) {
      const Item& next = items[length];
      const bool close = next.gap == Gap::tight && !is_operator(next) && !next.tree->is(Kind::integral);
      if (next.gap == Gap::slash || (!close && habit_ != Habit::long_slash)) break;
      length += unit_length(items.subspan(length));
    }
    return length;
  }

  Habit habit_;
};

// The last factor of a term, if that is a Σ.
Tree trailing_sum(const Tree& term) {
  const Tree& node = likeliest(term);
  if (node->is(Kind::big, "\\sum")) return node;
  return node->is(Kind::product) || node->is(Kind::negate) ? trailing_sum(node->args.back()) : nullptr;
}

}  // namespace

Tree applied(const Tree& op, const Tree& operand, const Tree& power) {
  std::vector<Tree> args = op->args;
  // A mixed derivative is a nest of operators, and the innermost waits for the body.
  args[0] = *args[0] ? applied(args[0], operand) : operand;
  Tree result = make(op->kind, op->text, std::move(args));
  if (!power) return result;
  if (power->key == "- 1") return make(Kind::function, op->text + "^{-1}", result->args);
  return make(Kind::power, {}, {result, power});
}

Tree build_term(const std::vector<Item>& items) {
  if (!items.empty() && is_operator(items.back())) return nullptr;
  std::vector<Tree> readings{Builder(Habit::usual).product(items)};
  const bool slash = std::any_of(items.begin(), items.end(), [](const Item& item) { return item.gap == Gap::slash; });
  if (items.size() < 3 || (!slash && std::none_of(items.begin(), items.end(), is_operator))) return readings.front();
  for (const Habit habit : {Habit::short_slash, Habit::short_function, Habit::short_prefix, Habit::long_prefix,
                            Habit::long_function, Habit::long_slash}) {
    const Tree reading = Builder(habit).product(items);
    const auto same = [&](const Tree& other) { return other->key == reading->key; };
    if (std::none_of(readings.begin(), readings.end(), same)) readings.push_back(reading);
  }
  return readings.size() == 1 ? readings.front()
                              : make(Kind::ambiguous, slash ? "slash" : "reach", std::move(readings));
}

Tree build_sum(std::vector<Tree> terms) {
  for (std::size_t i = 0; i + 1 < terms.size(); ++i) {
    const Tree big = trailing_sum(terms[i]);
    if (!big) continue;
    const std::vector<Tree> indices = indices_of(*big);
    std::size_t last = i;
    while (!indices.empty() && last + 1 < terms.size() && mentions(terms[last + 1], indices.front()->key)) ++last;
    if (last == i) continue;
    const auto from = terms.begin() + static_cast<std::ptrdiff_t>(i);
    const auto to = terms.begin() + static_cast<std::ptrdiff_t>(last) + 1;
    std::vector<Tree> body(from, to);
    body.front() = big->args[0];
    const Tree longer = make(Kind::big, big->text, {make(Kind::sum, {}, body), big->args[1], big->args[2]});
    *from = make(Kind::ambiguous, "sum", {replace(*from, big.get(), longer), make(Kind::sum, {}, {from, to})});
    terms.erase(from + 1, to);
  }
  return join(Kind::sum, std::move(terms));
}

}  // namespace hence::latex
