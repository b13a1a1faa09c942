#include "hence/witness/quadrature.hpp"

#include "witness/interval/integrate.hpp"
#include "witness/require.hpp"
#include "witness/scalar.hpp"

namespace hence {
namespace {

Estimate integrate_any(const Integrand& f, Interval interval, bool plain, const QuadratureOptions& options) {
  const auto [lower, upper] = interval;
  witness::require_no_nan(interval);
  witness::require_positive("tolerance", options.tolerance);
  if (lower == upper) return {};
  if (lower < upper) return witness::integrate_interval({f, interval, plain}, options);
  Estimate result = witness::integrate_interval({f, {upper, lower}, plain}, options);
  result.value = -result.value;
  return result;
}

}  // namespace

Estimate integrate(const Integrand& f, Interval interval, const QuadratureOptions& options) {
  return integrate_any(f, interval, false, options);
}

Estimate integrate(const std::function<double(double)>& f, Interval interval, const QuadratureOptions& options) {
  const auto batched = [&](const Points& points, const Values& values) {
    for (std::size_t i = 0; i < points.size(); ++i) witness::store_value(f(points.x[i]), values, i);
  };
  return integrate_any(batched, interval, true, options);
}

Estimate integrate_exp(const std::function<double(double)>& log_f, Interval interval,
                       const QuadratureOptions& options) {
  const auto batched = [&](const Points& points, const Values& values) {
    for (std::size_t i = 0; i < points.size(); ++i) values.log_abs[i] = log_f(points.x[i]);
  };
  return integrate_any(batched, interval, true, options);
}

}  // namespace hence
