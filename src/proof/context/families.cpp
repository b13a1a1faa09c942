#include "proof/context/families.hpp"

#include <fmt/core.h>

#include "proof/context/ellipsis.hpp"

namespace hence::proof {
namespace {

std::string slot(std::string_view name, std::size_t count, std::size_t place) {
  return fmt::format("{}/{}/{}", latex::plain_name(name), count, place);
}

// The run in `1, ..., n` or `\{1, ..., n\}`.
const Node* counting_run(const Tree& tree) {
  if (!tree || !tree->is(Kind::list) || tree->args.size() != 1) return nullptr;
  const Node& run = *tree->args[0];
  return run.is(Kind::big, run_of_items) && run.args[0]->is(Kind::symbol, "\\imath") ? &run : nullptr;
}

Tree shifted(const Tree& tree, int by) {
  const Tree one = latex::number(1);
  return by == 0 ? tree : latex::make(Kind::sum, {}, {tree, by > 0 ? one : latex::make(Kind::negate, {}, {one})});
}

// The ranges that a display states beside its main statement: `i = 1, \ldots, n`.
std::vector<Range> stated_ranges(const Passage& passage) {
  std::vector<Range> ranges;
  if (passage.links.size() != 1 || !passage.sides[0].tree) return ranges;
  const Node* run = counting_run(passage.sides[1].tree);
  for (const Tree& index : latex::items(passage.sides[0].tree)) {
    if (run && index->is(Kind::symbol)) ranges.push_back({index, run->args[1]->args[1], run->args[2]});
  }
  return ranges;
}

}  // namespace

Range range_of(const Node& big, const Tree& index) {
  Range range{index, nullptr, *big.args[2] ? big.args[2] : nullptr};
  latex::walk(big.args[1], [&](const Tree& node) {
    if (!node->is(Kind::relation)) return true;
    const Tree& left = node->args[0];
    const Tree& right = node->args[1];
    const int strict = static_cast<int>(node->text == "<" || node->text == ">");
    if (left->key == index->key) {
      if (const Node* run = counting_run(right)) range = {index, run->args[1]->args[1], run->args[2]};
      if (node->text == "=" && !right->is(Kind::list)) range.from = right;
      if (is_one_of(node->text, "> \\geq")) range.from = shifted(right, strict);
      if (node->text == "\\leq" && !range.to && big.args[1]->is(Kind::operation)) range.to = right;
    } else if (right->key == index->key && literal(*left) && is_one_of(node->text, "< \\leq")) {
      range.from = shifted(left, strict);
    }
    return false;
  });
  return range;
}

Families::Families(const std::vector<Passage>& passages) {
  for (const Passage& passage : passages) {
    position_ = passage.position;
    std::vector<Record> open;
    for (std::size_t near = position_; near <= passage.horizon; ++near) {
      for (const Range& range : stated_ranges(passages[near])) open.push_back({position_, range});
    }
    for (const Record& record : open) letters_[record.range.index->key].push_back(record);
    for (const latex::Side& side : passage.sides) {
      if (side.tree) scan(side.tree, open);
    }
  }
  // A free k picks a member, though no sum runs over it.
  for (const auto& [letter, slots] : letter_slots_) {
    for (const std::string& place : slots) {
      const std::vector<Record>& records = find_or_empty(members_, place);
      if (!records.empty() && !bounds_.contains(letter)) letters_.emplace(letter, std::vector{records.front()});
    }
  }
  std::erase_if(conflicts_, [&](const Conflict& conflict) { return uses_[conflict.bound->key] > 1; });
}

void Families::scan(const Tree& tree, std::vector<Record>& open) {
  if (tree->is(Kind::ambiguous)) return scan(latex::likeliest(tree), open);
  const std::size_t outer = open.size();
  if (tree->is(Kind::big)) {
    bounds_.insert(tree->args[2]->key);
    for (const Tree& index : latex::indices_of(*tree)) {
      open.push_back({position_, range_of(*tree, index), tree->text == run_of_items});
    }
  } else if (tree->is(Kind::symbol)) {
    ++uses_[tree->key];
    first_uses_.emplace(tree->key, position_);
    for (std::size_t place = 0; place < tree->args.size(); ++place) {
      const auto record = std::find_if(open.rbegin(), open.rend(), [&](const Record& candidate) {
        return candidate.range.index->key == script_content(tree->args[place])->key;
      });
      if (record != open.rend()) add_member(tree, *record, place);
      const std::string& letter = script_content(tree->args[place])->key;
      if (record == open.rend() && is_one_of(letter, "i j"))
        add_member(tree, {position_, {script_content(tree->args[place])}}, place);
      const Node& script = *script_content(tree->args[place]);
      if (script.is(Kind::sum) && script.args[0]->is(Kind::symbol) && literal(*script.args[1]))
        times_.insert(script.args[0]->key);
      if (is_one_of(letter, "k l \\ell")) letter_slots_[letter].insert(slot(tree->text, tree->args.size(), place));
    }
  }
  for (const Tree& arg : tree->args) scan(arg, open);
  open.resize(outer);
}

void Families::add_member(const Tree& symbol, const Record& record, std::size_t place) {
  std::vector<Record>& records = members_[slot(symbol->text, symbol->args.size(), place)];
  std::vector<Record>& letter = letters_[record.range.index->key];
  const Range& range = record.range;
  const bool whole = range.to && range.from && literal(*range.from) && !range.to->is(Kind::infinity);
  if (whole || letter.empty()) letter.push_back(record);
  if (!records.empty() && records.back().listed && !record.listed) {
    const Tree& length = records.back().range.to;
    if (whole && range.to->is(Kind::symbol) && range.to->key != length->key) {
      conflicts_.push_back({position_, symbol, range.to, length});
    }
    return;
  }
  if (!records.empty() && !records.back().range.to) records.pop_back();
  if (whole || records.empty()) records.push_back(whole ? record : Record{position_, {range.index}});
}

const Range* Families::nearest(const std::vector<Record>& records, std::size_t position) {
  if (records.empty()) return nullptr;
  const std::span<const Record> earlier = up_to(records, position);
  return earlier.empty() ? &records.front().range : &earlier.back().range;
}

const Range* Families::range(std::string_view name, std::size_t count, std::size_t place, std::size_t position) const {
  return members_.empty() ? nullptr : nearest(find_or_empty(members_, slot(name, count, place)), position);
}

const Range* Families::range_of_letter(std::string_view letter, std::size_t position) const {
  return nearest(find_or_empty(letters_, letter), position);
}

bool Families::introduces(const Tree& side, const Tree& other, std::size_t position) const {
  const std::vector<Tree> symbols = latex::symbols_of(side);
  return std::any_of(symbols.begin(), symbols.end(), [&](const Tree& symbol) {
    const auto is_akin = [&](const Node& node) {
      return node.key == symbol->key ||
             (node.is(Kind::symbol, symbol->text) && !node.args.empty() && is_index(*node.args.back()));
    };
    return first_use(*symbol) >= position && latex::mentions(side, symbol->key) && !latex::any_node(other, is_akin) &&
           !is_one_of(symbol->key, "e \\pi \\Gamma");
  });
}

bool Families::is_index(const Node& script) const {
  return script.is(Kind::symbol) &&
         (letters_.contains(script.key) || is_time(script.key) || is_one_of(script.key, "i j"));
}

}  // namespace hence::proof
