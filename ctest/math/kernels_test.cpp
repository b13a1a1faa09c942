#include "hence/math/kernels.hpp"

#include <bit>
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <limits>
#include <random>
#include <vector>

#include "math/targets.hpp"

namespace hence {
namespace {

using Kernel = void (*)(std::span<const double>, std::span<double>);
constexpr double inf = std::numeric_limits<double>::infinity();
constexpr double tiny = std::numeric_limits<double>::denorm_min();

/// Edge cases, then doubles of every magnitude, then ordinary ones. The count leaves a remainder.
std::vector<double> inputs() {
  std::vector<double> x{
      0.0,    -0.0,   1,      -1,   -2,     inf,   -inf,  std::nan(""), tiny,   -tiny,
      1e-310, 1e-17,  -1e-17, 706,  709.78, 709.8, 710,   1500,         3000,   1e308,
      -1e308, -708.5, -740,   -745, -746,   -800,  39.99, 40.01,        -40.01, 0x1.fffffffffffffp1023};
  std::mt19937_64 engine(1);
  std::uniform_real_distribution<double> uniform(-1, 1);
  for (int i = 0; i < 5001; ++i) {
    x.insert(x.end(), {std::bit_cast<double>(engine()), uniform(engine), 750 * uniform(engine),
                       1 + uniform(engine) / 1000, 45 * uniform(engine)});
  }
  return x;
}

void check_against(Kernel kernel, long double (*exact)(long double), double ulps) {
  const std::vector<double> x = inputs();
  test::on_every_target([&] {
    std::vector<double> y = x;
    kernel(y, y);
    std::vector<double> wrong_at;
    for (std::size_t i = 0; i < x.size(); ++i) {
      const long double right = exact(x[i]);
      const auto rounded = static_cast<double>(right);
      const double ulp = std::max(tiny, std::ldexp(1.0, std::max(-1100, std::ilogb(rounded)) - 52));
      const bool good = std::isnan(rounded)   ? std::isnan(y[i])
                        : std::isinf(rounded) ? y[i] == rounded
                                              : std::abs(y[i] - right) <= ulps * ulp;
      if (!good) {
        wrong_at.push_back(x[i]);
      }
    }
    BOOST_REQUIRE_MESSAGE(wrong_at.empty(),
                          wrong_at.size() << " wrong values, first at " << (wrong_at.empty() ? 0 : wrong_at.front()));
  });
}

BOOST_AUTO_TEST_SUITE(kernels)

BOOST_AUTO_TEST_CASE(exp_is_right_everywhere) { check_against(math::exp, ::expl, 1.5); }
BOOST_AUTO_TEST_CASE(expm1_is_right_everywhere) { check_against(math::expm1, ::expm1l, 4); }
BOOST_AUTO_TEST_CASE(log_is_right_everywhere) { check_against(math::log, ::logl, 2); }
BOOST_AUTO_TEST_CASE(log1p_is_right_everywhere) { check_against(math::log1p, ::log1pl, 2.5); }

BOOST_AUTO_TEST_CASE(normal_quantile_inverts_the_cdf) {
  std::vector<double> p;
  for (int i = 1; i < 1000; ++i) {
    p.insert(p.end(), {i / 1000.0, std::exp(-0.74 * i), std::exp(-0.03 * i), 1 - std::exp(-0.03 * i)});
  }
  test::on_every_target([&] {
    std::vector<double> z(p.size());
    math::normal_quantile(p, z);
    for (std::size_t i = 0; i < p.size(); ++i) {
      // One Newton step in the nearer tail measures the error of z.
      const long double size = std::abs(z[i]);
      const long double tail = std::erfc(size / std::sqrt(2.0L)) / 2;
      const long double step = (tail - std::min(p[i], 1 - p[i])) * std::exp(size * size / 2) * 2.5066L;
      BOOST_REQUIRE_LE(std::abs(step), 2e-15 * size);
      BOOST_REQUIRE_EQUAL(z[i] < 0, p[i] < 0.5);
    }
    std::vector<double> edges{0, 1, -0.1, 1.1, std::nan(""), inf, -inf, 0.5};
    math::normal_quantile(edges, edges);
    BOOST_TEST((edges[0] == -inf && edges[1] == inf && edges[7] == 0));
    for (std::size_t i = 2; i < 7; ++i) {
      BOOST_TEST(std::isnan(edges[i]));
    }
  });
}

BOOST_AUTO_TEST_CASE(mismatched_sizes_throw) {
  std::vector<double> three(3);
  std::vector<double> two(2);
  for (const Kernel kernel : {Kernel{math::exp}, Kernel{math::expm1}, Kernel{math::log}, Kernel{math::log1p},
                              Kernel{math::normal_quantile}}) {
    BOOST_CHECK_THROW(kernel(three, two), std::invalid_argument);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace hence
