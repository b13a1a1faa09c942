// Sums, products, powers and conditions.
#include "proof/resolve/resolver.hpp"

namespace hence::proof {
namespace {

bool is_scalar(const Expr& expr) { return expr.shape() && expr.shape()->is_scalar(); }

// Whether `right` must first be multiplied by what follows it, as x' must in A x' y.
bool starts_own_product(const Expr& left, const Expr& right) {
  return left.shape() && right.shape() && !is_scalar(left) && !is_scalar(right) && right.shape()->rows == 1 &&
         left.shape()->columns != 1;
}

Expr chained(const std::vector<Expr>& factors) {
  std::vector<Expr> open;
  for (const Expr& factor : factors) {
    if (open.empty() || starts_own_product(open.back(), factor)) {
      open.push_back(factor);
      continue;
    }
    open.back() = open.back() * factor;
    for (; open.size() > 1 && is_scalar(open.back()); open.pop_back())
      open[open.size() - 2] = open[open.size() - 2] * open.back();
  }
  return combine(Op::multiply, open);
}

}  // namespace

Expr Resolver::sum(const Node& node) {
  constexpr std::size_t longest_unbalanced = 32;
  std::vector<Expr> terms;
  for (const Tree& term : node.args) terms.push_back(guesses_zero(term) ? 0 * resolve(term) : resolve(term));
  const auto vector = std::find_if(terms.begin(), terms.end(), [](const Expr& term) {
    return term.shape() && term.shape()->rows > 1 && term.shape()->columns == 1;
  });
  for (Expr& term : terms) {
    if (vector != terms.end() && is_scalar(term) && mode_ == Mode::drawn &&
        (term == Expr(0) ||
         takes(Offer::Kind::notation, "broadcast", "a number that is added to a vector is added to each entry"))) {
      term = term * make(Op::ones, vector->shape()->rows, 1);
    }
  }
  if (terms.size() > longest_unbalanced) return combine(Op::add, terms);
  Expr total = terms.front();
  for (std::size_t i = 1; i < terms.size(); ++i) {
    total = node.args[i]->is(Kind::negate) && terms[i].op() == Op::negate ? total - terms[i][0] : total + terms[i];
  }
  return total;
}

Expr Resolver::product(const Node& node) {
  std::vector<Expr> factors;
  for (std::span<const Tree> rest = node.args; !rest.empty();) {
    if (const std::optional<Expr> run = defined_run(rest)) {
      factors.push_back(*run);
    } else if (const std::optional<Expr> guessed = guessed_run(rest)) {
      factors.push_back(*guessed);
    } else {
      factors.push_back(resolve(rest.front()));
      rest = rest.subspan(1);
    }
  }
  // A dot between two vectors is their inner product.
  if (factors.size() == 2 && factors[0].shape() && factors[0].shape() == factors[1].shape() &&
      factors[0].shape()->columns == 1 && !is_scalar(factors[0]) &&
      takes(Offer::Kind::notation, "inner product", "a product of two vectors is their inner product")) {
    factors[0] = make(Op::transpose, factors[0]);
  }
  return chained(factors);
}

Expr Resolver::power(const Node& node) {
  const Tree& base = node.args[0];
  if (latex::word_of(base->key) == "e" && bound("e") == nullptr) {
    const bool is_variable = literal(*node.args[1]) && mode_ != Mode::symbolic &&
                             takes(Offer::Kind::notation, "variable e", "`e` is a variable");
    if (!is_variable) return make(Op::exp, resolve(node.args[1]));
  }
  if (const Binding* square = bound(base->key);
      square != nullptr && square->value.op() == Op::sqrt && node.args[1]->key == "2") {
    return square->value[0];
  }
  const Expr value = resolve(base);
  if (base->key == "- 1" && mode_ == Mode::drawn) whole_if_closed(node.args[1]);
  return pow(value, resolve(node.args[1]));
}

Expr Resolver::condition(const Tree& tree) {
  const Node& node = *tree;
  if (node.is(Kind::list, "") || node.is(Kind::operation, "\\wedge") || node.is(Kind::operation, "\\vee")) {
    std::vector<Expr> parts;
    for (const Tree& part : node.args) parts.push_back(condition(part));
    return combine(node.text == "\\vee" ? Op::logical_or : Op::logical_and, parts);
  }
  if (!node.is(Kind::relation)) throw Unreadable{"the condition `" + node.key + "` is not understood"};
  const Expr left = resolve(node.args[0]);
  if (is_one_of(node.text, "\\in \\notin")) {
    const Node& set = *node.args[1];
    if (!set.is(Kind::list) || set.text.empty() || (set.text != "{}" && set.args.size() != 2)) {
      throw Unreadable{"the set `" + set.key + "` is not understood"};
    }
    std::vector<Expr> tests = list_items(node.args[1]);
    if (set.text == "{}") {
      for (Expr& member : tests) member = make(Op::equal, left, member);
    } else {
      tests = {make(set.text[0] == '[' ? Op::less_equal : Op::less, tests[0], left),
               make(set.text[1] == ']' ? Op::less_equal : Op::less, left, tests[1])};
    }
    const Expr inside = combine(set.text == "{}" ? Op::logical_or : Op::logical_and, tests);
    return node.text == "\\in" ? inside : make(Op::logical_not, inside);
  }
  const Expr right = resolve(node.args[1]);
  if (node.text == "=") return make(Op::equal, left, right);
  if (node.text == "\\neq") return make(Op::not_equal, left, right);
  if (!is_inequality(node.text)) throw Unreadable{"the condition `" + node.key + "` is not understood"};
  const Op op = node.text.size() == 1 ? Op::less : Op::less_equal;
  return is_one_of(node.text, "< \\leq") ? make(op, left, right) : make(op, right, left);
}

Expr Resolver::cases(const Node& node) {
  trace_.coarse = true;
  std::vector<Expr> args;
  for (std::size_t i = 0; i < node.args.size(); i += 2) {
    const bool otherwise = !*node.args[i + 1];
    if (otherwise && i + 2 < node.args.size()) throw Unreadable{"a case is stated in words"};
    if (!otherwise) args.push_back(condition(node.args[i + 1]));
    args.push_back(resolve(node.args[i]));
  }
  return args.size() == 1 ? args.front() : Expr(Op::cases, std::move(args));
}

}  // namespace hence::proof
