#pragma once

#include <optional>
#include <span>

#include "witness/interval/survey.hpp"

namespace hence::witness {

/// The quick way for a smooth integrand whose survey shows one stretch of mass: the trapezoid rule,
/// after a change of variable that is fitted to the mass. Nothing if it does not meet the tolerance.
/// The surveys are in order along the line.
std::optional<Outcome> integrate_smooth(Sampler& sampler, std::span<const Survey> surveys, double tolerance);

}  // namespace hence::witness
