#include <boost/test/unit_test.hpp>

#include "expect.hpp"

using namespace hence;
using namespace hence::test;

BOOST_AUTO_TEST_SUITE(series)

BOOST_AUTO_TEST_CASE(finite_sums) {
  expect_same("sum(k, k^2, 1, 100000)", "100000 * 100001 * 200001 / 6");
  expect_same("sum(k, k, 3, 2) + product(k, k, 3, 2)", "1");
  expect_same("sum(k, sum(k, k, 1, k), 1, 3)", "10");
  expect_same("product(k, 1 + 1 / k, 1, 5000)", "5001");
  expect_same("sum_over(x, x^2, above(1, 2, 4))", "21");
  expect_same("sum_over_counts(m, multinomial(5, m), 3, 5)", "3^5");
  expect_same("sum(k, 0.5^k, 1, 1e12)", "1");
}

BOOST_AUTO_TEST_CASE(infinite_series) {
  expect_same("sum(k, k * (k - 1) * 2.5^k / factorial(k), 0, infinity)", "2.5^2 * exp(2.5)");
  expect_same("sum(k, 3000^k / factorial(k), 0, infinity)", "exp(3000)");
  expect_same("sum(k, 0.999^k, 0, infinity)", "1000");
  expect_same("sum(k, (-0.5)^k, 0, infinity)", "2 / 3");
  expect_same("sum(k, 1 / k^2, 1, infinity)", "pi^2 / 6");
  expect_same("sum(k, k^-1.1, 1, infinity)", "zeta(1.1)");
  expect_same("sum(k, 1 / k - 1 / (k + 1), 1, infinity)", "1");
  expect_same("sum(k, (-1)^(k + 1) / k, 1, infinity)", "log(2)");
  expect_same("sum(k, binomial(10, k), 0, infinity)", "1024");
  expect_same("sum(k, 0.5^abs(k), -infinity, infinity)", "3");
  expect_same("sum(n, sum(k, 1 / (factorial(k) * factorial(n - k)), 0, n), 0, infinity)", "exp(2)");
  expect_same("product(k, 1 - 1 / k^2, 2, infinity)", "1 / 2");
}

BOOST_AUTO_TEST_CASE(oscillating_and_cancelling_series) {
  expect_same("sum(k, sin(k) / k, 1, infinity)", "(pi - 1) / 2");
  expect_same("sum(k, (-1)^k / k + 1 / k^2, 1, infinity)", "pi^2 / 6 - log(2)", {}, 1e-7);
  expect_same("sum(k, is_integer(k / 3) / k^2, 1, infinity)", "pi^2 / 54", {}, 1e-7);
  expect_confirmed("sum(k, (-30)^k / factorial(k), 0, infinity)", "exp(-30)");
  expect_same("product(k, 1 - 2.25 / k^2, 1, infinity) + product(k, 1 - 1 / k, 2, infinity)", "-1 / (1.5 * pi)");
  for (const char* text :
       {"sum(k, sin(k), 1, infinity)", "sum(k, (-1)^k * (1e-9 + 1 / k), 1, infinity)",
        "sum(k, (-1)^k / (sqrt(k) + (-1)^k), 2, infinity)", "sum(k, is_integer(k / 7) / k, 1, infinity)"}) {
    expect_no_value(text);
  }
}

BOOST_AUTO_TEST_CASE(late_terms_are_not_missed) {
  expect_same("sum(k, 0.5^k + equal(k, 777), 0, infinity)", "3");
  expect_same("sum(k, density(k, Poiss(1)) + density(k, Poiss(5000)), 0, infinity)", "2");
  expect_status("sum(k, 0.01^k * exp(1e-6 * k^2), 0, infinity)", Status::diverges);
}

BOOST_AUTO_TEST_CASE(divergent_series) {
  for (const char* text : {"sum(k, 1 / k, 1, infinity)", "sum(k, 1.01^k, 0, infinity)", "sum(k, (-1)^k, 0, infinity)",
                           "sum(k, 1 / sqrt(k), 1, infinity)", "sum(k, k / (k + 1), 1, infinity)",
                           "sum(k, 0.5^k + 1e-30 / k, 1, infinity)", "sum(k, factorial(k) / 1e20^k, 0, infinity)"}) {
    expect_status(text, Status::diverges);
  }
}

BOOST_AUTO_TEST_CASE(limits) {
  expect_same("limit(x, sin(x) / x, 0, 0)", "1");
  expect_same("limit(n, (1 + 0.7 / n)^n, infinity, 0)", "exp(0.7)");
  expect_same("limit(v, gamma((v + 1) / 2) / (gamma(v / 2) * sqrt(v)), infinity, 0)", "sqrt(1 / 2)");
  expect_same("limit(h, (exp(1 + h) - 2 * exp(1) + exp(1 - h)) / h^2, 0, 0)", "exp(1)");
  expect_same("limit(x, x * log(x), 0, 0)", "0");
  expect_same("limit(x, x^0.05 * log(x), 0, 1)", "0");
  expect_same("limit(x, x^(1 / log(x)), 0, 1)", "exp(1)");
  expect_same("limit(x, abs(x) / x, 0, -1)", "-1");
  expect_same("limit(n, sum(k, k^2, 1, n) / n^3, infinity, 0)", "1 / 3", {}, 1e-7);
  expect_same("limit(t, integral(x, 1 / (1 + x^2), 0, t), infinity, 0)", "pi / 2", {}, 1e-7);
  expect_status("limit(x, log(x), infinity, 0)", Status::diverges);
  expect_status("limit(x, exp(x) / x^9, infinity, 0)", Status::diverges);
  expect_status("limit(x, sin(1 / x), 0, 1)", Status::undecided);
  expect_status("limit(x, abs(x) / x, 0, 0)", Status::undecided);
}

BOOST_AUTO_TEST_CASE(limits_that_come_late) {
  expect_same("limit(x, (x + 1e100) / (x + 2e100), infinity, 0)", "1");
  expect_same("limit(x, log(x)^5 / x^0.0001, infinity, 0)", "0");
  expect_same("limit(t, integral(x, exp(-(x - 1e7)^2), 0, t), infinity, 0)", "sqrt(pi)");
  expect_status("limit(x, x^0.0001 / log(x), infinity, 0)", Status::diverges);
}

BOOST_AUTO_TEST_CASE(limits_of_sequences) {
  expect_same("limit(n, 1 - (-0.5)^n, infinity, 0)", "1");
  expect_same("limit(n, density(3, Bin(n, 2 / n)), infinity, 0)", "density(3, Poiss(2))");
  expect_same("limit(n, sum(k, 1 / k, 1, n) - log(n), infinity, 0)", "euler_gamma", {}, 1e-7);
  expect_no_value("limit(n, sum(k, (-1)^k, 1, n), infinity, 0)");
  expect_no_value("limit(t, integral(x, cos(2 * pi * x), 0, t), infinity, 0)");
}

BOOST_AUTO_TEST_CASE(evaluation_brackets) {
  expect_same("bracket(x, x^3 / 3, 1, 2)", "7 / 3");
  expect_same("bracket(x, -(x + 1) * exp(-x), 0, infinity)", "1");
  expect_same("bracket(x, x * log(x) - x, 0, 1)", "-1");
  expect_same("bracket(x, erf(x) - x * exp(-x^2), -infinity, infinity)", "2");
  expect_status("bracket(x, exp(x), 0, infinity)", Status::diverges);
}

BOOST_AUTO_TEST_SUITE_END()
