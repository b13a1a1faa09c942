#include "proof/context/facts.hpp"

#include <fmt/core.h>

#include "proof/context/ellipsis.hpp"

namespace hence::proof {
namespace {

using latex::make;

// These keep a look-up's cost independent of the document's length.
constexpr std::size_t facts_behind = 40;
constexpr std::size_t passages_ahead = 16;

std::string index_key(const Node& node) {
  if (node.is(Kind::symbol)) return fmt::format("{}/{}", node.text, node.args.size());
  if (node.is(Kind::apply)) return node.args[0]->key + "(";
  if (node.is(Kind::product)) return node.args[0]->key + " *";
  return node.key;
}

// y = (y_1, ..., y_n) only names the entries.
bool lists_entries(const Tree& tree) {
  return latex::any_node(tree, [](const Node& node) {
    return node.is(Kind::dots) || (node.is(Kind::big, run_of_items) && node.args[0]->is(Kind::symbol));
  });
}

bool is_constant(const Tree& tree) {
  return !latex::any_node(tree, [](const Node& node) { return node.is(Kind::symbol) || node.is(Kind::matrix); });
}

}  // namespace

bool is_name(const Tree& tree) {
  const Node& node = *latex::likeliest(tree);
  if (node.is(Kind::power)) return literal(*node.args[1]) && node.args[0]->is(Kind::symbol);
  if (node.is(Kind::function)) return is_one_of(node.text, "ln log") && is_name(node.args[0]);
  return node.is(Kind::symbol) || node.is(Kind::apply) || node.is(Kind::angle);
}

Facts::Facts(const std::vector<Passage>& passages) : passages_(passages) {
  for (const Passage& passage : passages) {
    for (const std::string& label : passage.labels) labelled_[label].push_back(passage.position);
    read(passage);
  }
}

void Facts::read(const Passage& passage) {
  const std::vector<latex::Side>& sides = passage.sides;
  for (std::size_t first = 0; first < passage.links.size(); ++first) {
    const Tree& head = first == 0 ? passage.head : sides[first].tree;
    if (passage.links[first].sign == "\\sim") {
      if (passage.head && sides.back().tree) add_law(passage, passage.head, sides.back().tree);
      return;
    }
    if (!is_equality(passage.links[first].sign)) continue;
    std::size_t last = first + 1;
    while (last < passage.links.size() && is_equality(passage.links[last].sign)) ++last;
    // A chain speaks of its head by its first and last lines, and of any name along it by the lines beside that.
    const auto both_ways = [&](const Tree& left, const Tree& right) {
      ++equations_;
      if (left && right && is_name(right)) add(passage, right, left, true);
      add(passage, left, right, false);
    };
    if (last > first + 1) both_ways(head, sides[first + 1].tree);
    for (std::size_t i = first + 1; i < last; ++i) {
      const bool named = sides[i].tree && is_name(sides[i].tree);
      const bool named_next = sides[i + 1].tree && is_name(sides[i + 1].tree);
      if (named) both_ways(sides[i].tree, sides[last].tree);
      if (!named && named_next) both_ways(sides[i].tree, sides[i + 1].tree);
    }
    both_ways(head, sides[last].tree);
    first = last - 1;
  }
}

void Facts::add(const Passage& passage, Tree subject, Tree value, bool reversed) {
  if (!subject || !value || subject->key == value->key || is_constant(subject) || lists_entries(value)) return;
  subject = latex::likeliest(subject);
  if (subject->is(Kind::power) && subject->args[0]->is(Kind::symbol) && literal(*subject->args[1])) {
    if (subject->args[1]->key == "2") {
      value = make(Kind::function, "sqrt", {value, latex::none()});
      subject = subject->args[0];
    } else if (is_inverse(*subject)) {
      value = make(Kind::power, {}, {value, subject->args[1]});
      subject = subject->args[0];
    }
  }
  const bool is_symbol = subject->is(Kind::symbol);
  if (is_symbol && latex::mentions(value, subject->key)) return;
  if (is_symbol) defined_.insert(subject->key);
  const bool special = is_symbol && (is_constant(value) || value->is(Kind::symbol, "I")) && !passage.declared();
  facts_[index_key(*subject)].push_back({count_++, equations_, passage.position, subject, value, reversed, special});
}

void Facts::add_law(const Passage& passage, const Tree& subject, const Tree& law) {
  for (const Tree& item : latex::items(subject)) {
    Tree variable = item->is(Kind::big, run_of_items) ? item->args[0] : item;
    if (variable->is(Kind::operation, "|")) variable = variable->args[0];
    if (!variable->is(Kind::symbol)) continue;
    facts_["~" + variable_name(variable->text)].push_back({count_++, ++equations_, passage.position, variable, law});
  }
}

bool Facts::is_cited(const Fact& fact, const Names& cited) const {
  const std::vector<std::string>& labels = passages_[fact.position].labels;
  return std::any_of(labels.begin(), labels.end(), [&](const std::string& label) { return cited.contains(label); });
}

std::vector<const Fact*> Facts::lookup(const std::string& key, const Passage& at, const Names& cited) const {
  const std::vector<Fact>& all = find_or_empty(facts_, key);
  std::vector<const Fact*> found;
  const auto keep = [&](const Fact& fact) {
    if (fact.position != at.position && std::find(found.begin(), found.end(), &fact) == found.end())
      found.push_back(&fact);
  };
  if (all.empty()) return found;
  for (const std::string& label : cited) {
    for (const std::size_t position : find_or_empty(labelled_, label)) {
      const std::span<const Fact> before = up_to(all, position);
      for (auto fact = before.rbegin(); fact != before.rend() && fact->position == position; ++fact) keep(*fact);
    }
  }
  const std::span<const Fact> earlier = up_to(all, at.horizon);
  const std::span<const Fact> recent = earlier.last(std::min(earlier.size(), facts_behind));
  for (const bool reversed : {false, true}) {
    for (std::size_t i = recent.size(); i-- > 0;) {
      if (recent[i].reversed == reversed) keep(recent[i]);
    }
  }
  // A symbol may be defined after its first use, but a chain's own result is no ground for it.
  for (const Fact& fact : up_to(all, at.horizon + passages_ahead).subspan(earlier.size())) {
    const bool own = at.head && at.head->key == fact.subject->key;
    if (fact.subject->is(Kind::symbol) && !fact.special && !fact.reversed && !own) keep(fact);
  }
  return found;
}

std::vector<const Fact*> Facts::about(const Node& node, const Passage& at, const Names& cited) const {
  return lookup(index_key(node), at, cited);
}

std::vector<const Fact*> Facts::about_products_from(const Node& factor, const Passage& at, const Names& cited) const {
  return lookup(factor.key + " *", at, cited);
}

std::vector<const Fact*> Facts::laws_of(std::string_view variable, const Passage& at, const Names& cited) const {
  return lookup("~" + variable_name(variable), at, cited);
}

}  // namespace hence::proof
