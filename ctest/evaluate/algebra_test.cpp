#include <boost/test/unit_test.hpp>

#include "expect.hpp"
#include "notation.hpp"

using namespace hence;
using namespace hence::test;
using evaluate::Array;
using evaluate::Fault;
using evaluate::Point;

namespace {

const Point matrices{{{"A", {{4, 4}, {2, -1, 0.5, 3, 0, 1.25, 4, -2, 1, 1, -3, 0.75, 5, 0.5, 2, 1}}},
                      {"S", {{3, 3}, {4, 1, 0.5, 1, 3, -1, 0.5, -1, 2}}},
                      {"X", {{4, 3}, {1, 0.1, 2, 1, -0.7, 0.3, 1, 1.9, -1, 1, 0.4, 0.6}}},
                      {"y", Array::column({0.3, -1.1, 2.2, 0.9})},
                      {"w", Array::column({1, -2, 0.5})},
                      {"c", 1.5}}};

}  // namespace

BOOST_AUTO_TEST_SUITE(algebra)

BOOST_AUTO_TEST_CASE(decimals_are_exact_and_cancellation_is_repaired) {
  expect_same("0.1 + 0.2", "0.3");
  expect_same("(1e30 + 0.1) - 1e30", "0.1");
  expect_same("log_gamma(1e15 + 1) - log_gamma(1e15)", "log(1e15)");
  expect_same("floor(0.1 * 30) + ceil(0.7 / 0.1)", "10");
  expect_same("less(0.3, 0.1 + 0.2) + 2 * less(1, 1 + 1e-30)", "2");
}

BOOST_AUTO_TEST_CASE(values_may_exceed_a_double) {
  expect_same("gamma(100001) / gamma(100000)", "100000");
  expect_same("1e-400 * 1e500", "1e100");
  expect_same("log(normal_cdf(-100))", "-5005.52420869420508862630245733");  // From mpmath.
  expect_status("exp(exp(exp(10)))", Status::undecided);
}

BOOST_AUTO_TEST_CASE(special_functions_obey_their_identities) {
  expect_same("gamma(1/2)^2", "pi");
  expect_same("gamma(-1.5)", "4 * sqrt(pi) / 3");
  expect_same("digamma(1)", "-euler_gamma");
  expect_same("polygamma(1, 1)", "zeta(2)");
  expect_same("beta(2.5, 3)", "2 / (2.5 * 3.5 * 4.5)");
  expect_same("multivariate_gamma(2, 3)", "sqrt(pi) * 2 * gamma(2.5)");
  expect_same("lower_gamma(2.2, 1.3) + upper_gamma(2.2, 1.3)", "gamma(2.2)");
  expect_same("lower_gamma(300.5, 260) + upper_gamma(300.5, 260)", "gamma(300.5)");
  expect_same("lower_gamma(19001, 19000)", "19000 * lower_gamma(19000, 19000) - 19000^19000 * exp(-19000)", {}, 1e-8);
  expect_same("incomplete_beta(0.3, 2, 1)", "0.045");
  expect_same("erf(erf_inverse(0.3)) + normal_cdf(normal_quantile(0.9))", "1.2");
  expect_same("bessel_k(0.5, 2)", "sqrt(pi / 4) * exp(-2)");
  expect_same("above(binomial(40, 20), binomial(3, 7), binomial(-2, 7), binomial(0.5, 2), multinomial(6, 1, 2, 3))",
              "above(137846528820, 0, -8, -0.125, 60)");
  expect_same("min(3, -2, 5) * max(w) * sign(-0.1)", "2", matrices);
}

BOOST_AUTO_TEST_CASE(conventions_and_domains) {
  expect_same("0^0 + 0 * log(0) + 1 / factorial(-1)", "1");
  expect_same("normal_cdf((-infinity - 2) / 3) + atan(infinity)", "pi / 2");
  expect_same("-2 * infinity", "-infinity");
  for (const char* text : {"1 / 0", "log(0)", "log(-1)", "sqrt(-1)", "(-8)^(1/3)", "gamma(-2)", "asin(2)",
                           "infinity - infinity", "1 / (0.1 + 0.2 - 0.3)", "0 * (1 / 0)", "cases(less(2, 1), 5)"}) {
    expect_status(text, Status::undefined);
  }
}

BOOST_AUTO_TEST_CASE(matrix_identities) {
  expect_same("A * A^-1", "identity(4)", matrices);
  expect_same("determinant(A)", "70.71875", matrices);
  expect_same("abs(c * S)", "c^3 * determinant(S)", matrices);
  expect_same("(S + c * identity)^-2", "((S + c * identity(3)) * (S + c * identity(3)))^-1", matrices);
  expect_same("trace(X * (transpose(X) * X)^-1 * transpose(X))", "rank(X * transpose(X))", matrices);
  expect_same("vec(A * X * S)", "kronecker(transpose(S), A) * vec(X)", matrices);
  expect_same("norm(y - X * w)^2", "transpose(y - X * w) * (y - X * w) + 0", matrices);
  expect_same("sqrt(S) * S^-0.5 * S", "cholesky(S) * transpose(cholesky(S))", matrices);
  expect_same("determinant(above(beside(A, X), beside(zeros(3, 4), S)))", "determinant(diag(A, S))", matrices);
  expect_same("diag(w) * ones(3, 1)", "diag(diag(w))", matrices);
  expect_same("row(X, 2) * column(S, 3)", "sum(k, X[2, k] * S[k, 3], 1, 3)", matrices);
  expect_same("norm(w, 1) + norm(w, infinity)", "5.5", matrices);
  expect_same("is_positive_definite(S) + 2 * is_positive_definite(A)", "1", matrices);
  expect_status("(X * transpose(X))^-1", Status::undefined, matrices);
}

