#include "witness/cubature/scan.hpp"

#include <algorithm>

#include "witness/interval/direct.hpp"

namespace hence::witness {

Scan scan_axis(Field& field, int axis, double depth) {
  const std::vector<double> base = generic_point(field.dimension());
  std::vector<std::pair<double, double>> seen;
  seen.reserve(1024);
  double top = -infinity;
  const Integrand line = [&](const Points& points, const Values& out) {
    const Values values = field.along(axis, base, points.x);
    for (std::size_t i = 0; i < points.size(); ++i) {
      // Tails and NaNs are judged elsewhere.
      const double height = values.log_abs[i] < infinity && std::abs(points.x[i]) < 1e9 ? values.log_abs[i] : -infinity;
      out.log_abs[i] = height;
      out.rounding[i] = values.rounding[i];
      out.sign[i] = values.sign[i];
      seen.emplace_back(points.x[i], height);
      top = std::max(top, height);
    }
  };
  // The survey starts from z = 0, the first peak, and its steps are too short to pass a twin by.
  const Problem problem{line, real_line, true};
  Sampler sampler(problem);
  integrate_directly(sampler, {.tolerance = std::exp(10 - depth), .trust_zero = true}, 4000);

  std::sort(seen.begin(), seen.end());
  Scan scan;
  bool is_in_gap = false;
  for (const auto& [z, height] : seen) {
    const bool has_mass = height > top - depth;
    // A narrow gap is only a zero of the integrand.
    if (has_mass && is_in_gap && z - scan.places.back() > 2) scan.is_split = true;
    if (has_mass) scan.places.push_back(z);
    is_in_gap = !has_mass && !scan.places.empty();
  }
  return scan;
}

}  // namespace hence::witness
