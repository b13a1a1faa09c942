#include <boost/test/unit_test.hpp>

#include "expect.hpp"
#include "notation.hpp"

using namespace hence;
using namespace hence::test;
using evaluate::Fault;

BOOST_AUTO_TEST_SUITE(integrals)

BOOST_AUTO_TEST_CASE(ordinary_integrals) {
  expect_same("integral(x, x^1.5 * exp(-2 * x), 0, infinity)", "gamma(2.5) / 2^2.5");
  expect_same("integral(x, x, 3, 1) + integral(x, 1 / x, 2, 2)", "-4");
  expect_same("integral(x, x * exp(-x^2), -infinity, infinity)", "0");
  expect_same("integral(x, sin(x)^2 + cos(x)^2 - 1, 0, 2)", "0");
  expect_same("integral(x, above(1, x), 0, 2)", "above(2, 2)");
  expect_same("integral(x, floor(x), 0, 3.5)", "4.5");
  expect_same("integral(x, x / (exp(x) - 1), 0, infinity)", "pi^2 / 6");
  expect_same("integral(x, 1 / x - 1 / (x + 1), 1, infinity)", "log(2)");
  expect_same("integral(x, erfc(x), 0, infinity)", "1 / sqrt(pi)");
}

BOOST_AUTO_TEST_CASE(poles_away_from_zero_keep_their_mass) {
  expect_same("integral(x, x^-0.999 * (1 - x)^-0.999, 0, 1)", "beta(0.001, 0.001)");
  expect_same("integral(x, (0.3^2 - x^2)^-0.99, -0.3, 0.3)", "0.3^-0.98 * beta(0.5, 0.01)");
  expect_same("integral(x, (-log(x))^-0.95, 0, 1)", "gamma(0.05)");
  expect_same("integral(x, abs(x - 0.7)^-0.9, 0, 1)", "10 * (0.7^0.1 + 0.3^0.1)");
  expect_same("integral(x, cos(x)^-0.9, 0, pi / 2)", "beta(0.5, 0.05) / 2");
}

BOOST_AUTO_TEST_CASE(peaks_cannot_hide) {
  expect_same("integral(x, exp(-x^2) + exp(-(x - 1e6)^2 * 1e12), -infinity, infinity)", "sqrt(pi) * (1 + 1e-6)");
  expect_same("integral(x, 1 + 0.1 * exp(-1e8 * (log(x) + 1)^2) / x, 0, 1)", "1 + sqrt(pi) * 1e-5");
  expect_same("integral(x, exp(-x) + exp(-x^2 + 2000 * x - 1e6), 0, infinity)", "1 + sqrt(pi)");
  // No operand vanishes at this peak, so only bounds over intervals find it.
  const auto mixture = formula_from("integral(x, density(x, Gam(2, 1)) + density(x, Gam(2e5, 0.01)), 0, infinity)");
  const Estimate found = evaluate::evaluate(mixture, {}, {.mode = evaluate::Mode::confirm}).front();
  BOOST_TEST(found.value.to_double() == 2, boost::test_tools::tolerance(1e-8));
}

BOOST_AUTO_TEST_CASE(divergence_cannot_hide) {
  for (const char* text :
       {"integral(x, exp(-x) * exp(1e-80 * x^2), 0, infinity)", "integral(x, exp(-x) + 1e-99 / (1 + x), 0, infinity)",
        "integral(x, exp(-x^2) / (x - 30)^2, 0, infinity)", "integral(x, 1 / (x - 0.3), 0, 1)",
        "integral(x, x / (1 + x^2), -infinity, infinity)", "integral(x, 1 / (exp(x) - 5), 0, 4)",
        "2 * integral(z, z^1.5 * exp(z), 0, infinity) + 1"}) {
    expect_status(text, Status::diverges);
  }
  expect_status("integral(x, sqrt(0.99 - x), 0, 1)", Status::undefined);
}

BOOST_AUTO_TEST_CASE(nested_integrals) {
  expect_same("integral(x, integral(y, x * y, 0, x), 0, 2)", "2", {}, 1e-6);
  expect_same("integral(x, integral(y, exp(-x^2 - y^2), -infinity, infinity), 0, infinity)", "pi / 2", {}, 1e-8);
  expect_same(
      "integral(t, density(t, Gam(3, 2)) * integral(m, m^2 * density(m, N(1, 1 / t)), -infinity, infinity), 0, "
      "infinity)",
      "2", {}, 1e-8);
  std::string deep = "exp(-(x0 + x1 + x2 + x3 + x4 + x5 + x6 + x7 + x8 + x9)^2)";
  for (int i = 0; i < 10; ++i) deep = "integral(x" + std::to_string(i) + ", " + deep + ", 0, 1)";
  expect_fault(deep, Fault::too_much_work);
}

BOOST_AUTO_TEST_CASE(derivatives_pass_through_integrals) {
  expect_same("let(t, derivative(t, integral(x, exp(t * x), 0, t^2)), 1)", "2 * exp(1) + 1");
  expect_same("let(t, derivative(t, sum(k, t^k, 0, infinity)), 0.5)", "4");
  expect_same("let(t, derivative(t, integral(x, less(x, t), 0, 1)), 0.5)", "1");
}

BOOST_AUTO_TEST_CASE(integrals_over_space_the_simplex_and_the_cone) {
  expect_same("space_integral(x, exp(-norm(x - above(1, 2))^2), 2)", "pi", {}, 1e-6);
  expect_same("simplex_integral(p, p[1]^-0.9 * p[2] * p[3]^0.5, 3)", "beta(0.1, 2, 1.5)", {}, 1e-6);
  expect_same("cone_integral(L, abs(L)^0.7 * exp(-trace(L)), 2)", "multivariate_gamma(2, 2.2)", {}, 1e-6);
  expect_same("cone_integral(L, L^2 * exp(-L), 1) + simplex_integral(p, p, 1)", "3");
}

BOOST_AUTO_TEST_SUITE_END()
