#include "hence/claims/compare.hpp"

#include <boost/test/unit_test.hpp>

using namespace hence;

namespace {

std::string_view verdict(const Estimate& left, const Estimate& right) {
  return to_string(compare(left, right, 1e-3).verdict);
}

const Estimate one = Estimate::exact(1);

}  // namespace

BOOST_AUTO_TEST_SUITE(verdict_rule)

BOOST_AUTO_TEST_CASE(error_bars_decide) {
  BOOST_TEST(verdict(one, {.value = 1.0005, .error = 5e-4}) == "holds");
  BOOST_TEST(verdict(one, {.value = 1, .error = 0.01}) == "undecided");
  BOOST_TEST(verdict(one, {.value = 1.0012, .error = 5e-4}) == "undecided");
  BOOST_TEST(verdict(one, {.value = 1.002, .error = 5e-4}) == "refuted");
}

BOOST_AUTO_TEST_CASE(two_tiny_values_are_not_equal) {
  BOOST_TEST(verdict(Estimate::exact(Wide::from_log(-5000)), Estimate::exact(Wide::from_log(-5001))) == "refuted");
}

BOOST_AUTO_TEST_CASE(zero_is_judged_against_the_magnitude) {
  const Estimate zero = Estimate::exact(0);
  BOOST_TEST(verdict(zero, zero) == "holds");
  BOOST_TEST(verdict(zero, {.value = 1e-17, .error = 1e-15, .magnitude = 1}) == "holds");
  BOOST_TEST(verdict(zero, {.value = 1e-17, .error = 1e-15}) == "undecided");
  BOOST_TEST(verdict(zero, {.value = 1e-6, .error = 1e-15, .magnitude = 1}) == "refuted");
}

BOOST_AUTO_TEST_CASE(divergence_on_one_side_refutes) {
  const Estimate upwards = Estimate::diverging("the upper tail grows", INFINITY);
  BOOST_TEST(verdict(one, upwards) == "refuted");
  BOOST_TEST(verdict(Estimate::exact(INFINITY), upwards) == "holds");
  BOOST_TEST(verdict(Estimate::exact(-INFINITY), upwards) == "refuted");
  BOOST_TEST(verdict(Estimate::diverging("both tails"), upwards) == "undecided");
}

BOOST_AUTO_TEST_CASE(a_missing_side_decides_nothing) {
  BOOST_TEST(compare(one, Estimate::undecided("out of work"), 1e-3).reason == "out of work");
  BOOST_TEST(verdict(one, Estimate::undefined("ln(-1)")) == "undecided");
  BOOST_TEST(verdict(one, Estimate::exact(NAN)) == "undecided");
}

BOOST_AUTO_TEST_SUITE_END()
