#include "proof/context/operators.hpp"

namespace hence::proof {

Operator operator_of(const Node& node) {
  if (node.is(Kind::angle)) return node.args[0]->is(Kind::list) ? Operator::none : Operator::expectation;
  if (!node.is(Kind::apply) || !node.args[0]->is(Kind::symbol)) return Operator::none;
  const Node& head = *node.args[0];
  const std::string plain = latex::plain_name(head.text);
  const std::string_view word = latex::word_of(plain);
  const std::size_t count = node.args[1]->args.size();
  const bool upright = word != plain;
  if (word == "E" && count == 1) return Operator::expectation;
  if ((is_one_of(word, "Var var") || (word == "V" && upright)) && count == 1) return Operator::variance;
  if (is_one_of(word, "Cov cov") && count <= 2) return count == 1 ? Operator::variance : Operator::covariance;
  if (is_one_of(word, "Corr corr Cor") && count == 2) return Operator::correlation;
  if (is_one_of(word, "Pr P Prob") && head.args.empty()) return Operator::probability;
  const auto names_variable = [](const Tree& script) { return script->is(Kind::symbol) && is_capital(script->text); };
  const bool of_variables = !head.args.empty() && std::all_of(head.args.begin(), head.args.end(), names_variable);
  if (word == "F" && of_variables && count == 1 && head.args.size() == 1) return Operator::cdf;
  if (is_one_of(word, "f p") && of_variables && count == head.args.size()) return Operator::density;
  return is_one_of(word, "p q") || (is_one_of(word, "f \\pi") && node.text == "|") ? Operator::density : Operator::none;
}

Tree complemented(const Node& node) {
  constexpr std::string_view bar = "\\bar{";
  if (node.is(Kind::function, "\\bar") || (node.is(Kind::power) && is_one_of(node.args[1]->key, "c C")))
    return node.args[0];
  if (!node.is(Kind::symbol) || !is_capital(node.text)) return nullptr;
  if (node.text.starts_with(bar))
    return latex::symbol(node.text.substr(bar.size(), node.text.size() - bar.size() - 1), node.args);
  const bool marked = !node.args.empty() && node.args.back()->is(Kind::label) &&
                      is_one_of(latex::word_of(node.args.back()->key), "c C");
  return marked ? latex::symbol(node.text, {node.args.begin(), node.args.end() - 1}) : nullptr;
}

std::vector<Tree> operands_of_moment(const Node& node) {
  return node.is(Kind::angle) ? std::vector{node.args[0]} : node.args[1]->args;
}

}  // namespace hence::proof
