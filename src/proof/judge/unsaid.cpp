#include "proof/judge/unsaid.hpp"

#include <fmt/core.h>

#include "proof/context/law_names.hpp"
#include "proof/judge/freedom.hpp"
#include "proof/judge/likeness.hpp"
#include "proof/judge/special_values.hpp"

namespace hence::proof {
namespace {

constexpr int points_for_a_region = 32;
constexpr std::int64_t max_region_work = 3'000'000;

// Prose often gives a range to a symbol that it also defines. A declaration is taken to say all that there is.
bool has_declaration(const Claim& claim, const std::string& leaf) {
  const auto names_it = [&](const latex::Side& side) {
    return side.tree && latex::any_node(side.tree, [&](const Node& node) { return is_symbol_of(node, leaf); });
  };
  const auto& passages = claim.step.scene->context.passages;
  return std::any_of(passages.begin(), passages.end(), [&](const Passage& passage) {
    return passage.declared() && std::any_of(passage.sides.begin(), passage.sides.end(), names_it);
  });
}

// An estimate, an average or an optimum, which obeys equations of its own.
bool is_derived_quantity(const std::string& leaf) {
  return leaf.starts_with("\\hat") || leaf.starts_with("\\bar") || leaf.starts_with("\\tilde") ||
         leaf.find('*') != std::string::npos;
}

// A shape, or `\in \mathbb{R}`, does not keep a symbol from being 0 under some hypothesis.
bool has_no_bound(const Claim& claim, const std::string& leaf) {
  const Scene& scene = *claim.step.scene;
  return latex::any_node(claim.step.sides[0], [&](const Node& node) {
    if (!is_symbol_of(node, leaf)) return false;
    const Domain domain = scene.context.conditions.of(node, scene.passage);
    return domain.get(Condition::Kind::above) == nullptr && domain.get(Condition::Kind::below) == nullptr;
  });
}

// A symbol that may well stand for something, though it was drawn freely.
std::string unexplained_symbol(Sampler& sampler, const Claim& claim, const std::vector<const Trial*>& failures) {
  const Loose loose = loose_leaves(sampler, claim, *failures.front());
  Names suspects = loose.later;
  for (const std::string& leaf : loose.earlier) {
    if (!loose.later.empty() || has_no_bound(claim, leaf)) suspects.insert(leaf);
  }
  for (const std::string& leaf : failures.front()->trace().leaves[0]) {
    const auto leaves_it_free = [&](const Trial* trial) { return trial->trace().leaves[0].contains(leaf); };
    if (is_derived_quantity(leaf) && std::all_of(failures.begin(), failures.end(), leaves_it_free))
      suspects.insert(leaf);
  }
  const auto found = std::find_if(suspects.begin(), suspects.end(),
                                  [&](const std::string& leaf) { return !has_declaration(claim, leaf); });
  return found == suspects.end() ? "" : *found;
}

}  // namespace

bool holds_in_a_region(Sampler& sampler, const Claim& claim, const Trial& trial) {
  const auto is_piecewise = [](const Node& node) {
    return node.is(Kind::bars) || node.is(Kind::cases) || node.is(Kind::function, "max") ||
           node.is(Kind::function, "min") || law_call(node).at != nullptr;
  };
  if (!latex::any_node(claim.step.sides[0], is_piecewise)) return false;
  const std::int64_t start = sampler.work();
  int agreed = 0;
  for (int number = 0; number < points_for_a_region && sampler.work() - start < max_region_work; ++number) {
    const Probe point = probe(sampler, claim, trial.reading, Draw::nth(number));
    // Sizes that happen to be equal make no region.
    const bool sized = std::any_of(point.draw.point.values.begin(), point.draw.point.values.end(), [&](const auto& v) {
      return !v.second.shape.is_scalar() || claim.step.scene->whole.contains(v.first);
    });
    if (sized) return false;
    if (point.outcome == Outcome::agrees && ++agreed == 2) return true;
  }
  return false;
}

std::string unsaid_condition(Sampler& sampler, const Claim& claim, const Search& search, bool mendable) {
  const std::vector<const Trial*> failures = search.failures();
  const Trial& trial = *failures.front();
  if (trial.outcome() != Outcome::differs || claim.is_inequality()) return {};
  if (!mendable && holds_in_a_region(sampler, claim, trial))
    return "it holds at some points only; declare which case is meant";
  // Working out an integral, a derivative or a limit calls for no relation between its parameters.
  const auto is_worked = [](const Node& node) { return node.kind >= Kind::integral && node.kind <= Kind::evaluated; };
  if (latex::any_node(claim.step.sides[0], is_worked)) return {};
  if (const std::string leaf = mendable ? "" : unexplained_symbol(sampler, claim, failures); !leaf.empty()) {
    return fmt::format(
        "the sides differ, but `{0}` may stand for something; declare `{0} = …`, or if it is free its range", leaf);
  }
  const std::string property = rescuing_property(sampler, claim, trial, mendable);
  return property.empty() ? "" : "it holds if " + property + ", which the maths does not state";
}

}  // namespace hence::proof
