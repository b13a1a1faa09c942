#include <boost/test/unit_test.hpp>

#include "expect.hpp"
#include "notation.hpp"

using namespace hence;
using namespace hence::test;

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
  expect_same("integral(x, 1 / (x * log(x)^2), 2, infinity)", "1 / log(2)", {}, 1e-7);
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
  // No operand vanishes at these.
  expect_same("integral(x, density(x, Gam(2, 1)) + density(x, Gam(2e5, 0.01)), 0, infinity)", "2", {}, 1e-8);
  expect_same("integral(x, cos(x) * exp(-x) + density(x, Gam(2e5, 0.01)), 0, infinity)", "1.5", {}, 1e-8);
  expect_same("integral(x, 1 / (1 + x^2) - 1e-5 * density(x, Gam(1e10, 1e9)), 0, infinity)", "pi / 2 - 1e-5");
  expect_same("integral(x, 1 + exp(1e8 * (cos(x - 1) - 1)), 0, 3)", "3 + 2 * pi * bessel_i(0, 1e8) * exp(-1e8)");
  expect_same("integral(x, less(0.999999, sin(x)), 0, 10)", "4 * acos(0.999999)", {}, 1e-8);
}

BOOST_AUTO_TEST_CASE(oscillating_integrands) {
  expect_same("integral(x, sin(x) / x, 0, infinity)", "pi / 2");
  expect_same("integral(x, sin(x) / sqrt(x), 0, infinity)", "sqrt(pi / 2)");
  expect_confirmed("integral(x, cos(8 * x) * density(x, N(0, 1)), -infinity, infinity)", "exp(-32)");
  expect_no_value("integral(x, sin(x), 0, infinity)");
}

BOOST_AUTO_TEST_CASE(cancelling_integrands) {
  expect_same("integral(x, (x - sin(x)) / x^3, 0, infinity)", "pi / 4");
  expect_same("integral(x, 1 / (exp(x) - 1) - exp(-x) / x, 0, infinity)", "euler_gamma");
  expect_same("integral(x, 1 - cdf(x, Pareto(1, 1.05)), 0, infinity)", "21");
  expect_same("integral(x, exp(x) * (1 - normal_cdf(x)), 0, infinity)", "exp(0.5) * normal_cdf(1) - 0.5");
  expect_status("integral(x, sqrt(x^2 + 1) - x, 0, infinity)", Status::diverges);
}

BOOST_AUTO_TEST_CASE(differences_below_rounding_count) {
  expect_same("integral(x, 1 / (1 + 1e-20 - x), 0, 1)", "log(1 + 1e20)");
  expect_same("integral(x, 1 / x, 1, 1e400)", "log(1e400)");
  expect_same("integral(x, 1, 1, 1 + 1e-20) + 1e-10", "1e-10 + 1e-20");
  expect_status("integral(x, x^-(1 + 1e-20), 1, infinity)", Status::undecided);
}

BOOST_AUTO_TEST_CASE(divergence_cannot_hide) {
  for (const char* text :
       {"integral(x, exp(-x) * exp(1e-80 * x^2), 0, infinity)", "integral(x, exp(-x) + 1e-99 / (1 + x), 0, infinity)",
        "integral(x, exp(-x^2) / (x - 30)^2, 0, infinity)", "integral(x, 1 / (x - 0.3), 0, 1)",
        "integral(x, x / (1 + x^2), -infinity, infinity)", "integral(x, 1 / (exp(x) - 5), 0, 4)",
        "2 * integral(z, z^1.5 * exp(z), 0, infinity) + 1"}) {
    expect_status(text, Status::diverges);
  }
  expect_no_value("integral(x, 1 + 1e-30 / (x^3 - 3 * x + 2), 0, 5)");
  expect_no_value("integral(x, 1 / (exp(x - 0.3) - 1 - (x - 0.3)), -1, 1)");
  BOOST_CHECK(evaluate::evaluate(formula_from("2 - integral(x, x, 0, infinity)")).front().value < 0);
  expect_status("integral(x, sqrt(0.99 - x), 0, 1)", Status::undefined);
}

