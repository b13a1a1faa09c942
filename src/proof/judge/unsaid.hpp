#pragma once

#include <string>

#include "proof/judge/search.hpp"

namespace hence::proof {

/// A sign that a failing step rests on something that only the prose says, as the reason to leave it undecided. Empty
/// if there is none. Slips show most of these signs too, so few count for a step that one small change would mend.
std::string unsaid_condition(Sampler& sampler, const Claim& claim, const Search& search, bool mendable);

/// Whether the sides are defined piecewise and agree in some piece, which may be the case that the author is in.
bool holds_in_a_region(Sampler& sampler, const Claim& claim, const Trial& trial);

}  // namespace hence::proof
