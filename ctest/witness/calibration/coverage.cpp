#include <fmt/format.h>

#include <array>

#include "forms.hpp"

#include "hence/witness/monte_carlo.hpp"

// Means with known values, some with no finite variance. Each is a function of uniform numbers, so
// that independent draws and Sobol points can both be tried.

namespace hence::calibration {
namespace {

struct Mean {
  std::string name;
  int dimension;
  double value;
  std::function<double(const double*)> f;
  bool has_variance = true;
};

std::vector<Mean> means() {
  const auto normal = [](const double* u) { return std::sqrt(-2 * log(u[0])) * std::cos(2 * std::numbers::pi * u[1]); };
  // Bailey's polar form of Student's t.
  const auto student_square = [](double nu) {
    return
        [=](const double* u) { return nu * (pow(u[0], -2 / nu) - 1) * pow(std::cos(2 * std::numbers::pi * u[1]), 2); };
  };
  const auto dirichlet_weight = [](const double* u) {
    const double root = std::sqrt(u[0]);
    return pow((1 - root) * root * u[1] * root * (1 - u[1]), -0.9) / 2;
  };
  return {
      {"exponential", 1, 1, [](const double* u) { return -log(u[0]); }},
      {"gaussian, mean zero", 2, 0, normal},
      {"lognormal", 2, exp(0.5), [=](const double* u) { return exp(normal(u)); }},
      {"event of chance 0.002", 2, 0.002, [](const double* u) { return u[0] + u[1] < std::sqrt(0.004) ? 1.0 : 0.0; }},
      {"smooth product", 5, 1, [](const double* u) { return 32 * u[0] * u[1] * u[2] * u[3] * u[4]; }},
      {"square of t(6)", 2, 1.5, student_square(6)},
      {"square of t(3)", 2, 3, student_square(3), false},
      {"square of t(2.2)", 2, 11, student_square(2.2), false},
      {"Dirichlet(0.1) by uniforms", 2, pow(std::tgamma(0.1), 3) / std::tgamma(0.3), dirichlet_weight, false}};
}

Estimate estimate(const Mean& mean, bool by_sobol, const MonteCarloOptions& options) {
  std::array<double, 8> u{};
  if (by_sobol) {
    const auto f = [&](const CubePoints& points, std::span<double> out) {
      for (std::size_t i = 0; i < out.size(); ++i) {
        for (int k = 0; k < mean.dimension; ++k) u[k] = points[k][i];
        out[i] = mean.f(u.data());
      }
    };
    return sobol_mean(mean.dimension, f, options);
  }
  const auto draw = [&](Rng& rng, std::span<double> out) {
    for (double& value : out) {
      for (int k = 0; k < mean.dimension; ++k) u[k] = rng.uniform();
      value = mean.f(u.data());
    }
  };
  return monte_carlo(draw, options);
}

}  // namespace

bool check_coverage(int runs, std::uint64_t seed, const std::string& name) {
  // A rate this high can be measured. The most misses allowed is 4.5 deviations above it.
  constexpr double false_alarm = 0.05;
  const double allowed = runs * false_alarm + 4.5 * std::sqrt(runs * false_alarm);
  if (runs == 0) return true;
  bool passes = true;
  fmt::print("{:44} {:>7} {:>7} {:>6}\n", "mean, at a false-alarm chance of 5%", "runs", "decided", "missed");
  for (const bool by_sobol : {false, true}) {
    for (const Mean& mean : means()) {
      const std::string label = mean.name + (by_sobol ? ", Sobol mean" : ", plain mean");
      if (label.find(name) == std::string::npos) continue;
      int decided = 0, missed = 0;
      for (int run = 0; run < runs; ++run) {
        const Estimate e = estimate(mean, by_sobol,
                                    {.tolerance = 0.01,
                                     .false_alarm = false_alarm,
                                     .max_draws = 1 << 16,
                                     .seed = seed,
                                     .claim = label + std::to_string(run),
                                     .parallel = false});
        decided += e.has_value() ? 1 : 0;
        missed += e.has_value() && abs(e.value - mean.value) > e.error ? 1 : 0;
      }
      fmt::print("{:44} {:7} {:7} {:6}\n", label, runs, decided, missed);
      passes = passes && missed <= allowed && (!mean.has_variance || 2 * decided > runs);
    }
  }
  return passes;
}

}  // namespace hence::calibration
