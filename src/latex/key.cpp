#include "latex/key.hpp"

#include <span>

namespace hence::latex {
namespace {

std::string joined(std::span<const Tree> trees, std::string_view separator) {
  std::string text;
  for (const Tree& tree : trees) {
    if (&tree != trees.data()) text += separator;
    text += tree->key;
  }
  return text;
}

std::string script(char mark, const std::string& content) {
  if (content.empty()) return {};
  return content.size() == 1 ? mark + content : mark + ("{" + content + "}");
}

std::string as_factor(const Tree& tree) {
  switch (likeliest(tree)->kind) {
    case Kind::sum:
    case Kind::negate:
    case Kind::operation:
    case Kind::big:
    case Kind::limit:
    case Kind::derivative: return "(" + tree->key + ")";
    default: return tree->key;
  }
}

std::string as_base(const Tree& tree) {
  switch (likeliest(tree)->kind) {
    case Kind::product:
    case Kind::fraction:
    case Kind::power:
    case Kind::transpose:
    case Kind::integral: return "(" + tree->key + ")";
    default: return as_factor(tree);
  }
}

std::string symbol_key(const Node& node) {
  std::string below;
  std::string above;
  for (const Tree& arg : node.args) {
    std::string& part = arg->is(Kind::label) ? above : below;
    part += (part.empty() ? "" : " ") + (arg->is(Kind::sum) ? "{" + arg->key + "}" : arg->key);
  }
  return node.text + script('_', below) + script('^', above);
}

std::string sum_key(const Node& node) {
  std::string text;
  for (const Tree& term : node.args) {
    if (!text.empty()) text += term->is(Kind::negate) ? " " : " + ";
    text += term->is(Kind::sum) ? "(" + term->key + ")" : term->key;
  }
  return text;
}

std::string product_key(const Node& node) {
  std::string text;
  for (const Tree& factor : node.args) {
    if (!text.empty()) text += factor->is(Kind::number) ? " \\cdot " : " ";
    text += as_factor(factor);
  }
  return text;
}

std::string function_key(const Node& node) {
  const std::string& operand = node.args[0]->key;
  if (node.text == "sqrt") return "\\sqrt{" + operand + "}";
  return "\\operatorname{" + node.text + "}" + script('_', node.args[1]->key) + "(" + operand + ")";
}

std::string list_key(const Node& node) {
  const std::string inside = joined(node.args, ", ");
  if (node.text == "{}") return "\\{" + inside + "\\}";
  return node.text.empty() ? inside : node.text[0] + inside + node.text[1];
}

std::string matrix_key(const Node& node) {
  std::string text = "\\begin{bmatrix} ";
  for (const Tree& row : node.args) text += (&row == node.args.data() ? "" : " \\\\ ") + joined(row->args, " & ");
  return text + " \\end{bmatrix}";
}

std::string cases_key(const Node& node) {
  std::string text = "\\begin{cases} ";
  for (std::size_t i = 0; i < node.args.size(); i += 2)
    text += node.args[i]->key + " & " + node.args[i + 1]->key + " \\\\ ";
  return text + "\\end{cases}";
}

std::string derivative_key(const Node& node) {
  const std::string order = node.args[2]->key == "1" ? "" : script('^', node.args[2]->key);
  if (node.text == "\\nabla") return "\\nabla" + script('_', node.args[1]->key) + order + " " + as_factor(node.args[0]);
  return "\\frac{d" + order + "}{d " + node.args[1]->key + order + "} " + as_factor(node.args[0]);
}

}  // namespace

std::string key_of(const Node& node) {
  const auto arg = [&](std::size_t i) -> const std::string& { return node.args[i]->key; };
  switch (node.kind) {
    case Kind::none: return {};
    case Kind::number:
    case Kind::opaque: return node.text;
    case Kind::infinity: return "\\infty";
    case Kind::dots: return "\\dots";
    case Kind::symbol: return symbol_key(node);
    case Kind::label: return node.text.empty() ? arg(0) : "(" + arg(0) + ")";
    case Kind::sum: return sum_key(node);
    case Kind::negate: return "- " + (node.args[0]->is(Kind::big) ? arg(0) : as_factor(node.args[0]));
    case Kind::product: return product_key(node);
    case Kind::fraction: return "\\frac{" + arg(0) + "}{" + arg(1) + "}";
    case Kind::power: return as_base(node.args[0]) + script('^', arg(1));
    case Kind::transpose: return as_base(node.args[0]) + "^\\top";
    case Kind::factorial: return as_base(node.args[0]) + "!";
    case Kind::binomial: return "\\binom{" + arg(0) + "}{" + arg(1) + "}";
    case Kind::operation:
    case Kind::relation: return joined(node.args, " " + node.text + " ");
    case Kind::function: return function_key(node);
    case Kind::apply: return arg(0) + "(" + arg(1) + (node.text.empty() ? "" : " " + node.text + " " + arg(2)) + ")";
    case Kind::bars: return "|" + arg(0) + "|";
    case Kind::norm: return "\\|" + arg(0) + "\\|" + script('_', arg(1));
    case Kind::angle: return "\\langle " + arg(0) + " \\rangle" + script('_', arg(1));
    case Kind::entry: return "(" + arg(0) + ")" + script('_', joined(std::span(node.args).subspan(1), " "));
    case Kind::big: return node.text + script('_', arg(1)) + script('^', arg(2)) + " " + as_factor(node.args[0]);
    case Kind::integral:
      return "\\int" + script('_', arg(2)) + script('^', arg(3)) + " " + arg(0) + " \\, d " + as_base(node.args[1]);
    case Kind::derivative: return derivative_key(node);
    case Kind::limit:
      return "\\lim_{" + arg(1) + " \\to " + arg(2) + script('^', node.text) + "} " + as_factor(node.args[0]);
    case Kind::evaluated: return "[" + arg(0) + "]" + script('_', arg(1)) + script('^', arg(2));
    case Kind::matrix: return matrix_key(node);
    case Kind::cases: return cases_key(node);
    case Kind::list: return list_key(node);
    case Kind::ambiguous: return arg(0);
  }
  return {};
}

}  // namespace hence::latex
