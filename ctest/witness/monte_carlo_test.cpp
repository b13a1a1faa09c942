#include "hence/witness/monte_carlo.hpp"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <vector>

#include "expect.hpp"
#include "hence/math/random.hpp"
#include "math/targets.hpp"
#include "witness/sampling/sobol.hpp"

using namespace hence;
using test::ends_as, test::is_right;

namespace {

void exponentials(Rng& rng, std::span<double> out) { rng.exponentials(out); }

void product(const CubePoints& u, std::span<double> out) {
  for (std::size_t i = 0; i < u.size(); ++i) out[i] = u[0][i] * u[1][i] * (1 + u[2][i]);
}

/// Draws with mean 1 / (1 - power), and no variance from power = 1/2.
auto pareto(double power) {
  return [=](Rng& rng, const Values& v) {
    rng.exponentials(v.log_abs);
    for (double& x : v.log_abs) x *= power;
  };
}

}  // namespace

BOOST_AUTO_TEST_SUITE(monte_carlo_means)

BOOST_AUTO_TEST_CASE(means_reach_their_tolerance_on_every_target) {
  test::on_every_target([] {
    BOOST_TEST(is_right(monte_carlo(exponentials, {.tolerance = 0.01}), 1, 0.01));
    BOOST_TEST(is_right(monte_carlo_exp(pareto(0.125), {.tolerance = 0.01}), 8.0 / 7, 0.01));
    BOOST_TEST(is_right(sobol_mean(3, product), 0.375, 1e-3));
  });
}

BOOST_AUTO_TEST_CASE(values_may_be_huge_tiny_or_signed) {
  const auto tiny = [](Rng& rng, std::span<double> out) {
    for (double& x : out) x = 1e-250 * rng.uniform();
  };
  BOOST_TEST(is_right(monte_carlo(tiny, {.tolerance = 0.01}), 0.5e-250, 0.01));
  const auto huge = [](const CubePoints& u, const Values& v) {
    for (std::size_t i = 0; i < u.size(); ++i) v.log_abs[i] = 1e5, v.sign[i] = u[0][i] - 0.7;
  };
  BOOST_TEST(is_right(sobol_mean_exp(1, huge), -0.4 * Wide::from_log(1e5), 1e-3));
  BOOST_TEST(
      is_right(monte_carlo([](Rng& rng, std::span<double> out) { rng.normals(out); }, {.tolerance = 0.01}), 0, 0.01));
}

BOOST_AUTO_TEST_CASE(the_thread_count_changes_nothing) {
  const tbb::global_control allow(tbb::global_control::max_allowed_parallelism, 5);
  const auto both = [](bool parallel) {
    return std::pair(monte_carlo(exponentials, {.tolerance = 2e-3, .parallel = parallel}),
                     sobol_mean(3, product, {.tolerance = 1e-4, .parallel = parallel}));
  };
  const auto alone = both(false);
  for (const int threads : {1, 2, 5}) {
    const auto shared = tbb::task_arena(threads).execute([&] { return both(true); });
    BOOST_TEST((shared.first.value == alone.first.value && shared.first.error == alone.first.error));
    BOOST_TEST((shared.second.value == alone.second.value && shared.second.error == alone.second.error));
  }
}

BOOST_AUTO_TEST_CASE(seeds_and_claims_have_their_own_streams) {
  const auto mean = [](std::uint64_t seed, const char* claim) {
    return monte_carlo(exponentials, {.tolerance = 0.1, .seed = seed, .claim = claim}).value.to_double();
  };
  BOOST_TEST(mean(1, "a") == mean(1, "a"));
  BOOST_TEST(mean(1, "a") != mean(2, "a"));
  BOOST_TEST(mean(1, "a") != mean(1, "b"));
}

BOOST_AUTO_TEST_CASE(the_draw_limit_leaves_a_wider_bar) {
  const Estimate e = monte_carlo(exponentials, {.tolerance = 1e-6, .max_draws = 1 << 16});
  BOOST_TEST(is_right(e, 1, 0.05));
  BOOST_TEST(e.evaluations == 1 << 16);
}

BOOST_AUTO_TEST_CASE(what_cannot_be_trusted_is_undecided) {
  BOOST_TEST(ends_as(monte_carlo_exp(pareto(0.9)), Status::undecided, "variance"));
  const auto pole = [](const CubePoints& u, std::span<double> out) {
    for (std::size_t i = 0; i < u.size(); ++i) out[i] = 1 / u[0][i];
  };
  BOOST_TEST(ends_as(sobol_mean(1, pole), Status::undecided, "variance"));
  const auto constant = [](Rng&, std::span<double> out) { std::fill(out.begin(), out.end(), 0.1); };
  BOOST_TEST(ends_as(monte_carlo(constant), Status::undecided, "the same"));
}

BOOST_AUTO_TEST_CASE(a_rare_nan_is_not_dropped) {
  const auto draw = [](Rng& rng, const Values& v) {
    for (double& x : v.log_abs) x = std::log(rng.uniform() - 1e-5);
  };
  BOOST_TEST(ends_as(monte_carlo_exp(draw), Status::undefined, "NaN"));
}

BOOST_AUTO_TEST_CASE(scrambled_sobol_points_are_still_a_net) {
  constexpr std::size_t n = witness::Sobol::batch_size;
  const witness::Sobol sobol(2);
  const std::vector<std::uint64_t> keys{0x123456789abcdef, 0xfedcba987654321};
  std::vector<double> points(2 * n);
  for (const int columns : {1, 8, 32, 1024}) {
    std::vector<int> hits(4 * n);
    for (std::uint32_t batch = 0; batch < 4; ++batch) {
      sobol.fill(batch, keys, points);
      const int rows = static_cast<int>(4 * n) / columns;
      for (std::size_t i = 0; i < n; ++i) {
        ++hits.at(static_cast<int>(points[i] * columns) * rows + static_cast<int>(points[n + i] * rows));
      }
    }
    BOOST_TEST(std::count(hits.begin(), hits.end(), 1) == 4 * n);
  }
}

BOOST_AUTO_TEST_CASE(bad_arguments_throw) {
  BOOST_CHECK_THROW(monte_carlo(exponentials, {.false_alarm = 0}), std::invalid_argument);
  BOOST_CHECK_THROW(monte_carlo(exponentials, {.max_draws = 0}), std::invalid_argument);
  BOOST_CHECK_THROW(sobol_mean(0, product), std::invalid_argument);
}

BOOST_AUTO_TEST_SUITE_END()
