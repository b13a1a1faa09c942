// Past its limits an evaluation stops after a bounded count of operations, and says which limit it met.
#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "expect.hpp"
#include "notation.hpp"

using namespace hence;
using namespace hence::test;

namespace {

void expect_refusal(const std::string& text, std::string_view words, std::int64_t most_work) {
  const evaluate::Result result = evaluate::evaluate(formula_from(text), {}, {.mode = evaluate::Mode::confirm});
  BOOST_TEST_CONTEXT(text << ": " << result.front().reason) {
    BOOST_CHECK(result.fault == evaluate::Fault::too_much_work);
    BOOST_CHECK(result.front().reason.find(words) != std::string::npos);
    BOOST_TEST(result.work <= most_work);
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(work)

BOOST_AUTO_TEST_CASE(hopeless_formulas_are_refused_at_once) {
  expect_refusal("sum(k, 1 / k, 1, 1e12)", "more than 2000000 terms", 500'000);
  expect_refusal("product(k, k, 1, 1e12)", "more than 2000000 terms", 500'000);
  expect_refusal("sum(k, density(k, Poiss(1e15)), 0, infinity)", "more than 2000000 terms", 100'000);
  expect_refusal("identity(100000)", "more than 400 rows", 100);
  std::string deep = "exp(-(x0 + x1 + x2 + x3 + x4 + x5 + x6 + x7 + x8 + x9)^2)";
  for (int i = 0; i < 10; ++i) deep = fmt::format("integral(x{}, {}, 0, 1)", i, deep);
  expect_refusal(deep, "more than 3 deep", 100'000);
}

BOOST_AUTO_TEST_CASE(large_formulas_stop_at_a_count) {
  const std::int64_t allowed = evaluate::Options{}.max_work;
  expect_refusal("sum(i, sum(j, sum(k, i * j * k, 1, 1000), 1, 1000), 1, 1000)", "operations", allowed);
  expect_refusal("sum_over_counts(m, m[1], 50, 50)", "operations", allowed + 1000);
  expect_fault("ones(400, 400)^9", evaluate::Fault::too_much_work);
}

BOOST_AUTO_TEST_CASE(the_count_is_the_same_on_every_run_and_can_be_lowered) {
  const formula::Expr integral = formula_from("integral(x, sin(x) / x, 0, infinity)");
  const std::int64_t work = evaluate::evaluate(integral).work;
  BOOST_TEST(evaluate::evaluate(integral, {}, {.max_work = work}).has_value());
  BOOST_CHECK(evaluate::evaluate(integral, {}, {.max_work = work - 1}).fault == evaluate::Fault::too_much_work);
}

BOOST_AUTO_TEST_SUITE_END()
