#include "hence/witness/quadrature.hpp"

#include <tbb/parallel_for.h>

#include <array>
#include <cmath>
#include <numbers>
#include <stdexcept>

#include "expect.hpp"
#include "math/targets.hpp"

using namespace hence;
using std::abs, std::exp, std::log, std::pow, std::sqrt;
using std::numbers::pi;
using test::ends_as, test::is_right;

namespace {

constexpr double inf = HUGE_VAL;

double normal(double x, double mean, double sd) { return exp(-pow((x - mean) / sd, 2) / 2) / (sd * sqrt(2 * pi)); }
double gamma(double x, double shape) { return exp((shape - 1) * log(x) - x - std::lgamma(shape)); }

Integrand gamma_kernel(double shape, double rate) {
  return [=](const Points& p, const Values& v) {
    for (std::size_t i = 0; i < p.size(); ++i) v.log_abs[i] = (shape - 1) * p.log_x[i] - rate * p.x[i];
  };
}

}  // namespace

BOOST_AUTO_TEST_SUITE(quadrature)

BOOST_AUTO_TEST_CASE(every_kind_of_interval_on_every_target) {
  test::on_every_target([] {
    BOOST_TEST(is_right(integrate([](double x) { return x * x; }, unit_interval), 1.0 / 3));
    BOOST_TEST(is_right(integrate([](double x) { return x * x; }, {3, -1}), -28.0 / 3));
    BOOST_TEST(is_right(integrate([](double x) { return exp(x); }, {-inf, 2}), exp(2)));
    BOOST_TEST(is_right(integrate([](double x) { return 1 / (x * x); }, {4, inf}), 0.25));
    BOOST_TEST(is_right(integrate([](double x) { return 1 / (1 + x * x); }, real_line), pi));
    BOOST_TEST(is_right(integrate([](double x) { return x * x * exp(-x); }, positive_reals), 2));
    BOOST_TEST(is_right(integrate(gamma_kernel(0.5, 1), positive_reals), sqrt(pi)));
    BOOST_TEST(is_right(integrate([](double x) { return abs(x - 0.3); }, unit_interval), 0.29));
  });
  BOOST_TEST(is_right(integrate([](double) { return 1.0; }, {2, 2}), 0));
}

BOOST_AUTO_TEST_CASE(the_width_of_the_interval_does_not_matter) {
  for (const double w : {1e-200, 1e-6, 1.0, 1e12, 1e200}) {
    BOOST_TEST(is_right(integrate([=](double x) { return sqrt(x / w) / w; }, {0, w}), 2.0 / 3));
    BOOST_TEST(is_right(integrate([=](double x) { return exp(x / w) / w; }, {w, 2 * w}), exp(2) - exp(1)));
  }
  BOOST_TEST(is_right(integrate([](double x) { return x; }, {1, 1 + 0x1p-45}), 0x1p-45 + 0x1p-91));
  BOOST_TEST(is_right(integrate([](double x) { return normal(x, 3, 1); }, {-1e300, 1e300}), 1));
}

BOOST_AUTO_TEST_CASE(mass_far_from_the_origin_is_found) {
  BOOST_TEST(is_right(integrate([](double x) { return normal(x, 250, 2); }, real_line), 1));
  BOOST_TEST(is_right(integrate([](double x) { return normal(x, 1000, 1); }, real_line), 1));
  BOOST_TEST(is_right(integrate([](double x) { return gamma(x, 1e4); }, positive_reals), 1, 1e-9));
  BOOST_TEST(is_right(integrate_exp([](double x) { return -pow((x + 1e8) / 1e-4, 2); }, real_line), 1e-4 * sqrt(pi)));
}

BOOST_AUTO_TEST_CASE(a_second_peak_is_found_if_it_shows_or_is_hinted) {
  BOOST_TEST(is_right(integrate([](double x) { return gamma(x, 2) + gamma(x, 2000); }, positive_reals), 2));
  const auto hidden = [](double x) { return normal(x, 0, 100) + normal(x, 37.2, 0.001); };
  BOOST_TEST(is_right(integrate(hidden, real_line, {.hints = {37.2}}), 2));
}

BOOST_AUTO_TEST_CASE(values_may_leave_the_range_of_a_double) {
  BOOST_TEST(is_right(integrate(gamma_kernel(1e5, 1), positive_reals), Wide::from_log(std::lgamma(1e5)), 1e-8));
  BOOST_TEST(
      is_right(integrate(gamma_kernel(101, 1e8), positive_reals), Wide(9.332621544394415e157) / 1e300 / 1e300 / 1e208));
}

