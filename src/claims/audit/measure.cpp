#include "claims/audit/measure.hpp"

#include <cmath>

namespace hence::audit_detail {

Tail Tail::from(const std::vector<std::pair<double, double>>& probes) {
  if (probes.size() < 3) return {};
  const auto exponent = [&](std::size_t i) {
    return (std::log(probes[i - 1].second) - std::log(probes[i].second)) /
           std::log(probes[i].first / probes[i - 1].first);
  };
  const std::size_t last = probes.size() - 1;
  return {.distance = probes[last].first,
          .density = probes[last].second,
          .exponent = exponent(last),
          .settled = std::abs(exponent(last) - exponent(last - 1)) < 1e-3};
}

Estimate Measure::total(const Weight& weight, int degree) const {
  // A density that underflows would otherwise make every moment look finite.
  Wide beyond = 0;
  Wide direction = 0;
  for (const auto& [tail, side] : {std::pair(lower_tail_, -1), std::pair(upper_tail_, 1)}) {
    if (tail.distance == 0) continue;
    const Wide edge = weight(centre() + side * tail.distance, tail.density) * tail.density * tail.distance;
    const double spare = tail.exponent - degree - 1;
    if (spare > 1e-4) {
      beyond += abs(edge) / spare;
    } else if (tail.settled) {
      direction += edge.sign() * INFINITY;
    } else {
      // The library has lost its digits out here. Doubles end within a thousand more e-folds.
      beyond += 1000 * abs(edge);
    }
  }
  if (!direction.is_finite()) return Estimate::diverging("the density's tail is too heavy", direction);
  Estimate estimate = total_within_reach(weight);
  if (estimate.has_value() && beyond > std::max(abs(estimate.value), estimate.magnitude) / 10) {
    return Estimate::undecided("too much may lie where the density underflows");
  }
  estimate.error += 2 * beyond;
  return estimate;
}

}  // namespace hence::audit_detail
