#include "hence/witness/cubature.hpp"

#include <cmath>
#include <numbers>
#include <stdexcept>
#include <utility>
#include <vector>

#include "expect.hpp"
#include "math/targets.hpp"

using namespace hence;
using std::abs, std::exp, std::log, std::pow, std::numbers::pi;
using test::ends_as, test::is_right;

namespace {

using Point = std::span<const double>;

const Domain square = Domain(unit_interval) * unit_interval, quadrant = Domain(positive_reals) * positive_reals;

/// The Dirichlet kernel over its normaliser.
Estimate dirichlet_mass(const std::vector<double>& alpha, const CubatureOptions& options = {}) {
  long double log_mass = 0, total = 0;
  for (const long double a : alpha) log_mass += std::lgamma(a), total += a;
  const auto f = [&, constant = static_cast<double>(std::lgamma(total) - log_mass)](const Coordinates& at,
                                                                                    const Values& out) {
    for (std::size_t i = 0; i < at.size(); ++i) {
      out.log_abs[i] = constant;
      for (int k = 0; k < static_cast<int>(alpha.size()); ++k) {
        out.log_abs[i] += (alpha[k] - 1) * at.log_x(k)[i];
        out.rounding[i] += 2e-16 * abs((alpha[k] - 1) * at.log_x(k)[i]);
      }
    }
  };
  return integrate(f, Domain::simplex(static_cast<int>(alpha.size())), options);
}

/// The Wishart density whose inverse scale has 1 on its diagonal and `rho` next to it.
Estimate wishart_mass(int rows, double nu, double rho) {
  double determinant = 1, before = 1;
  for (int i = 1; i < rows; ++i) before = std::exchange(determinant, determinant - rho * rho * before);
  double constant = nu / 2 * (log(determinant) - rows * log(2)) - rows * (rows - 1) / 4.0 * log(pi);
  for (int i = 0; i < rows; ++i) constant -= std::lgamma((nu - i) / 2);
  const auto f = [&](const Coordinates& at, const Values& out) {
    for (std::size_t i = 0; i < at.size(); ++i) {
      out.log_abs[i] = constant;
      for (int k = 0; k < rows; ++k) {
        out.log_abs[i] += (nu - rows - 1) * at.log_x(triangle_index(k, k))[i] - at.x(triangle_index(k, k))[i] / 2;
        if (k > 0) out.log_abs[i] -= rho * at.x(triangle_index(k, k - 1))[i];
      }
    }
  };
  return integrate(f, Domain::cone(rows));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(cubature)

BOOST_AUTO_TEST_CASE(simplices) {
  test::on_every_target([] {
    for (const double a : {0.05, 1.0, 1e4}) {
      for (const double b : {0.05, 2.5, 1e4}) {
        BOOST_TEST(is_right(dirichlet_mass({a, b}), 1, 1e-8));
        BOOST_TEST(is_right(dirichlet_mass({a, b, a}), 1, 1e-8));
        BOOST_TEST(is_right(dirichlet_mass({b, a, a, b}), 1, 1e-8));
      }
    }
    BOOST_TEST(is_right(dirichlet_mass(std::vector(20, 0.5)), 1, 1e-3));
  });
  BOOST_TEST(is_right(integrate([](Point x) { return 3 * x[0]; }, Domain::simplex(1)), 3));
}

BOOST_AUTO_TEST_CASE(cones) {
  test::on_every_target([] {
    for (const double nu : {1.1, 3.0, 1e3}) BOOST_TEST(is_right(wishart_mass(2, nu, 0.9), 1, 1e-8));
    BOOST_TEST(is_right(wishart_mass(1, 0.1, 0), 1, 1e-8));
    BOOST_TEST(is_right(wishart_mass(4, 5, 0.5), 1, 1e-3));
  });
}

BOOST_AUTO_TEST_CASE(a_peak_anywhere_and_of_any_shape) {
  const auto ridge = [](Point x) { return -pow((x[0] - 1e3) / 1e-2, 2) - pow((x[1] - 5 * x[0]) / 1e-3, 2); };
  BOOST_TEST(is_right(integrate_exp(ridge, Domain::reals(2)), 1e-5 * pi, 1e-7));
  const auto cauchy = [](Point x) { return pow(1 + x[0] * x[0] + x[1] * x[1] + x[2] * x[2], -2); };
  BOOST_TEST(is_right(integrate(cauchy, Domain::reals(3)), pi * pi, 1e-8));
  const auto funnel = [](Point x) { return -x[1] * (1 + x[0] * x[0]); };
  BOOST_TEST(is_right(integrate_exp(funnel, Domain(real_line) * positive_reals), pi, 1e-8));
  const auto banana = [](Point x) { return -x[0] * x[0] - pow(x[1] - 3 * x[0] * x[0], 2); };
  BOOST_TEST(is_right(integrate_exp(banana, Domain::reals(2)), pi, 1e-8));
  BOOST_TEST(
      is_right(integrate([](Point x) { return x[0] * exp(-x[0] * x[0] - x[1] * x[1]); }, Domain::reals(2)), 0, 1e-8));
}

BOOST_AUTO_TEST_CASE(kinks_jumps_and_poles) {
  BOOST_TEST(is_right(integrate([](Point x) { return abs(x[0] - x[1]); }, square), 1.0 / 3, 1e-8));
  BOOST_TEST(is_right(integrate([](Point x) { return x[0] < x[1] ? exp(-x[1]) : 0; }, quadrant), 1, 1e-8));
  BOOST_TEST(is_right(integrate([](Point x) { return 1 / (x[0] + x[1]); }, square), 2 * log(2), 1e-8));
  BOOST_TEST(
      is_right(integrate([](Point x) { return x[0] * x[0] + x[1] * x[1] < 1 ? 1 : 0; }, Domain::reals(2)), pi, 1e-8));
  const auto disc = [](Point x) { return std::hypot(x[0] - 1, x[1] - 3) < 1 ? 1 : 0; };
  BOOST_TEST(is_right(integrate(disc, Domain::reals(2)), pi, 1e-8));
}

BOOST_AUTO_TEST_CASE(twin_peaks) {
  const auto twins = [](double x) { return 100 * log(abs(x)) - pow(abs(x), 100); };
  const double mass = 0.02 * std::tgamma(1.01);
  BOOST_TEST(is_right(integrate_exp([&](Point x) { return twins(x[0]); }, real_line, {.sampled = true}), mass, 1e-3));
  const auto four = [&](Point x) { return twins(x[0] - 0.3) + twins(x[1] + 2.2); };
  BOOST_TEST(is_right(integrate_exp(four, Domain::reals(2)), mass * mass, 1e-8));
  BOOST_TEST(is_right(integrate_exp(four, Domain::reals(2), {.sampled = true}), mass * mass, 1e-3));
}

BOOST_AUTO_TEST_CASE(divergence) {
  for (const bool sampled : {false, true}) {
    const Estimate pole = dirichlet_mass({2, -0.5, 3}, {.sampled = sampled});
    BOOST_TEST(ends_as(pole, Status::diverges));
    BOOST_TEST(pole.value.sign() == 1);
    const auto cauchy_mean = [](Point x) { return x[0] * pow(1 + x[0] * x[0] + x[1] * x[1], -1.5); };
    const Estimate mean = integrate(cauchy_mean, Domain::reals(2), {.sampled = sampled});
    BOOST_TEST(ends_as(mean, Status::diverges));
    BOOST_TEST(mean.value.is_nan());
    BOOST_TEST(
        ends_as(integrate_exp([](Point x) { return x[0] - x[1]; }, quadrant, {.sampled = sampled}), Status::diverges));
  }
  BOOST_TEST(ends_as(integrate([](Point x) { return pow(x[0] + x[1], -2); }, square), Status::diverges));
  BOOST_TEST(ends_as(integrate([](Point x) { return 1 / abs(x[0] - x[1]); }, square), Status::diverges));
}

BOOST_AUTO_TEST_CASE(a_nan_is_never_dropped) {
  for (const bool sampled : {false, true}) {
    const auto f = [](Point x) { return x[0] > 0.9 && x[1] > 0.9 ? std::nan("") : 1; };
    BOOST_TEST(ends_as(integrate(f, square, {.sampled = sampled}), Status::undefined, "NaN"));
  }
}

BOOST_AUTO_TEST_CASE(limits_and_bad_arguments) {
  const auto one = [](Point) { return 1.0; };
  BOOST_TEST(ends_as(integrate(one, Domain::simplex(1000)), Status::undecided, "999 dimensions"));
  BOOST_TEST(ends_as(integrate([](Point) { return 0.0; }, Domain::reals(4)), Status::undecided));
  const auto rough = [](Point x) { return abs(x[0] - x[1]) * abs(x[1] - x[2]); };
  BOOST_TEST(integrate(rough, square * unit_interval, {.max_evaluations = 200'000}).evaluations < 300'000);
  const auto cusp = [](Point x) { return -std::hypot(x[0], x[1], x[2]); };
  BOOST_TEST(is_right(integrate_exp(cusp, Domain::reals(3), {.max_evaluations = 500'000}), 8 * pi, 0.1));
  BOOST_CHECK_THROW(Domain::simplex(0), std::invalid_argument);
  BOOST_CHECK_THROW(Domain({1, 0}), std::invalid_argument);
  BOOST_CHECK_THROW(integrate(one, square, {.tolerance = 0}), std::invalid_argument);
}

BOOST_AUTO_TEST_SUITE_END()
