#pragma once

#include <functional>

#include "hence/claims/witness.hpp"

// Witnesses of how a function behaves as ν grows without bound.
namespace hence::check {

Witnesses limit_at_infinity(const std::function<double(double)>& f);

/// The p for which the gap falls like 1/ν^p.
Witnesses order_of_decay(const std::function<double(double)>& gap);

/// The limit of ν times the gap.
Witnesses coefficient_of_decay(const std::function<double(double)>& gap);

}  // namespace hence::check
