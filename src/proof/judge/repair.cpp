#include "proof/judge/repair.hpp"

#include <utility>

namespace hence::proof {
namespace {

using latex::make;

constexpr std::size_t max_readings = 4;
constexpr std::int64_t max_repair_work = 3'000'000;

constexpr int shared_rarity = 3;

struct Edit {
  Tree written;
  Tree mended;
  int rarity = 0;  // 0 for the commonest slips.
};

Tree negated(const Tree& tree) { return tree->is(Kind::negate) ? tree->args[0] : make(Kind::negate, {}, {tree}); }

Tree with_argument(const Node& node, std::size_t place, Tree argument) {
  std::vector<Tree> args = node.args;
  args[place] = std::move(argument);
  return make(node.kind, node.text, std::move(args));
}

Tree with_digit(const Tree& reading, int from, int to) {
  const Tree& tree = latex::likeliest(reading);
  if (tree->is(Kind::number)) return literal(*tree) == from ? latex::number(to) : tree;
  std::vector<Tree> args;
  for (const Tree& arg : tree->args) args.push_back(with_digit(arg, from, to));
  return make(tree->kind, tree->text, std::move(args));
}

class Editor {
 public:
  explicit Editor(const Tree& other_side) {
    latex::walk(other_side, [&](const Tree& node) {
      shared_.insert(node->key);
      return true;
    });
  }

  std::vector<Edit> edits(const Tree& side) && {
    edits_.push_back({side, negated(side), 1});
    visit(side, false);
    std::stable_sort(edits_.begin(), edits_.end(), [](const Edit& a, const Edit& b) { return a.rarity < b.rarity; });
    return std::move(edits_);
  }

 private:
  void visit(const Tree& reading, bool in_call) {
    const Tree& tree = latex::likeliest(reading);
    if (tree->is(Kind::symbol) || tree->is(Kind::opaque)) return;
    for (std::size_t place = 0; place < tree->args.size(); ++place) {
      if (!*tree->args[place]) continue;
      change_sign_or_digit(tree, place, in_call);
      if (!shared_.contains(tree->key)) change_size(tree, place);
      change_copy(tree, place);
      visit(tree->args[place], in_call || tree->is(Kind::apply));
    }
    if (shared_.contains(tree->key)) return;
    if (tree->is(Kind::fraction)) edits_.push_back({tree, make(Kind::fraction, {}, {tree->args[1], tree->args[0]}), 2});
    if (is_inverse(*tree)) edits_.push_back({tree, tree->args[0], 2});
    if (tree->is(Kind::big) && tree->args[1]->is(Kind::symbol) && !latex::mentions(tree->args[0], tree->args[1]->key)) {
      const std::vector<Tree> symbols = latex::symbols_of(tree->args[0]);
      if (!symbols.empty()) offer(tree, 1, symbols.back(), -1);
    }
  }

  // What the other side also has is seldom the slip, so it comes last.
  void offer(const Tree& tree, std::size_t place, Tree changed, int rarity) {
    edits_.push_back({tree, with_argument(*tree, place, std::move(changed)),
                      rarity + (shared_.contains(tree->key) ? shared_rarity : 0)});
  }

  void change_sign_or_digit(const Tree& tree, std::size_t place, bool in_call) {
    const Tree& part = latex::likeliest(tree->args[place]);
    const bool exponent = (tree->is(Kind::power) && place == 1) || tree->is(Kind::function, "exp");
    // An unknown function may be even.
    if (tree->is(Kind::sum) || (!in_call && (exponent || part->is(Kind::negate))))
      offer(tree, place, negated(part), tree->is(Kind::sum) && place > 0 ? 0 : 1);
    const std::optional<int> value = part->is(Kind::number) ? literal(*part) : std::nullopt;
    if (!value) return;
    // A 0 would wipe out a term, which a hidden relation may do as well.
    if (*value > 1 || (*value == 1 && tree->is(Kind::relation)))
      offer(tree, place, latex::number(*value - 1), *value > 2 ? 0 : 1);
    offer(tree, place, latex::number(*value + 1), 1);
  }

  void change_size(const Tree& tree, std::size_t place) {
    const Tree& part = latex::likeliest(tree->args[place]);
    const bool operand = tree->is(Kind::product) || tree->is(Kind::fraction) || tree->is(Kind::sum) ||
                         (tree->is(Kind::big) && place == 0);
    if (!operand || literal(*part)) return;
    if (!part->is(Kind::power) && !part->is(Kind::negate))
      offer(tree, place, make(Kind::power, {}, {part, latex::number(2)}), 2);
    if (!tree->is(Kind::sum)) return;
    offer(tree, place, make(Kind::product, {}, {latex::number(2), part}), 2);
    offer(tree, place, make(Kind::fraction, {}, {part, latex::number(2)}), 2);
  }

  // A term that was copied from the one before it, and then not changed.
  void change_copy(const Tree& tree, std::size_t place) {
    if (place == 0 || (!tree->is(Kind::sum) && !tree->is(Kind::fraction))) return;
    const Tree& part = tree->args[place];
    const std::string& before = tree->args[place - 1]->key;
    if (part->key != before && negated(part)->key != before) return;
    for (const auto& [from, to] : {std::pair{0, 1}, std::pair{1, 0}, std::pair{1, 2}, std::pair{2, 1}}) {
      if (const Tree changed = with_digit(part, from, to); changed->key != part->key) offer(tree, place, changed, 0);
    }
  }

