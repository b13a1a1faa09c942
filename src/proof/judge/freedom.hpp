#pragma once

#include <string>

#include "proof/judge/search.hpp"

namespace hence::proof {

/// The free quantities that only one side of a failing trial has, but for those that cancel out of the earlier.
struct Loose {
  Names earlier;
  Names later;

  bool empty() const { return earlier.empty() && later.empty(); }
};

Loose loose_leaves(Sampler& sampler, const Claim& claim, const Trial& trial);

/// Why a failing trial is not enough to accuse the step, with the declaration that would settle it. Empty if it is
/// enough: nothing was in doubt, and every symbol is known to be free.
std::string objection(Sampler& sampler, const Claim& claim, const Search& search, const Trial& trial);

}  // namespace hence::proof