BOOST_AUTO_TEST_CASE(nested_integrals) {
  expect_same("integral(x, integral(y, x * y, 0, x), 0, 2)", "2", {}, 1e-6);
  expect_same("integral(x, integral(y, exp(-x^2 - y^2), -infinity, infinity), 0, infinity)", "pi / 2", {}, 1e-8);
  expect_same(
      "integral(t, density(t, Gam(3, 2)) * integral(m, m^2 * density(m, N(1, 1 / t)), -infinity, infinity), 0, "
      "infinity)",
      "2", {}, 1e-8);
  expect_same("integral(x, integral(y, integral(z, y * (1 - x - y - z)^-0.5, 0, 1 - x - y), 0, 1 - x), 0, 1)",
              "beta(1, 2, 1, 0.5)", {}, 1e-5);
  expect_same("expectation(x, expectation(y, less(x, y), Exp(2)), Exp(1))", "1 / 3", {}, 1e-8);
  expect_same("expectation(x, expectation(y, y^2, Poiss(x)), Gam(2, 1))", "8", {}, 1e-8);
  expect_status("integral(x, integral(y, exp(-x^2 - y^2 + 2.1 * x * y), -infinity, infinity), -infinity, infinity)",
                Status::diverges);
}

BOOST_AUTO_TEST_CASE(separable_and_gaussian_integrals_are_precise_in_any_dimension) {
  expect_same(
      "expectation(w, expectation(x, expectation(y, expectation(z, (w + x + y + z)^2, Gam(2, 1)), Beta(2, 2)), "
      "Exp(1)), U(0, 3))",
      "25 + 3.8");
  expect_same("space_integral(x, norm(x)^2 * exp(-norm(x - ones(12, 1))^2 / 2), 12)", "24 * (2 * pi)^6");
  expect_same("space_integral(x, exp(-norm(x)^2) + exp(-norm(x - above(50, 50))^2), 2)", "2 * pi");
  // Each term diverges on its own.
  expect_same("integral(x, integral(y, x / y - x * exp(-y) / y, 0, 1), 0, 1)", "(euler_gamma + upper_gamma(0, 1)) / 2",
              {}, 1e-5);
}

BOOST_AUTO_TEST_CASE(cubature_is_not_trusted_with_poles_or_several_peaks) {
  expect_no_value("space_integral(x, exp(-norm(x)^2) / (x[1] - 30)^2, 2)");
  expect_status("space_integral(x, exp(-(x[1]^2 - 400)^2 - x[2]^4), 2)", Status::undecided);
  expect_status("space_integral(x, exp(-(x[1] - x[2])^2) + x[1]^2, 2)", Status::diverges);
}

BOOST_AUTO_TEST_CASE(derivatives_pass_through_integrals) {
  expect_same("let(t, derivative(t, integral(x, exp(t * x), 0, t^2)), 1)", "2 * exp(1) + 1");
  expect_same("let(t, derivative(t, integral(x, 1 / sqrt(t - x), 0, t)), 1)", "1", {}, 1e-7);
  expect_same("let(t, derivative(t, derivative(t, integral(x, abs(x - t) * exp(-x), 0, infinity))), 1)", "2 / exp(1)",
              {}, 1e-7);
  expect_same("let(t, derivative(t, sum(k, t^k, 0, infinity)), 0.5)", "4");
  expect_same("let(t, derivative(t, integral(x, less(x, t), 0, 1)), 0.5)", "1");
}

BOOST_AUTO_TEST_CASE(integrals_over_space_the_simplex_and_the_cone) {
  expect_same("space_integral(x, exp(-norm(x - above(1, 2))^2), 2)", "pi", {}, 1e-6);
  expect_same("simplex_integral(p, p[1]^-0.9 * p[2] * p[3]^0.5, 3)", "beta(0.1, 2, 1.5)", {}, 1e-6);
  expect_same("simplex_integral(p, p[1] * p[2] * (1 - p[1] - p[2])^-0.9, 3)", "beta(2, 2, 0.1)", {}, 1e-6);
  expect_same("cone_integral(L, abs(L)^0.7 * exp(-trace(L)), 2)", "multivariate_gamma(2, 2.2)", {}, 1e-6);
  expect_same("cone_integral(L, L^2 * exp(-L), 1) + simplex_integral(p, p, 1)", "3");
}

BOOST_AUTO_TEST_SUITE_END()
