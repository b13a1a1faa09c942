#pragma once

#include "witness/interval/sampler.hpp"

namespace hence::witness {

/// Integrates over an infinite interval whose tails oscillate as they decay. Under a smooth window
/// the oscillation cancels almost exactly, and what is left is extrapolated as the window widens.
/// Undecided if the tails do not decay, or the windowed integrals do not settle.
Estimate integrate_oscillating(const Problem& problem, const QuadratureOptions& options);

}  // namespace hence::witness
