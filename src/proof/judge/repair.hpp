#pragma once

#include <optional>
#include <string>

#include "proof/judge/search.hpp"

namespace hence::proof {

/// One small change to a side that makes a step hold.
struct Repair {
  std::string change;            ///< "`a - b` for `a + b`"
  const Trial* trial = nullptr;  ///< The failure of the step as written, under the reading in which the repair holds.
};

/// Tries a sign, a digit, a square, a factor of 2, an inverse and the like in each place where the sides are written
/// differently. A relation that the document hides is most unlikely to mimic one of these, so a repair shows a slip.
std::optional<Repair> find_repair(Sampler& sampler, const Claim& claim, const Search& search, bool either_side);

/// A change of a sign or a digit with which a step that needed a rescue holds in a plainer reading.
std::optional<Repair> find_plain_repair(Sampler& sampler, const Claim& claim, const Trial& plain);

}  // namespace hence::proof
