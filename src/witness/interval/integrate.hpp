#pragma once

#include "witness/interval/sampler.hpp"

namespace hence::witness {

/// Integrates directly, or under widening windows if a tail oscillates.
Estimate integrate_interval(const Problem& problem, const QuadratureOptions& options);

}  // namespace hence::witness
