// Whether the symbols of a failing step are known to be free, so that a counterexample counts.
#include "proof/judge/freedom.hpp"

#include <fmt/core.h>

namespace hence::proof {
namespace {

bool depends_on(Sampler& sampler, const Claim& claim, const Trial& trial, std::size_t side, const std::string& leaf) {
  const Draw& drawn = trial.probe.draw;
  Draw moved(drawn.number(), drawn.style());
  for (const auto& [name, of] : drawn.shown) {
    if (of == leaf) moved.redrawn.insert(name);
  }
  if (moved.redrawn.empty() || trial.outcome() == Outcome::diverges) return trial.outcome() != Outcome::diverges;
  const Probe other = probe(sampler, claim, trial.reading, moved);
  const Estimate& before = side == 0 ? trial.probe.evidence.left : trial.probe.evidence.right;
  const Estimate& after = side == 0 ? other.evidence.left : other.evidence.right;
  return other.outcome > Outcome::differs || !trial.probe.evidence.point.empty() ||
         abs(before.value - after.value) > before.error + after.error + abs(before.value) * 1e-9;
}

// The document restricts the symbol's values, and has no equation for it that the reading passed over.
bool is_declared_free(const Trace& trace, const std::string& leaf) {
  return trace.stated.contains(leaf) && std::none_of(trace.offers.begin(), trace.offers.end(), [&](const Offer& offer) {
           return offer.leaf == leaf && offer.kind <= Offer::Kind::special;
         });
}

// X and X_i are drawn apart unless the X_i are its entries, but they may be its blocks. Likewise X and X^{(1)}.
std::string unlinked_family(const Draw& draw) {
  for (const auto& [name, leaf] : draw.shown) {
    if (name != leaf && draw.shown.contains(leaf) && (name.starts_with(leaf + "_") || name.starts_with(leaf + "^")))
      return leaf;
  }
  return {};
}

// Once σ̂ is defined, the reader is trusted to define σ̂_0 alike.
std::string defined_by_analogy(const Claim& claim) {
  const Facts& facts = claim.step.scene->context.facts;
  for (const Tree& symbol : latex::symbols_of(claim.step.sides[0])) {
    if (symbol->text.starts_with("\\hat") && !facts.defines(*symbol) && facts.defines(*latex::symbol(symbol->text)))
      return symbol->key;
  }
  return {};
}

std::string describe(const std::string& leaf) {
  if (leaf.ends_with("()"))
    return fmt::format("`{0}` is not defined; declare `{0}(x) = …`", leaf.substr(0, leaf.size() - 2));
  if (leaf.starts_with("event ")) return fmt::format("only one side has the event `{}`", leaf.substr(6));
  if (leaf.find('(') != std::string::npos || leaf.find(" > ") != std::string::npos)
    return fmt::format("`{0}` is not understood; declare `{0} = …`", leaf);
  if (const std::size_t of = leaf.find(" of "); of != std::string::npos) {
    return fmt::format("the law of `{0}` is not stated; declare `{0} \\sim …`", leaf.substr(of + 4));
  }
  return fmt::format("only one side has `{0}`; declare `{0} = …`, or if it is free its range, as in `{0} > 0`", leaf);
}

}  // namespace

Loose loose_leaves(Sampler& sampler, const Claim& claim, const Trial& trial) {
  Loose loose;
  for (const std::string& leaf : trial.trace().one_sided()) {
    const std::size_t side = trial.trace().leaves[0].contains(leaf) ? 0 : 1;
    if ((side == 1 && !claim.step.scene->whole.contains(leaf)) || depends_on(sampler, claim, trial, side, leaf))
      (side == 0 ? loose.earlier : loose.later).insert(leaf);
  }
  return loose;
}

std::string objection(Sampler& sampler, const Claim& claim, const Search& search, const Trial& trial) {
  const Trace& trace = trial.trace();
  if (trace.gravest == Doubt::misread) return trace.gravest_doubt;
  const Loose loose = loose_leaves(sampler, claim, trial);
  if (claim.relation == Relation::equal && trace.leaves[1].empty() && !loose.earlier.empty() && trace.doubts.empty()) {
    return "the sides differ, so this may be an equation to be solved, or rest on one";
  }
  for (const Names* leaves : {&loose.later, &loose.earlier}) {
    for (const std::string& leaf : *leaves) {
      if (!is_declared_free(trace, leaf) || (claim.step.scene->whole.contains(leaf) && trace.definitions > 0))
        return describe(leaf);
    }
  }
  if (const std::string name = unlinked_family(trial.probe.draw);
      !name.empty() && !claim.step.scene->whole.contains(name)) {
    return fmt::format("it is not clear how `{0}` is made of the `{0}_i`", name);
  }
  if (!trace.doubts.empty()) return trace.gravest_doubt;
  // Equations that are put into each other spread their symbols over both sides, which then look alike by chance.
  if (trace.far_fetched || trace.definitions > (search.exhaustive ? 4 : 2)) {
    return "the sides differ under each use of the document's equations that was tried; cite the one that is meant "
           "over the sign";
  }
  if (const std::string name = defined_by_analogy(claim); !name.empty())
    return fmt::format("`{0}` is not defined; declare `{0} = …`", name);
  for (const Names& leaves : trace.leaves) {
    for (const std::string& leaf : leaves) {
      if (trial.partly && !trace.stated.contains(leaf)) {
        return fmt::format("it holds at some points only; declare the range of `{}`", leaf);
      }
    }
  }
  return {};
}

}  // namespace hence::proof
