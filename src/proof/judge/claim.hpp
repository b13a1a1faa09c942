#pragma once

#include <cstdint>

#include "proof/resolve/scene.hpp"

namespace hence::proof {

/// What a step says of its two sides.
enum class Relation : std::uint8_t {
  equal,
  at_most,
  at_least,
  proportional,    ///< The ratio is constant in the active variables.
  up_to_constant,  ///< So is the difference.
  up_to_order,     ///< The difference is O(·) or o(·).
};

/// A step with its `+ const` or `O(·)` taken out of the sides and into the relation.
struct Claim {
  Step step;
  Relation relation = Relation::equal;
  Names active;          ///< The variables in which a ratio or a difference must be constant. Empty if unknown.
  Tree order;            ///< What the difference is of the order of.
  Tree variable;         ///< What tends to a limit there.
  bool to_zero = false;  ///< The limit is 0 rather than ∞.
  bool little_o = false;

  bool is_inequality() const { return relation == Relation::at_most || relation == Relation::at_least; }
  /// The same claim about other sides.
  Claim between(const Tree& left, const Tree& right) const;
};

/// Whether a relation sign makes a claim that can be tested.
bool is_testable(std::string_view sign);

Claim claim_of(Scene& scene, Tree left, Tree right, const std::string& sign, const Names& cited = {});

}  // namespace hence::proof
