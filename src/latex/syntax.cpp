#include "hence/latex/syntax.hpp"

#include <algorithm>
#include <utility>

#include "latex/key.hpp"

namespace hence::latex {

Tree make(Kind kind, std::string text, std::vector<Tree> args) {
  auto node = std::make_shared<Node>(Node{.kind = kind, .text = std::move(text), .args = std::move(args)});
  for (const Tree& arg : node->args) node->depth = std::max(node->depth, arg->depth + 1);
  node->key = key_of(*node);
  return node;
}

Tree none() {
  thread_local const Tree nothing = make(Kind::none);
  return nothing;
}

Tree join(Kind kind, std::vector<Tree> operands) {
  if (operands.empty()) return number(kind == Kind::sum ? 0 : 1);
  return operands.size() == 1 ? operands.front() : make(kind, {}, std::move(operands));
}

const Tree& likeliest(const Tree& tree) { return tree->is(Kind::ambiguous) ? likeliest(tree->args.front()) : tree; }

std::vector<Tree> items(const Tree& tree) {
  if (!*tree) return {};
  return tree->is(Kind::list) ? tree->args : std::vector<Tree>{tree};
}

namespace {

using Replacements = std::vector<std::pair<const Node*, Tree>>;

// Readings share their subtrees, so each ambiguous node is rebuilt once and remembered.
Tree replace_in(const Tree& tree, Replacements& done) {
  for (const auto& [old, replacement] : done) {
    if (tree.get() == old) return replacement;
  }
  std::vector<Tree> args;
  args.reserve(tree->args.size());
  for (const Tree& arg : tree->args) args.push_back(replace_in(arg, done));
  Tree result = args == tree->args ? tree : make(tree->kind, tree->text, std::move(args));
  if (tree->is(Kind::ambiguous)) done.emplace_back(tree.get(), result);
  return result;
}

void collect_indices(const Tree& below, std::vector<Tree>& found) {
  const Node& node = *below;
  if (node.is(Kind::symbol)) {
    found.push_back(below);
  } else if (node.is(Kind::operation, "\\wedge") && node.args[0]->is(Kind::relation) &&
             !node.args[0]->args[0]->is(Kind::symbol)) {
    for (std::size_t i = 1; i < node.args.size(); ++i) collect_indices(node.args[i], found);  // 1 ≤ i < j ≤ n
  } else if (node.is(Kind::relation)) {
    collect_indices(node.args[0], found);
  } else if (node.is(Kind::list) || node.is(Kind::operation, "\\wedge")) {
    for (const Tree& item : node.args) collect_indices(item, found);
  }
}

}  // namespace

Tree replace(const Tree& tree, const Node* old, const Tree& replacement) {
  Replacements done{{old, replacement}};
  return replace_in(tree, done);
}

Tree substitute(const Tree& tree, std::string_view key, const Tree& replacement) {
  const Tree& node = likeliest(tree);
  if (node->is(Kind::symbol) && node->key == key) return replacement;
  std::vector<Tree> args;
  args.reserve(node->args.size());
  for (const Tree& arg : node->args) args.push_back(substitute(arg, key, replacement));
  return args == node->args ? node : make(node->kind, node->text, std::move(args));
}

std::vector<Tree> indices_of(const Node& big) {
  std::vector<Tree> all;
  collect_indices(big.args[1], all);
  std::vector<Tree> distinct;
  for (const Tree& index : all) {
    const auto same = [&](const Tree& other) { return other->key == index->key; };
    if (std::none_of(distinct.begin(), distinct.end(), same)) distinct.push_back(index);
  }
  return distinct;
}

std::vector<Tree> symbols_of(const Tree& tree) {
  std::vector<Tree> found;
  walk(tree, [&](const Tree& node) {
    if (!node->is(Kind::symbol)) return true;
    found.push_back(node);
    return false;
  });
  return found;
}

bool mentions(const Tree& tree, std::string_view key) {
  const Node& node = *likeliest(tree);
  if (node.is(Kind::symbol) && node.key == key) return true;
  if (node.is(Kind::limit) && node.args[1]->key == key) return false;
  if (node.is(Kind::integral) && node.args[1]->key == key && *node.args[3])
    return mentions(node.args[2], key) || mentions(node.args[3], key);
  if (node.is(Kind::big)) {
    for (const Tree& index : indices_of(node)) {
      if (index->key == key) return mentions(node.args[2], key);
    }
  }
  return std::any_of(node.args.begin(), node.args.end(), [&](const Tree& arg) { return mentions(arg, key); });
}

std::string plain_name(std::string_view name) {
  constexpr std::string_view bold = "\\mathbf{";
  const std::size_t at = name.find(bold);
  if (at == std::string_view::npos) return std::string(name);
  return std::string(name.substr(0, at)).append(name.substr(at + bold.size(), name.size() - at - bold.size() - 1));
}

std::string_view word_of(std::string_view name) {
  for (const std::string_view font : {"\\mathrm{", "\\mathcal{", "\\mathbb{"}) {
    if (name.starts_with(font)) return name.substr(font.size(), name.size() - font.size() - 1);
  }
  return name;
}

}  // namespace hence::latex
