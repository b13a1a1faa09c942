#pragma once

#include "witness/interval/survey.hpp"

namespace hence::witness {

/// Surveys the sampler's interval and integrates it by panels, starting again at each pole that turns up.
/// Refinement stops once the sampler has made `limit` evaluations.
Outcome integrate_directly(Sampler& sampler, const QuadratureOptions& options, std::int64_t limit);

}  // namespace hence::witness
