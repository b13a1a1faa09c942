#include "proof/judge/likeness.hpp"

#include "proof/context/facts.hpp"
#include "proof/context/law_names.hpp"
#include "proof/context/operators.hpp"

namespace hence::proof {
namespace {

// A symbol is one part, whatever its subscripts.
template <class Visit>
void for_each_part(const Tree& tree, Visit visit) {
  latex::walk(tree, [&](const Tree& node) {
    if (*node && !node->key.empty()) visit(node->key);
    return !node->is(Kind::symbol);
  });
}

std::multiset<std::string_view> parts_of(const Tree& tree) {
  std::multiset<std::string_view> parts;
  for_each_part(tree, [&](std::string_view key) { parts.insert(key); });
  return parts;
}

}  // namespace

double likeness(const Tree& a, const Tree& b) {
  const std::multiset<std::string_view> first = parts_of(a);
  const std::multiset<std::string_view> second = parts_of(b);
  std::vector<std::string_view> shared;
  std::set_intersection(first.begin(), first.end(), second.begin(), second.end(), std::back_inserter(shared));
  return 2.0 * static_cast<double>(shared.size()) / static_cast<double>(first.size() + second.size());
}

int size_of(const Tree& tree) {
  int size = 0;
  for_each_part(tree, [&](std::string_view /*key*/) { ++size; });
  return size;
}

bool has_calculus(const Tree& tree) {
  return latex::any_node(tree, [](const Node& node) { return node.kind >= Kind::big && node.kind <= Kind::evaluated; });
}

bool is_definable(const Tree& head) {
  const Node& node = *latex::likeliest(head);
  if (!is_name(head) || node.is(Kind::angle)) return false;
  if (node.is(Kind::power) || node.is(Kind::function)) return is_definable(node.args[0]);
  if (!node.is(Kind::apply)) return node.is(Kind::symbol);
  const std::vector<Tree> arguments = arguments_of(node);
  const bool known = law_call(node) || is_moment(operator_of(node)) || node.args[0]->text == "\\Gamma" ||
                     node.args[0]->text.ends_with('\'');
  return !known && std::all_of(arguments.begin(), arguments.end(),
                               [](const Tree& argument) { return is_name(argument) || argument->is(Kind::list); });
}

bool is_symbol_of(const Node& node, const std::string& leaf) {
  return node.is(Kind::symbol) && (node.key == leaf || latex::plain_name(node.text) == leaf);
}

Names letters_of(const Tree& left, const Tree& right) {
  Names letters;
  for (const Tree& side : {left, right}) {
    for (const Tree& symbol : latex::symbols_of(side)) {
      if (!is_one_of(symbol->key, "e \\pi")) letters.insert(symbol->key);
    }
  }
  return letters;
}

}  // namespace hence::proof
