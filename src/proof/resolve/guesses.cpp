// What prose may have said, though the maths does not: that a term vanishes, or that a matrix is orthonormal.
// A step that holds only on such a guess is undecided, and the guess is the declaration that would settle it.
#include "proof/resolve/resolver.hpp"

namespace hence::proof {

// Whether the earlier side is being resolved, and the later has lost this part of it.
bool Resolver::is_dropped(std::string_view key) const {
  return mode_ == Mode::drawn && side_ == 0 && expanding_.empty() && step_.sides[1]->key.find(key) == std::string::npos;
}

bool Resolver::guesses_value(const std::string& key, std::string_view value) {
  const std::string equation = key + " = " + std::string(value);
  return is_dropped(key) && takes(Offer::Kind::guess, equation, "`" + equation + "`");
}

// A cross term, a sum of residuals, or a mean of centred data.
bool Resolver::guesses_zero(const Tree& term) {
  const Tree& part = term->is(Kind::negate) ? term->args[0] : term;
  const bool may_vanish = !bindings_.empty() ? latex::symbols_of(part).size() > 2 &&
                                                   latex::any_node(part, [](const Node& n) { return n.is(Kind::sum); })
                                             : latex::any_node(part, [](const Node& node) {
                                                 return node.is(Kind::big) || node.is(Kind::transpose) ||
                                                        is_moment(operator_of(node)) || node.text.starts_with("\\bar{");
                                               });
  return may_vanish && guesses_value(part->key, "0");
}

// AᵀA = I and AAᵀ = I; or, for a projection, AᵀA = A and AA = A.
std::optional<Expr> Resolver::guessed_run(std::span<const Tree>& factors) {
  if (mode_ != Mode::drawn || side_ != 0 || factors.size() < 2) return std::nullopt;
  const auto plain = [](const Tree& factor) { return factor->is(Kind::transpose) ? factor->args[0] : factor; };
  const Tree matrix = plain(factors[0]);
  if (matrix->key != plain(factors[1])->key || !matrix->is(Kind::symbol) || !shapes_->of(*matrix)) return std::nullopt;
  const std::string run = factors[0]->key + " " + factors[1]->key;
  const Shape shape = shape_of(*matrix);
  const int size = factors[0]->is(Kind::transpose) ? shape.columns : shape.rows;
  std::optional<Expr> value;
  if (factors[0]->key != factors[1]->key && guesses_value(run, size == 1 ? "1" : "I")) {
    value = make(Op::identity, size);
  } else if (shape.is_square() && guesses_value(run, matrix->key)) {
    value = resolve(matrix);
  }
  if (value) factors = factors.subspan(2);
  return value;
}

}  // namespace hence::proof
