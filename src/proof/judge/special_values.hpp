#pragma once

#include <string>

#include "proof/judge/trial.hpp"

namespace hence::proof {

/// A property that authors state in words, and with which a failing step would hold: "`W` is orthonormal". Empty if
/// none is found. If one small change would mend the step, only properties that seldom mimic a slip are tried.
std::string rescuing_property(Sampler& sampler, const Claim& claim, const Trial& trial, bool mendable);

}  // namespace hence::proof
