#include "proof/judge/repair.hpp"

#include <utility>

namespace hence::proof {
namespace {

using latex::make;

constexpr std::size_t max_readings = 6;
constexpr std::int64_t max_repair_work = 8'000'000;

struct Edit {
  Tree written;
  Tree mended;
  int rarity = 0;
};

Tree negated(const Tree& tree) { return tree->is(Kind::negate) ? tree->args[0] : make(Kind::negate, {}, {tree}); }

Tree with_argument(const Node& node, std::size_t place, Tree argument) {
  std::vector<Tree> args = node.args;
  args[place] = std::move(argument);
  return make(node.kind, node.text, std::move(args));
}

class Editor {
 public:
  explicit Editor(const Tree& earlier) {
    latex::walk(earlier, [&](const Tree& node) {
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
  // What the earlier side also has is seldom the slip, so it comes last.
  void visit(const Tree& reading, bool in_call) {
    const Tree& tree = latex::likeliest(reading);
    if (tree->is(Kind::symbol) || tree->is(Kind::opaque)) return;
    const int shared = shared_.contains(tree->key) ? 3 : 0;
    for (std::size_t place = 0; place < tree->args.size(); ++place) {
      const Tree& part = latex::likeliest(tree->args[place]);
      const auto offer = [&](Tree changed, int rarity) {
        edits_.push_back({tree, with_argument(*tree, place, std::move(changed)), rarity + shared});
      };
      const bool exponent = tree->is(Kind::power) && place == 1;
      // An unknown function may be even.
      if (tree->is(Kind::sum) ||
          (!in_call && (exponent || part->is(Kind::negate) || tree->is(Kind::function, "exp")) && *part)) {
        offer(negated(part), tree->is(Kind::sum) && place > 0 ? 0 : 1);
      }
      if (const std::optional<int> value = part->is(Kind::number) ? literal(*part) : std::nullopt) {
        if (*value > 0) offer(latex::number(*value - 1), *value > 2 ? 0 : 1);
        offer(latex::number(*value + 1), 1);
      }
      if (shared == 0 &&
          (tree->is(Kind::product) || tree->is(Kind::fraction) || tree->is(Kind::sum) || tree->is(Kind::big)) &&
          !literal(*part) && *part && (place == 0 || !tree->is(Kind::big))) {
        if (!part->is(Kind::power) && !part->is(Kind::negate))
          offer(make(Kind::power, {}, {part, latex::number(2)}), 2);
        if (tree->is(Kind::sum)) offer(make(Kind::product, {}, {latex::number(2), part}), 2);
        if (tree->is(Kind::sum)) offer(make(Kind::fraction, {}, {part, latex::number(2)}), 2);
      }
      visit(part, in_call || tree->is(Kind::apply));
    }
    if (tree->is(Kind::fraction) && shared == 0)
      edits_.push_back({tree, make(Kind::fraction, {}, {tree->args[1], tree->args[0]}), 2});
  }

  Names shared_;
  std::vector<Edit> edits_;
};

// Those with least left unexplained, and the plainest.
std::vector<const Trial*> promising(const Search& search) {
  std::vector<const Trial*> trials = search.failures();
  if (trials.empty()) return trials;
  const Trial* plainest = *std::min_element(trials.begin(), trials.end());
  trials.resize(std::min(trials.size(), max_readings));
  std::erase(trials, plainest);
  trials.insert(trials.begin() + (trials.empty() ? 0 : 1), plainest);
  return trials;
}

}  // namespace

std::optional<Repair> find_repair(Sampler& sampler, const Claim& claim, const Search& search) {
  const std::vector<const Trial*> trials = promising(search);
  if (claim.is_inequality() || trials.empty()) return std::nullopt;
  const Tree& side = claim.step.sides[1];
  const std::int64_t start = sampler.work();
  for (const Edit& edit : Editor(claim.step.sides[0]).edits(side)) {
    const Claim mended = claim.between(claim.step.sides[0], latex::replace(side, edit.written.get(), edit.mended));
    for (const Trial* trial : trials) {
      if (sampler.work() - start > max_repair_work) return std::nullopt;
      const Outcome first = probe(sampler, mended, trial->reading, Draw::nth(trial->probe.draw.number())).outcome;
      if (first == Outcome::agrees && try_reading(sampler, mended, trial->reading, 8).holds())
        return Repair{edit.written, edit.mended, trial};
    }
  }
  return std::nullopt;
}

}  // namespace hence::proof
