#pragma once

#include <cstdint>

#include "witness/cubature/chart.hpp"

namespace hence::witness {

/// One-dimensional quadrature along each axis in turn, with the last innermost. It is slow, but
/// copes with kinks, jumps and poles. It is undecided once the chart has made `limit` evaluations.
Estimate integrate_nested(Chart& chart, double tolerance, std::int64_t limit);

}  // namespace hence::witness