  Names shared_;
  std::vector<Edit> edits_;
};

// Those with least left unexplained, and the plainest.
std::vector<const Trial*> promising(const Search& search) {
  std::vector<const Trial*> trials = search.failures();
  std::erase_if(trials, [](const Trial* trial) {
    const Trace& trace = trial->trace();
    const auto& [earlier, later] = trace.leaves;
    // An assumption can make one side 1 and a change the other, though they have nothing to do with each other.
    const bool unrelated = !std::includes(earlier.begin(), earlier.end(), later.begin(), later.end()) &&
                           !std::includes(later.begin(), later.end(), earlier.begin(), earlier.end());
    return trace.gravest == Doubt::misread || (unrelated && !trace.conditions.empty());
  });
  if (trials.empty()) return trials;
  const Trial* plainest = *std::min_element(trials.begin(), trials.end());
  trials.resize(std::min(trials.size(), max_readings));
  std::erase(trials, plainest);
  trials.insert(trials.begin() + (trials.empty() ? 0 : 1), plainest);
  return trials;
}

// A missing or a stray transpose or accent, or two factors in the wrong order.
std::vector<Edit> edits_of_shape(const Tree& side) {
  std::vector<Edit> edits;
  latex::walk(side, [&](const Tree& tree) {
    for (std::size_t place = 0; tree->is(Kind::product) && place < tree->args.size(); ++place) {
      const Tree& factor = latex::likeliest(tree->args[place]);
      edits.push_back(
          {tree, with_argument(*tree, place,
                               factor->is(Kind::transpose) ? factor->args[0] : make(Kind::transpose, {}, {factor}))});
      if (place > 0)
        edits.push_back({tree, with_argument(*with_argument(*tree, place, tree->args[place - 1]), place - 1, factor)});
      if (factor->is(Kind::symbol))
        edits.push_back(
            {tree, with_argument(*tree, place, latex::symbol(std::string(letter_of(factor->text)), factor->args))});
    }
    return true;
  });
  return edits;
}

// The least part that holds the change, and that occurs only once.
std::string describe(const Tree& side, const Tree& mended_side) {
  Tree written = latex::likeliest(side);
  Tree mended = latex::likeliest(mended_side);
  while (written->kind == mended->kind && written->args.size() == mended->args.size()) {
    const auto same = [](const Tree& a, const Tree& b) { return a->key == b->key; };
    const auto [before, after] = std::mismatch(written->args.begin(), written->args.end(), mended->args.begin(), same);
    if (before == written->args.end() || !std::equal(before + 1, written->args.end(), after + 1, same)) break;
    const std::string& part = (*before)->key;
    if (side->key.find(part) != side->key.rfind(part) || (*before)->is(Kind::number)) break;
    written = Tree(latex::likeliest(*before));
    mended = Tree(latex::likeliest(*after));
  }
  return "`" + mended->key + "` for `" + written->key + "`";
}

std::optional<Repair> first_that_holds(Sampler& sampler, const Claim& claim, std::size_t side,
                                       const std::vector<Edit>& edits, const std::vector<const Trial*>& trials) {
  const std::int64_t start = sampler.work();
  std::array<Tree, 2> sides = claim.step.sides;
  for (const Edit& edit : edits) {
    if (sampler.work() - start > max_repair_work) break;
    sides[side] = latex::replace(claim.step.sides[side], edit.written.get(), edit.mended);
    const Claim mended = claim.between(sides[0], sides[1]);
    for (const Trial* trial : trials) {
      if (probe(sampler, mended, trial->reading, Draw::nth(trial->probe.draw.number())).outcome == Outcome::agrees &&
          try_reading(sampler, mended, trial->reading, 8).holds()) {
        return Repair{describe(claim.step.sides[side], sides[side]), trial};
      }
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Repair> find_repair(Sampler& sampler, const Claim& claim, const Search& search, bool either_side) {
  const auto& [earlier, later] = claim.step.sides;
  if (search.misshapen()) return first_that_holds(sampler, claim, 1, edits_of_shape(later), {&search.trials.front()});
  const std::vector<const Trial*> trials = promising(search);
  if (claim.is_inequality() || trials.empty()) return std::nullopt;
  std::optional<Repair> repair = first_that_holds(sampler, claim, 1, Editor(earlier).edits(later), trials);
  return repair || !either_side ? repair : first_that_holds(sampler, claim, 0, Editor(later).edits(earlier), trials);
}

std::optional<Repair> find_plain_repair(Sampler& sampler, const Claim& claim, const Trial& plain) {
  std::vector<Edit> edits = Editor(claim.step.sides[0]).edits(claim.step.sides[1]);
  std::erase_if(edits, [](const Edit& edit) { return edit.rarity % shared_rarity > 0; });
  return first_that_holds(sampler, claim, 1, edits, {&plain});
}

}  // namespace hence::proof
