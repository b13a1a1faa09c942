#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "expect.hpp"

using namespace hence;
using namespace hence::test;
using evaluate::Array;

namespace {

struct Known {
  const char* law;
  const char* mean;
};

constexpr Known continuous[] = {
    {"N(1, 4)", "1"},           {"St(0.5, 2, 3)", "0.5"},
    {"GN(0.4, 2, 1.5)", "0.4"}, {"LogN(0.2, 0.5)", "exp(0.45)"},
    {"Gam(0.7, 2)", "0.35"},    {"InvGam(3, 4)", "2"},
    {"Exp(4)", "0.25"},         {"Chi2(3)", "3"},
    {"F(3, 6)", "1.5"},         {"Beta(0.5, 1.5)", "0.25"},
    {"U(-1, 2)", "0.5"},        {"Lap(1, 2)", "1"},
    {"Logistic(1, 2)", "1"},    {"Weib(2, 3)", "3 * gamma(1.5)"},
    {"Pareto(0.5, 3)", "0.75"}, {"Wald(2, 3)", "1.5"},
    {"vM(pi, 2)", "pi"},
};

constexpr Known discrete[] = {
    {"Bern(0.3)", "0.3"}, {"Bin(7, 0.3)", "2.1"}, {"BetBin(5, 2, 3)", "2"},    {"Poiss(3.5)", "3.5"},
    {"Geom(0.2)", "4"},   {"DU(-1, 4)", "1.5"},   {"NegBin(2.5, 0.5)", "2.5"},
};

const evaluate::Point point{{{"m", Array::column({1, -2})},
                             {"S", {{2, 2}, {2, 0.5, 0.5, 1}}},
                             {"p", Array::column({0.25, 0.125, 0.625})},
                             {"M", {{3, 2}, {1, 2, 3, 4, 5, 6}}},
                             {"U", {{3, 3}, {4, 1, 0.5, 1, 3, -1, 0.5, -1, 2}}}}};

}  // namespace

BOOST_AUTO_TEST_SUITE(laws)

BOOST_AUTO_TEST_CASE(continuous_laws_have_their_mass_mean_and_distribution_function) {
  for (const Known& known : continuous) {
    expect_same(fmt::format("integral(x, density(x, {}), -infinity, infinity)", known.law), "1");
    expect_same(fmt::format("expectation(x, x, {})", known.law), known.mean);
    expect_same(fmt::format("expectation(x, less(x, 0.8), {})", known.law), fmt::format("cdf(0.8, {})", known.law));
  }
  expect_same("expectation(x, less(x, 3), Cauchy(1, 2))", "cdf(3, Cauchy(1, 2))");
  expect_status("expectation(x, x, Cauchy(1, 2))", Status::diverges);
}

BOOST_AUTO_TEST_CASE(discrete_laws_have_their_mass_mean_and_distribution_function) {
  for (const Known& known : discrete) {
    expect_same(fmt::format("sum(x, density(x, {}), -3, infinity)", known.law), "1");
    expect_same(fmt::format("expectation(x, x, {})", known.law), known.mean);
    expect_same(fmt::format("expectation(x, less(x, 2.5), {})", known.law), fmt::format("cdf(2.5, {})", known.law));
    expect_same(fmt::format("density(0.5, {})", known.law), "0");
  }
}

BOOST_AUTO_TEST_CASE(bad_parameters_are_undefined) {
  for (const char* text : {"density(1, N(0, -1))", "density(1, Gam(-1, 1))", "cdf(1, Bin(2.5, 0.5))",
                           "expectation(x, x, N(0, -1))", "density(m, N(m, -S))", "density(1, Cat(2 * p))"}) {
    expect_status(text, Status::undefined, point);
  }
}

BOOST_AUTO_TEST_CASE(parameters_are_outside_the_variables_scope) {
  expect_same("let(x, expectation(x, x, Exp(x)), 4)", "0.25");
  expect_same("expectation(y, expectation(x, x^2, N(y, 1)), N(0, 2))", "3");
}

BOOST_AUTO_TEST_CASE(gaussian_moments_are_exact) {
  expect_same("expectation(x, (x - m) * transpose(x - m), N(m, S))", "S", point, 1e-13);
  expect_same("expectation(x, (transpose(x) * x)^2, N(0, U))", "trace(U)^2 + 2 * trace(U * U)", point, 1e-13);
  expect_same("expectation(x, -2 * log(density(x, N(p, U))), N(p, U))", "3 + log(abs(2 * pi * U))", point, 1e-13);
  expect_same("expectation(X, (X - M) * transpose(X - M), MN(M, U, S))", "trace(S) * U", point, 1e-13);
  expect_same("expectation(x, x^6, N(0, 1))", "15");
}

BOOST_AUTO_TEST_CASE(laws_of_several_variables) {
  expect_same("density(2, Cat(p)) + density(above(0, 0, 1), Cat(p))", "0.75", point);
  expect_same("expectation(x, x, Mult(4, p))", "4 * p", point);
  expect_same("expectation(x, x[2], Dir(4 * p))", "p[2]", point, 1e-6);
  expect_same("expectation(x, exp(x[1]), N(m, S))", "exp(2)", point, 1e-6);
  expect_same("expectation(x, ((x[2] + 2)^2 - 1)^2, St(m, S, 8))", "8 - 8 / 3 + 1", point, 1e-5);
  expect_same("expectation(x, x[2], St(m, S, 5))", "-2", point, 1e-6);
  expect_same("expectation(x, x[1] * x[2], NG(2, 0.5, 3, 4))", "1.5", point, 1e-6);
  expect_same("expectation(L, log(abs(L)), W(S, 5))", "digamma(2.5) + digamma(2) + log(abs(2 * S))", point, 1e-6);
  expect_same("density(S, InvW(S * S, 4))", "density(S^-1, W(S^-2, 4)) / abs(S)^3", point);
  expect_same("density(M, MN(2 * M, U, S))", "density(vec(M), N(2 * vec(M), kronecker(S, U)))", point);
}

BOOST_AUTO_TEST_SUITE_END()
