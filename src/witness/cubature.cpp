#include "hence/witness/cubature.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "witness/cubature/fit.hpp"
#include "witness/cubature/lattice.hpp"
#include "witness/cubature/nested.hpp"
#include "witness/cubature/sampled.hpp"
#include "witness/require.hpp"
#include "witness/scalar.hpp"

namespace hence {
namespace {

using witness::Chart;

/// A product of one-part simplices is a single point.
Estimate value_at_point(Chart& chart) {
  *chart.log_jacobian() = 0;
  const Values values = chart.evaluate(1);
  if (std::isnan(values.log_abs[0])) return Estimate::undefined("the integrand is NaN at " + chart.describe(0));
  const Wide value = Wide::from_log(values.log_abs[0], values.sign[0]);
  const Wide error =
      value.sign() == 0 ? 0 : abs(value) * (values.rounding[0] + 0x1p-51 * (std::abs(values.log_abs[0]) + 2));
  return {.value = value, .error = error, .magnitude = abs(value), .rounding = error};
}

/// Tries the methods from the fastest to the most forgiving, until one decides.
Estimate integrate_chart(Chart& chart, const CubatureOptions& options) {
  const int dimension = chart.dimension();
  const std::int64_t limit = options.max_evaluations;
  const bool by_rules = !options.sampled && dimension <= 3;
  if (dimension == 0) return value_at_point(chart);
  if (by_rules && dimension == 1) return witness::integrate_nested(chart, options.tolerance, limit);

  witness::Field field(chart);
  witness::fit_frame(field);
  const witness::Tails tails = witness::follow_tails(field, std::max(8 - std::log(options.tolerance), 25.0));
  if (field.undefined()) return *field.undefined();
  if (tails.failure && tails.failure->status == Status::diverges) return *tails.failure;

  if (by_rules && !tails.failure) {
    Estimate result = witness::integrate_on_lattice(field, tails.reaches, options.tolerance, limit / 2);
    if (field.undefined()) return *field.undefined();
    if (result.has_value()) return result;
  }
  // Three nested rules take millions of points, which a small budget is better spent sampling.
  if (by_rules && (dimension == 2 || limit > 8'000'000)) {
    Estimate result = witness::integrate_nested(chart, options.tolerance, limit - limit / 8);
    if (result.status != Status::undecided || tails.failure) return result;
  }
  if (tails.failure) return *tails.failure;
  const Estimate result = witness::integrate_by_sampling(
      field, tails.reaches,
      {.tolerance = options.sampled_tolerance,
       .false_alarm = options.false_alarm,
       .max_draws = std::max(limit - (by_rules ? chart.evaluations() : 0), limit / 8 + 1),
       .seed = options.seed,
       .parallel = false});
  return field.undefined().value_or(result);
}

Estimate integrate_any(const MultiIntegrand& f, const Domain& domain, bool plain, const CubatureOptions& options) {
  witness::require_positive("tolerance", options.tolerance);
  witness::require_positive("sampled_tolerance", options.sampled_tolerance);
  witness::require_probability("false_alarm", options.false_alarm);
  if (domain.dimension() > max_cubature_dimension) {
    return Estimate::undecided(
        fmt::format("the integral has {} dimensions, and the limit is {}", domain.dimension(), max_cubature_dimension));
  }
  Chart chart(f, domain, plain);
  Estimate result = integrate_chart(chart, options);
  result.evaluations = chart.evaluations();
  return result;
}

/// Calls `store(point, values, i)` for each point of a batch.
template <class Store>
Estimate integrate_plain(const Store& store, const Domain& domain, const CubatureOptions& options) {
  std::vector<double> point(domain.coordinates());
  const auto batched = [&](const Coordinates& points, const Values& values) {
    for (std::size_t i = 0; i < points.size(); ++i) {
      for (std::size_t k = 0; k < point.size(); ++k) point[k] = points.x(static_cast<int>(k))[i];
      store(point, values, i);
    }
  };
  return integrate_any(batched, domain, true, options);
}

}  // namespace

Estimate integrate(const MultiIntegrand& f, const Domain& domain, const CubatureOptions& options) {
  return integrate_any(f, domain, false, options);
}

Estimate integrate(const std::function<double(std::span<const double>)>& f, const Domain& domain,
                   const CubatureOptions& options) {
  const auto store = [&](std::span<const double> x, const Values& values, std::size_t i) {
    witness::store_value(f(x), values, i);
  };
  return integrate_plain(store, domain, options);
}

Estimate integrate_exp(const std::function<double(std::span<const double>)>& log_f, const Domain& domain,
                       const CubatureOptions& options) {
  const auto store = [&](std::span<const double> x, const Values& values, std::size_t i) {
    values.log_abs[i] = log_f(x);
  };
  return integrate_plain(store, domain, options);
}

}  // namespace hence
