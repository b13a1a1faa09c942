// Means by Monte Carlo, each to an error bar of 0.1% that misses once in 1e9 runs, or 6.1 standard errors.
// A work that ends in "by_draws" is the plain mean of independent draws. In the others each library does as it likes.

#include <fmt/format.h>
#include <malloc.h>
#include <tbb/global_control.h>

#include <Eigen/Core>
#include <cmath>
#include <numbers>
#include <numeric>
#include <random>
#include <stdexcept>

#include "engines.hpp"
#include "hence/distributions/dirichlet.hpp"
#include "hence/distributions/gamma.hpp"
#include "hence/math/kernels.hpp"
#include "hence/witness/cubature.hpp"
#include "hence/witness/monte_carlo.hpp"
#include "work.hpp"

#ifdef HENCE_HAVE_GSL
#include <gsl/gsl_monte_vegas.h>
#endif

namespace hence::bench {
namespace {

constexpr double bar = 1e-3, standard_errors = 6.11;

using Column = Eigen::Map<const Eigen::ArrayXd>;
using Output = Eigen::Map<Eigen::ArrayXd>;

Column column(std::span<const double> x) { return {x.data(), static_cast<Eigen::Index>(x.size())}; }
Output output(std::span<double> x) { return {x.data(), static_cast<Eigen::Index>(x.size())}; }

/// Registers a way to find a mean, which has to be right.
template <class Run>
void measure_mean(const std::string& work, const std::string& who, double value, Run run) {
  measure("expectation/" + work, who, 1, [=]() mutable {
    if (!(std::abs(run() / value - 1) <= bar)) throw std::logic_error(work + "/" + who + " is wrong");
  });
}

template <class Draw>
double plain_loop(Draw draw) {
  double n = 0, sum = 0, squares = 0;
  do {
    for (int i = 0; i < 4096; ++i, ++n) {
      const double value = draw();
      sum += value;
      squares += value * value;
    }
  } while (standard_errors * std::sqrt(squares - sum * sum / n) > bar * sum);
  return sum / n;
}

#ifdef HENCE_HAVE_GSL
/// As GSL's manual has it: a warm-up that is thrown away, then runs on its grid until the error is small enough.
template <class F>
double vegas(std::size_t dimension, F f) {
  gsl_monte_function function{[](double* x, std::size_t, void* self) { return (*static_cast<F*>(self))(x); }, dimension,
                              &f};
  std::vector<double> lower(dimension, 0), upper(dimension, 1);
  gsl_monte_vegas_state* const state = gsl_monte_vegas_alloc(dimension);
  double value = 0, error = 0;
  for (std::size_t calls = 100 * dimension, round = 0; round < 2 || standard_errors * error > bar * value;
       calls *= 2, ++round) {
    gsl_monte_vegas_integrate(&function, lower.data(), upper.data(), dimension, calls, gsl_engine(), state, &value,
                              &error);
  }
  gsl_monte_vegas_free(state);
  return value;
}
#endif

double by_sobol(const MultiIntegrand& f, const Domain& domain) {
  return integrate(f, domain, {.sampled = true, .sampled_tolerance = bar}).value.to_double();
}

/// The Gaussian density at 1, averaged over a Gamma(a, b) precision.
constexpr double a = 2.5, b = 1.5;
const double log_root_two_pi = std::log(2 * std::numbers::pi) / 2;

void draw_mixture(Rng& rng, std::span<double> out) {
  static const Gamma precision{{.shape = a, .rate = b}};
  std::array<double, max_sample_batch> buffer;
  const std::span tau = std::span(buffer).first(out.size());
  precision.sample(rng, tau);
  math::log(tau, out);
  output(out) = 0.5 * (output(out) - column(tau)) - log_root_two_pi;
  math::exp(out, out);
}

void student_t_mixture() {
  const double constant = a * std::log(b) - std::lgamma(a) - log_root_two_pi;
  const double value = std::exp(constant + std::lgamma(a + 0.5) - (a + 0.5) * std::log(b + 0.5));
  const std::string work = "student_t_mixture";
  measure_mean(work, "hence", value, [=] {
    return by_sobol(
        [=](const Coordinates& at, const Values& out) {
          output(out.log_abs) = constant + (a - 0.5) * column(at.log_x(0)) - (b + 0.5) * column(at.x(0));
        },
        positive_reals);
  });
#ifdef HENCE_HAVE_GSL
  measure_mean(work, "gsl_vegas", value, [=] {
    return vegas(1, [=](const double* u) {
      const double rest = 1 - *u, tau = *u / rest;
      return std::exp(constant + (a - 0.5) * std::log(tau) - (b + 0.5) * tau) / (rest * rest);
    });
  });
#endif
  measure_mean(work + "_by_draws", "hence", value,
               [] { return monte_carlo(draw_mixture, {.tolerance = bar, .parallel = false}).value.to_double(); });
  for (const std::string& name : {work, work + "_by_draws"}) {
    measure_mean(name, "libstdc++", value, [] {
      return plain_loop([engine = Xoshiro(), precision = std::gamma_distribution(a, 1 / b)]() mutable {
        const double tau = precision(engine);
        return std::sqrt(tau / (2 * std::numbers::pi)) * std::exp(-tau / 2);
      });
    });
  }
}

/// The mean of the first share under Dir(2.5, 3.5, …).
void dirichlet_predictive(int parts) {
  const Vector alpha = Vector::LinSpaced(parts, 2.5, 1.5 + parts);
  const Dirichlet posterior{{.alpha = alpha}};
  const double value = alpha[0] / alpha.sum(), constant = posterior.log_normaliser();
  const std::string work = fmt::format("dirichlet_predictive_{}", parts);
  measure_mean(work, "hence", value, [=] {
    const auto f = [&](const Coordinates& at, const Values& out) {
      output(out.log_abs) = constant + alpha[0] * column(at.log_x(0));
      for (int k = 1; k < parts; ++k) output(out.log_abs) += (alpha[k] - 1) * column(at.log_x(k));
    };
    return by_sobol(f, Domain::simplex(parts));
  });
#ifdef HENCE_HAVE_GSL
  measure_mean(work, "gsl_vegas", value, [=] {
    return vegas(parts - 1, [&](const double* share) {
      double sum = constant, rest = 1, factor = share[0];
      for (int k = 0; k < parts - 1; ++k) {
        sum += (alpha[k] - 1) * std::log(rest * share[k]);
        factor *= rest;
        rest *= 1 - share[k];
      }
      return factor * std::exp(sum + (alpha[parts - 1] - 1) * std::log(rest));
    });
  });
#endif
  measure_mean(work + "_by_draws", "hence", value, [=, shares = Matrix(max_sample_batch, parts)]() mutable {
    const auto draw = [&](Rng& rng, std::span<double> out) {
      posterior.sample(rng, shares);
      output(out) = shares.col(0);
    };
    return monte_carlo(draw, {.tolerance = bar, .parallel = false}).value.to_double();
  });
  const std::vector<std::gamma_distribution<double>> gammas(alpha.begin(), alpha.end());
  for (const std::string& name : {work, work + "_by_draws"}) {
    measure_mean(name, "libstdc++", value, [=] {
      return plain_loop([engine = Xoshiro(), each = gammas]() mutable {
        const double first = each[0](engine);
        double total = first;
        for (std::size_t k = 1; k < each.size(); ++k) total += each[k](engine);
        return first / total;
      });
    });
  }
}

/// A run that stops at its count of draws, and not at a tolerance.
Estimate long_run(const std::function<void(Rng&, std::span<double>)>& draw, std::int64_t draws, bool parallel) {
  return monte_carlo(draw, {.tolerance = 1e-12, .max_draws = draws, .parallel = parallel});
}

void threads() {
  for (const int count : {2, 1}) {
    const auto body = [count](benchmark::State& state) {
      constexpr std::int64_t draws = 100'000'000;
      static const Wide expected = long_run(draw_mixture, draws, false).value;
      const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, count);
      for ([[maybe_unused]] auto iteration : state) {
        if (long_run(draw_mixture, draws, true).value != expected)
          state.SkipWithError("the result depends on the threads");
      }
      state.SetItemsProcessed(state.iterations() * draws);
    };
    benchmark::RegisterBenchmark(count == 2 ? "threads/two/hence" : "threads/two/one_thread", body)->UseRealTime();
  }
}

/// Reports how much the heap grows during a run.
void memory(std::int64_t draws) {
  benchmark::RegisterBenchmark(
      fmt::format("memory/{:.0e}_draws/hence", static_cast<double>(draws)).c_str(), [=](benchmark::State& state) {
        const auto heap = [] {
          const struct mallinfo2 info = mallinfo2();
          return static_cast<double>(info.uordblks + info.hblkhd);
        };
        double most = 0;
        for ([[maybe_unused]] auto iteration : state) {
          const auto draw = [&, before = heap(), calls = 0](Rng& rng, std::span<double> out) mutable {
            if (++calls % 256 == 0) most = std::max(most, heap() - before);
            draw_mixture(rng, out);
          };
          benchmark::DoNotOptimize(long_run(draw, draws, false));
        }
        state.counters["heap_bytes"] = most;
      });
}

const bool registered = [] {
  student_t_mixture();
  dirichlet_predictive(3);
  dirichlet_predictive(5);
  threads();
  memory(1'000'000);
  memory(1'000'000'000);
  return true;
}();

}  // namespace
}  // namespace hence::bench
