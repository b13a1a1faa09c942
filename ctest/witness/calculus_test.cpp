#include "hence/witness/calculus.hpp"

#include <array>
#include <cmath>
#include <numbers>
#include <stdexcept>

#include "expect.hpp"

using namespace hence;
using std::abs, std::exp, std::log, std::pow;
using test::ends_as, test::is_right;

BOOST_AUTO_TEST_SUITE(calculus)

BOOST_AUTO_TEST_CASE(limits) {
  BOOST_TEST(is_right(limit_at_zero([](double h) { return exp(std::log1p(h) / h); }), std::numbers::e));
  BOOST_TEST(is_right(limit_at_zero([](double h) { return 2 + std::sqrt(h) + h; }), 2, 1e-6));
  BOOST_TEST(is_right(limit_at_zero([](double h) { return std::sin(h); }), 0));
  // These cancel more and more as h falls, the second until it is exactly 0.
  BOOST_TEST(is_right(limit_at_zero([](double h) { return (exp(h) - 1) / h; }), 1, 1e-9));
  BOOST_TEST(is_right(limit_at_zero([](double h) { return (1 - std::cos(h)) / (h * h); }), 0.5, 1e-8));
  const auto rate = [](double h) { return (std::lgamma(0.5 / h + 0.5) - std::lgamma(0.5 / h) - log(0.5 / h) / 2) / h; };
  BOOST_TEST(is_right(limit_at_zero(rate), -0.25, 1e-6));
}

BOOST_AUTO_TEST_CASE(no_limit_is_invented) {
  for (const auto f :
       {+[](double h) { return 1 / h; }, +[](double h) { return log(h); }, +[](double h) { return std::sin(1 / h); },
        +[](double h) { return 1 + 1e-6 / h; }, +[](double h) { return log(-log(h)); }}) {
    BOOST_TEST(ends_as(limit_at_zero(f), Status::undecided));
  }
}

BOOST_AUTO_TEST_CASE(derivatives) {
  BOOST_TEST(is_right(derivative([](double x) { return exp(x); }, 1), exp(1)));
  BOOST_TEST(is_right(derivative([](double x) { return log(x); }, 1e-30), 1e30, 1e-9));
  BOOST_TEST(is_right(derivative([](double x) { return std::sin(x); }, 1000), std::cos(1000), 1e-9));
  BOOST_TEST(is_right(derivative([](double x) { return std::cos(x); }, 0), 0));
  BOOST_TEST(is_right(derivative([](double x) { return log(x); }, 3, {.order = 2}), -1.0 / 9, 1e-8));
  BOOST_TEST(is_right(derivative([](double x) { return exp(-pow((x - 1) / 1e-4, 2)); }, 1.0001), -2e4 * exp(-1), 1e-8));
}

BOOST_AUTO_TEST_CASE(a_kink_has_no_derivative) {
  BOOST_TEST(ends_as(derivative([](double x) { return abs(x - 2); }, 2), Status::undecided));
  BOOST_TEST(ends_as(derivative([](double x) { return x * abs(x); }, 0, {.order = 2}), Status::undecided));
  BOOST_TEST(ends_as(derivative([](double x) { return log(x); }, -1), Status::undefined));
  BOOST_CHECK_THROW(derivative([](double x) { return x; }, 1, {.order = 3}), std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(maxima_anywhere_and_of_any_width) {
  for (const double a : {1.001, 2.5, 1e7}) {
    for (const double b : {1e-8, 3.0, 1e8}) {
      const Maximum top = maximize([=](double x) { return (a - 1) * log(x) - b * x; }, positive_reals);
      BOOST_TEST(is_right(top.location[0], (a - 1) / b, 1e-8));
      BOOST_TEST(is_right(top.value, (a - 1) * (log((a - 1) / b) - 1), 1e-12));
    }
  }
  BOOST_TEST(is_right(maximize([](double x) { return -abs(x + 7); }, real_line).location[0], -7));
  BOOST_TEST(is_right(maximize([](double x) { return 1 - x * x; }, real_line).location[0], 0));
  BOOST_TEST(is_right(maximize([](double p) { return 3 * log(p) + 7 * log(1 - p); }, unit_interval).location[0], 0.3));
}

BOOST_AUTO_TEST_CASE(maxima_at_an_end) {
  const Maximum exponential = maximize([](double x) { return 1 - 2 * x; }, positive_reals);
  BOOST_TEST(is_right(exponential.location[0], 0));
  BOOST_TEST(is_right(exponential.value, 1));
  const Maximum pole = maximize([](double x) { return -0.001 * log(x) - x; }, positive_reals);
  BOOST_TEST(is_right(pole.location[0], 0));
  BOOST_TEST(ends_as(pole.value, Status::diverges));
  BOOST_TEST(ends_as(maximize([](double) { return 1.0; }, unit_interval).location[0], Status::undecided));
  BOOST_TEST(ends_as(maximize([](double x) { return log(x) - x; }, real_line).value, Status::undefined));
}

BOOST_AUTO_TEST_CASE(maxima_in_several_variables) {
  using Point = std::span<const double>;
  const auto multinomial = [](Point p) {
    const double rest = 1 - p[0] - p[1];
    return p[0] > 0 && p[1] > 0 && rest > 0 ? log(p[0]) + 700 * log(p[1]) + 299 * log(rest) : -HUGE_VAL;
  };
  const Maximum shares = maximize(multinomial, std::array{0.3, 0.3});
  BOOST_TEST(is_right(shares.location[0], 0.001, 1e-8));
  BOOST_TEST(is_right(shares.location[1], 0.7, 1e-8));
  BOOST_TEST(is_right(shares.value, multinomial(std::array{0.001, 0.7})));

  const Maximum valley =
      maximize([](Point x) { return -pow(1 - x[0], 2) - 100 * pow(x[1] - x[0] * x[0], 2); }, std::array{-1.2, 1.0});
  BOOST_TEST(is_right(valley.location[0], 1, 1e-8));
  BOOST_TEST(is_right(valley.location[1], 1, 1e-8));

  const std::array start{0.0, 0.0};
  BOOST_TEST(ends_as(maximize([](Point x) { return x[0] * x[0] - x[1] * x[1]; }, start).value, Status::undecided));
  BOOST_TEST(ends_as(maximize([](Point x) { return -pow(x[0] - x[1], 2); }, start).value, Status::undecided));
  BOOST_TEST(ends_as(maximize([](Point x) { return log(x[0] - 1) - x[1]; }, start).value, Status::undefined));
}

BOOST_AUTO_TEST_SUITE_END()
