#pragma once

#include <span>

#include "witness/interval/survey.hpp"

namespace hence::witness {

/// The logarithm of how far below the greatest mass a mass is negligible.
double depth_for(double tolerance);

/// Integrates over surveyed rays with finite tails, dividing panels until the error is within
/// tolerance or is all rounding. A value of zero has zero magnitude. Gives up once the sampler
/// has made `limit` evaluations.
Outcome integrate_panels(Sampler& sampler, std::span<const Survey> surveys, std::span<const double> hints,
                         double tolerance, std::int64_t limit);

}  // namespace hence::witness
