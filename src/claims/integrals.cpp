#include "hence/claims/integrals.hpp"

#include <vector>

#include "hence/math/random.hpp"

namespace hence {
namespace {

/// At an ordinary point sampling goes on until the tolerance is met; this only ends a hopeless run.
constexpr std::int64_t most_draws = 400'000'000;
/// At an extreme point the variance can be thousands of times larger, and the tolerance gives way.
constexpr std::int64_t most_draws_at_extremes = 1 << 18;

MonteCarloOptions sampling(const Request& request) {
  return {.tolerance = request.accuracy,
          .false_alarm = false_alarm_per_estimate,
          .max_draws = request.extreme ? most_draws_at_extremes : most_draws,
          .seed = request.seed,
          .claim = request.stream};
}

/// Lets the one-dimensional rule call an integrand that is written for any domain.
Integrand on_interval(const MultiIntegrand& f) {
  return [&f](const Points& points, const Values& values) {
    const std::array rows{points.x.data(), points.log_from_lower.data(), points.log_to_upper.data()};
    f(Coordinates(rows, points.size()), values);
  };
}

}  // namespace

Witnesses quadrature(const Domain& domain, const MultiIntegrand& f) {
  if (domain.coordinates() == 1 && domain.factors()[0].kind == Domain::Kind::interval) {
    return {{method::quadrature, [interval = domain.factors()[0].interval, f](const Request& request) {
               return integrate(on_interval(f), interval, {.tolerance = request.accuracy});
             }}};
  }
  return {{domain.dimension() == 1 ? method::quadrature : method::cubature,
           [domain, f](const Request& request) { return integrate(f, domain, {.tolerance = request.accuracy}); }}};
}

Witnesses sobol(const Domain& domain, const MultiIntegrand& f) {
  const auto testify = [domain, f](const Request& request) {
    const MonteCarloOptions options = sampling(request);
    return integrate(f, domain,
                     {.sampled = true,
                      .sampled_tolerance = options.tolerance,
                      .false_alarm = options.false_alarm,
                      .seed = options.seed ^ std::hash<std::string>()(options.claim),
                      .max_evaluations = options.max_draws});
  };
  return {{method::sobol, testify, 1}};
}

Witnesses integral(const Domain& domain, const MultiIntegrand& f) {
  if (domain.dimension() > 3) return sobol(domain, f);
  return {quadrature(domain, f).front(), sobol(domain, f).front()};
}

Witnesses mean_of_draws(const std::function<void(Rng&, const Values&)>& draw) {
  return {
      {method::monte_carlo, [draw](const Request& request) { return monte_carlo_exp(draw, sampling(request)); }, 1}};
}

Witnesses mean_over_cube(int dimension, const std::function<void(const CubePoints&, std::span<double>)>& f) {
  const auto draw = [dimension, f](Rng& rng, std::span<double> out) {
    std::vector<double> axes(dimension * out.size());
    rng.uniforms(axes);
    f(CubePoints(axes, out.size()), out);
  };
  return {{method::monte_carlo, [draw](const Request& request) { return monte_carlo(draw, sampling(request)); }, 1},
          {method::sobol,
           [dimension, f](const Request& request) { return sobol_mean(dimension, f, sampling(request)); }, 1}};
}

}  // namespace hence
