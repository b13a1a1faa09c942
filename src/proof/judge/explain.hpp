#pragma once

#include "proof/judge/trial.hpp"

namespace hence::proof {

/// Fills in a refutation: a small counterexample that balls confirm, how the sides differ, and a plot of both.
/// Returns false, and changes nothing, if the difference cannot be confirmed. The finding's names must be set.
bool explain_failure(Sampler& sampler, const Claim& claim, const Trial& trial, bool adjacent, Finding& finding);

/// Fills in the conditions on which a step holds, and the points at which it was tried.
void explain_success(const Claim& claim, const Trial& trial, Finding& finding);

/// How a step was read, and where its symbols were drawn.
std::vector<std::string> reading_of(const Claim& claim, const Trace& trace);

/// "a", "a and b", "a, b and c".
std::string listed(const Names& items);

}  // namespace hence::proof