BOOST_AUTO_TEST_CASE(mass_beyond_the_last_double_is_counted) {
  constexpr double a = 0x1p-10;
  BOOST_TEST(is_right(integrate(gamma_kernel(a, 1), positive_reals), std::tgamma(a)));
  BOOST_TEST(is_right(integrate([](double x) { return pow(x, a - 1) * exp(-x); }, positive_reals), std::tgamma(a)));
  BOOST_TEST(is_right(integrate([](double x) { return pow(x * (1 - x), -0.875); }, unit_interval),
                      pow(std::tgamma(0.125), 2) / std::tgamma(0.25)));
  BOOST_TEST(is_right(integrate([](double x) { return 1 / (x * pow(log(x), 2)); }, {2, inf}), 1 / log(2), 1e-8));
}

BOOST_AUTO_TEST_CASE(a_far_tail_that_really_ends_is_not_continued) {
  BOOST_TEST(is_right(integrate([](double x) { return x < 1e30 ? 1 / x : 0; }, {1, inf}), log(1e30)));
}

BOOST_AUTO_TEST_CASE(signs_kinks_and_poles) {
  BOOST_TEST(is_right(integrate([](double x) { return x * normal(x, 0, 1); }, real_line), 0));
  BOOST_TEST(is_right(integrate([](double x) { return std::sin(x); }, {0, 100}), 1 - std::cos(100)));
  BOOST_TEST(is_right(integrate([](double x) { return std::floor(x); }, {0, 5.5}), 12.5));
  const auto pole = [](double x) { return 1 / sqrt(abs(x - 0.36)); };
  BOOST_TEST(is_right(integrate(pole, unit_interval), 2.8));
  BOOST_TEST(is_right(integrate(pole, unit_interval, {.breaks = {0.36}}), 2.8));
}

BOOST_AUTO_TEST_CASE(oscillating_tails) {
  BOOST_TEST(is_right(integrate([](double x) { return std::cos(3 * x) / (1 + x * x); }, real_line), pi * exp(-3)));
  BOOST_TEST(is_right(integrate([](double x) { return std::sin(x) / sqrt(x); }, positive_reals), sqrt(pi / 2), 1e-8));
  BOOST_TEST(ends_as(integrate([](double x) { return std::cos(x); }, positive_reals), Status::undecided));
}

BOOST_AUTO_TEST_CASE(each_tail_and_pole_is_judged_alone) {
  const Estimate cauchy_mean = integrate([](double x) { return x / (1 + x * x); }, real_line);
  BOOST_TEST(ends_as(cauchy_mean, Status::diverges, "in the lower tail and in the upper tail"));
  BOOST_TEST(cauchy_mean.value.is_nan());
  const Estimate pole = integrate([](double x) { return -pow(x, -1.5) * exp(-x); }, positive_reals);
  BOOST_TEST(ends_as(pole, Status::diverges, "just above x = 0"));
  BOOST_TEST(pole.value.to_double() == -inf);
  BOOST_TEST(ends_as(integrate([](double x) { return 1 / (x - 0.3); }, unit_interval), Status::diverges, "x = 0.3"));
  BOOST_TEST(ends_as(integrate([](double x) { return 1 / (1 - x); }, unit_interval), Status::diverges, "below x = 1"));
  for (const auto f : {+[](double x) { return 1 / (1 + x); }, +[](double x) { return 1 / (x * log(x)); },
                       +[](double x) { return exp(x); }, +[](double x) { return exp(-x) + 1e-20 / x; },
                       +[](double x) { return exp(1e-6 * x * x - 0.01 * x); }}) {
    BOOST_TEST(ends_as(integrate(f, {2, inf}), Status::diverges, "upper tail"));
  }
  BOOST_TEST(ends_as(integrate(gamma_kernel(0, 1), positive_reals), Status::diverges));
  BOOST_TEST(ends_as(integrate(gamma_kernel(2, -1), positive_reals), Status::diverges));
}

BOOST_AUTO_TEST_CASE(a_nan_or_an_overflow_is_never_dropped) {
  BOOST_TEST(ends_as(integrate([](double x) { return x > 0.99 ? NAN : 1; }, unit_interval), Status::undefined, "NaN"));
  BOOST_TEST(ends_as(integrate([](double x) { return sqrt(90 - x) * exp(-x); }, positive_reals), Status::undefined));
  BOOST_TEST(!integrate([](double x) { return pow(x, 200) * exp(-x); }, positive_reals).has_value());
  BOOST_TEST(ends_as(integrate([](double x) { return exp(x - 1e-6 * x * x); }, positive_reals), Status::undecided));
}

