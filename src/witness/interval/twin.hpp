#pragma once

#include <span>
#include <vector>

#include "witness/interval/survey.hpp"

namespace hence::witness {

/// Places where the integrand rises again on the way out from a peak. A high moment's integrand has
/// twin peaks, and a survey may see only one.
std::vector<double> find_other_peaks(Sampler& sampler, std::span<const Survey> surveys, Peak peak);

}  // namespace hence::witness
