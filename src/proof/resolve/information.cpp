// The Kullback-Leibler divergence, between named laws or between unnamed densities.
#include "proof/resolve/resolver.hpp"

namespace hence::proof {

std::optional<Expr> Resolver::divergence(const Node& node) {
  const std::vector<Tree> operands = arguments_of(node);
  const bool named = is_one_of(latex::word_of(node.args[0]->key), "KL D D_{KL}") ||
                     node.args[0]->key.find("KL") != std::string::npos || node.args[0]->key.ends_with("_{K L}");
  if (!named || operands.size() != 2 || (node.text != "\\|" && node.args[0]->key == "D")) return std::nullopt;

  const LawCall first = law_call(*operands[0]);
  const LawCall second = law_call(*operands[1]);
  if (first && second) {
    const Expr from = law(first);
    const formula::Support support = formula::support(from);
    const Expr x = formula::symbol("x~" + std::to_string(depth_), Shape{static_cast<int>(value_of(support.rows)),
                                                                        static_cast<int>(value_of(support.columns))});
    return make(Op::expectation, x, make(Op::log, make(Op::density, x, from) / make(Op::density, x, law(second))),
                from);
  }
  if (operator_of(*operands[0]) != Operator::density || operator_of(*operands[1]) != Operator::density)
    return std::nullopt;
  const Tree ratio = latex::make(Kind::function, "log", {latex::make(Kind::fraction, {}, operands), latex::none()});
  return resolve(latex::make(Kind::angle, {}, {ratio, operands[0]}));
}

}  // namespace hence::proof