BOOST_AUTO_TEST_CASE(zero_everywhere_is_not_taken_on_trust) {
  BOOST_TEST(ends_as(integrate([](double x) { return normal(x, 1e6, 1e-3); }, real_line), Status::undecided, "zero"));
  BOOST_TEST(is_right(integrate([](double) { return 0.0; }, real_line, {.trust_zero = true}), 0));
}

BOOST_AUTO_TEST_CASE(stated_rounding_widens_the_bar) {
  const auto f = [](const Points& p, const Values& v) {
    for (std::size_t i = 0; i < p.size(); ++i) v.log_abs[i] = 1e-7 - p.x[i], v.rounding[i] = 2e-7;
  };
  const Estimate e = integrate(f, positive_reals);
  BOOST_TEST(is_right(e, 1, 1e-6));
  BOOST_TEST((2 * e.rounding > e.error));
}

BOOST_AUTO_TEST_CASE(work_is_bounded) {
  const Estimate e = integrate([](double x) { return std::sin(1e7 * x); }, unit_interval, {.max_evaluations = 5000});
  BOOST_TEST(ends_as(e, Status::undecided));
  BOOST_TEST(e.evaluations < 6000);
}

BOOST_AUTO_TEST_CASE(calls_may_nest_and_run_at_once) {
  const auto nested = [] {
    const auto inner = [](double y) { return integrate([=](double x) { return x + y; }, unit_interval); };
    return integrate([&](double y) { return inner(y).value.to_double(); }, unit_interval);
  };
  std::array<Estimate, 8> results;
  tbb::parallel_for(std::size_t{0}, results.size(), [&](std::size_t i) { results[i] = nested(); });
  BOOST_TEST(is_right(results[0], 1));
  for (const Estimate& e : results) BOOST_TEST((e.value == results[0].value));
}

BOOST_AUTO_TEST_CASE(bad_arguments_throw) {
  const auto one = [](double) { return 1.0; };
  BOOST_CHECK_THROW(integrate(one, {0, NAN}), std::invalid_argument);
  BOOST_CHECK_THROW(integrate(one, unit_interval, {.tolerance = 0}), std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(a_twin_peak_needs_no_hint) {
  for (const auto& [q, k, centre] :
       {std::array{100.0, 100.0, 0.0}, {27.2, 74.3, -2.217}, {7.58, 44.9, 2.694}, {97.17, 92.51, -3.221}}) {
    const auto log_f = [q = q, k = k, centre = centre](double x) {
      return k * std::log(std::abs(x - centre)) - std::pow(std::abs(x - centre), q);
    };
    BOOST_TEST(is_right(integrate_exp(log_f, real_line), 2 / q * std::tgamma((k + 1) / q)));
  }
}

BOOST_AUTO_TEST_CASE(a_tail_is_counted_beyond_its_last_sample) {
  const auto f = [](const Points& at, const Values& out) {
    for (std::size_t i = 0; i < at.size(); ++i) out.log_abs[i] = -at.log_x[i] - 2 * std::log(std::abs(at.log_x[i]));
  };
  for (const double tolerance : {1e-8, 1e-11}) {
    for (const Interval interval : {Interval{2, HUGE_VAL}, Interval{0, 0.5}}) {
      BOOST_TEST(is_right(integrate(f, interval, {.tolerance = tolerance}), 1 / std::numbers::ln2, 1e-7));
    }
  }
}

BOOST_AUTO_TEST_CASE(a_break_far_below_the_peak_is_harmless) {
  const auto f = [](const Points& at, const Values& out) {
    for (std::size_t i = 0; i < at.size(); ++i) out.log_abs[i] = 1e15 * at.log_x[i];
  };
  BOOST_TEST(is_right(integrate(f, unit_interval, {.breaks = {0.38}}), 1 / (1e15 + 1)));
}

BOOST_AUTO_TEST_CASE(the_foot_of_a_distant_peak_is_not_divergence) {
  const auto f = [](double x) {
    return std::exp(-102.498 * std::log1p(std::pow((x - 1.28315e8) / 267483, 2) / 203.996));
  };
  BOOST_TEST((integrate(f, real_line).status != Status::diverges));
}

BOOST_AUTO_TEST_SUITE_END()