BOOST_AUTO_TEST_CASE(faults_are_named) {
  expect_fault("X * A", Fault::shape, matrices);
  expect_fault("S + 1", Fault::shape, matrices);
  expect_fault("y[5]", Fault::missing_value, matrices);
  expect_fault("q + 1", Fault::missing_value, matrices);
  expect_fault("sum(k, k, 1, c)", Fault::not_whole, matrices);
}

BOOST_AUTO_TEST_CASE(families_are_supplied_lazily_and_may_be_ragged) {
  const Point point{.supply = [](const std::string& name, std::span<const int> at) -> std::optional<Array> {
    if (name == "n") return at[0] + 1;
    if (at[1] > at[0] + 1) return {};
    return 10 * at[0] + at[1];
  }};
  expect_same("sum(i, sum(j, x[i, j], 1, n[i]), 1, 2)", "11 + 12 + 21 + 22 + 23", point);
  expect_same("product(j, cases(not_equal(j, 2), x[2, j], 1), 1, 3)", "21 * 23", point);
  expect_same("tabulate(i, n[i], 0, 2)", "above(1, 2, 3)", point);
  expect_same("derivative(x[2, 1], sum(j, x[2, j]^2, 1, 3))", "42", point);
  expect_fault("x[1, 3]", Fault::missing_value, point);
}

BOOST_AUTO_TEST_CASE(rounded_inputs_do_not_pass_for_exact_ones) {
  expect_same("total(p)", "1", {{{"p", Array::column({1.0 / 3, 1.0 / 7, 1 - 1.0 / 3 - 1.0 / 7})}}});
}

BOOST_AUTO_TEST_CASE(derivatives) {
  expect_same("derivative(c, derivative(c, c^3 * log(c)))", "6 * c * log(c) + 5 * c", matrices);
  expect_same("derivative(c^2, log(c))", "1 / (2 * c^2)", matrices);
  expect_same("derivative(w, norm(y - X * w)^2)", "-2 * transpose(X) * (y - X * w)", matrices);
  expect_same("derivative(w, derivative(w, transpose(w) * S * w))", "2 * S", matrices);
  expect_same("derivative(w, X * w)", "X", matrices);
  expect_same("derivative(w[2], transpose(w) * w)", "-4", matrices);
  expect_same("derivative(A, log(determinant(A)^2))", "2 * transpose(A^-1)", matrices);
  expect_fault("derivative(c, sqrt(c * S))", Fault::unsupported, matrices);
}

BOOST_AUTO_TEST_CASE(derivatives_beyond_the_chain_rule) {
  expect_same("let(x, derivative(x, x * abs(x)), 0) + 1", "1");
  expect_same("let(t, derivative(t, cases(equal(t, 0), 1, (exp(2 * t) - exp(t)) / t)), 0)", "1.5");
  expect_same("let(a, derivative(a, lower_gamma(a, 2)), 1.5)", "integral(x, sqrt(x) * log(x) * exp(-x), 0, 2)");
  expect_no_value("let(x, derivative(x, max(x, 0)), 0)");
  expect_no_value("let(x, derivative(x, floor(x)), 1)");
  expect_no_value("let(n, derivative(n, sum(k, k, 1, n)), 3)");
}

BOOST_AUTO_TEST_CASE(each_derivative_matches_a_difference) {
  for (const std::string f : {"sqrt(x)",
                              "abs(-x)",
                              "exp(x)",
                              "log(x)",
                              "sin(x)",
                              "cos(x)",
                              "tan(x)",
                              "asin(x)",
                              "acos(x)",
                              "atan(x)",
                              "sinh(x)",
                              "cosh(x)",
                              "tanh(x)",
                              "asinh(x)",
                              "acosh(1 + x)",
                              "atanh(x)",
                              "gamma(x)",
                              "log_gamma(x)",
                              "digamma(x)",
                              "erf(x)",
                              "erfc(x)",
                              "normal_quantile(x)",
                              "lower_gamma(1.7, x)",
                              "upper_gamma(1.7, x)",
                              "regularized_beta(x, 1.2, 2.3)",
                              "bessel_i(0.3, x)",
                              "bessel_k(0.3, x)",
                              "x^x",
                              "1 / x",
                              "max(x, x^2)"}) {
    const auto at = [&](const std::string& body, const char* x) { return "let(x, " + body + ", " + x + ")"; };
    expect_same(at("derivative(x, " + f + ")", "0.4"), "(" + at(f, "0.4 + 1e-18") + " - " + at(f, "0.4") + ") * 1e18");
  }
}

BOOST_AUTO_TEST_CASE(shared_subtrees_are_evaluated_once) {
  formula::Expr e = formula::symbol("c");
  for (int i = 0; i < 200; ++i) e = (e + e) / 2;
  const evaluate::Result result = evaluate::evaluate(e, matrices);
  BOOST_TEST(result.front().value.to_double() == 1.5);
  BOOST_TEST(result.work < 10'000);
  for (int i = 0; i < evaluate::max_depth; ++i) e = -e;
  BOOST_CHECK(evaluate::evaluate(e, matrices).fault == Fault::too_much_work);
}

BOOST_AUTO_TEST_SUITE_END()
