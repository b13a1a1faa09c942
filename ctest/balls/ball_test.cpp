#include "hence/balls/ball.hpp"

#include <boost/test/unit_test.hpp>

using hence::Wide;
using hence::balls::Ball;

BOOST_AUTO_TEST_CASE(decimals_are_enclosed_to_the_precision_asked) {
  const auto decimal = [](const char* text) { return Ball::from_decimal(text, 200); };
  const Ball gap = decimal("0.1") + decimal("0.2") - decimal("0.3");
  BOOST_TEST(gap.contains_zero());
  BOOST_CHECK(gap.radius() < 1e-58);
  BOOST_TEST(!(decimal("0.1") - Ball(0.1)).contains_zero());
  BOOST_TEST(decimal("one").is_nan());
}

BOOST_AUTO_TEST_CASE(the_radius_covers_rounding_to_a_double) {
  const Ball pi = Ball::pi(200);
  BOOST_TEST(Ball(pi.midpoint(), pi.radius()).overlaps(pi));
  BOOST_TEST(!Ball(pi.midpoint()).overlaps(pi));
}

BOOST_AUTO_TEST_CASE(values_beyond_a_double_pass_in_and_out) {
  const Wide vast(0.75, 1e12);
  BOOST_CHECK(Ball(vast).midpoint() == vast);
  BOOST_TEST(to_string(gamma(Ball(1e5 + 1, 0, 128)).midpoint(), 8) == "2.8242294e+456573");
}

BOOST_AUTO_TEST_CASE(copies_and_moves_own_their_limbs) {
  Ball first = Ball::pi(1000);
  const Ball copy = first;
  const Ball moved = std::move(first);
  first = Ball(3);
  BOOST_TEST(copy.overlaps(moved));
  BOOST_TEST(moved.bits() == 1000);
  BOOST_TEST(!first.overlaps(copy));
}

BOOST_AUTO_TEST_CASE(domains) {
  BOOST_TEST(log(Ball(-1)).is_nan());
  BOOST_TEST((Ball(1) / Ball(0, 1e-30)).is_nan());
  BOOST_CHECK(pow(Ball(-2), Ball(3, 1e-20)).midpoint() == -8);
  BOOST_CHECK(gamma(Ball(-3)).midpoint() == HUGE_VAL);
}
