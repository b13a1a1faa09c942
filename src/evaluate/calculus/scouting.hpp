#pragma once

#include "evaluate/calculus/solve.hpp"

namespace hence::evaluate {

/// Where a variable's value comes from. Positive ones come as logarithms, as they may underflow.
enum class Source { x, log_x, cholesky };

std::vector<Source> sources_of(const Domain& domain);

/// Cubature looks around one peak. This looks along a few lines, far beyond it, for growth that makes the integral
/// diverge, and for signs of an interior pole or a second peak, which leave it undecided.
std::optional<Estimate> scout(const Body& body, const Domain& domain);

}  // namespace hence::evaluate
