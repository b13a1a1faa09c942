#include "hence/core/wide.hpp"

#include <boost/test/unit_test.hpp>
#include <random>

using hence::Wide;

BOOST_AUTO_TEST_SUITE(wide)

BOOST_AUTO_TEST_CASE(arithmetic_matches_doubles) {
  std::mt19937_64 bits(1);
  std::normal_distribution<double> normal;
  for (int i = 0; i < 1000; ++i) {
    const double a = normal(bits) * std::exp(20 * normal(bits));
    const double b = normal(bits) * std::exp(20 * normal(bits));
    BOOST_TEST((Wide(a) + b).to_double() == a + b);
    BOOST_TEST((Wide(a) - b).to_double() == a - b);
    BOOST_TEST((Wide(a) * b).to_double() == a * b);
    BOOST_TEST((Wide(a) / b).to_double() == a / b);
    BOOST_TEST((Wide(a) < b) == (a < b));
  }
}

BOOST_AUTO_TEST_CASE(keeps_digits_outside_the_range_of_a_double) {
  // e^1000000 and e^-1000, from mpmath.
  BOOST_TEST(to_string(Wide::from_log(1e6), 14) == "3.0332153968021e+434294");
  BOOST_TEST(to_string(Wide::from_log(-1000, -1), 14) == "-5.0759588975495e-435");
  BOOST_TEST(Wide::from_log(1e6).log_abs() == 1e6);
  BOOST_TEST(to_string(Wide(1e300) * 1e300, 6) == "1e+600");
  BOOST_TEST(to_string(Wide(9.6e300) * 1e300, 1) == "1e+601");
  BOOST_TEST((Wide::from_log(-5000) > 0));
  BOOST_TEST((Wide::from_log(1e300) > Wide::from_log(1e299)));
}

BOOST_AUTO_TEST_CASE(special_values_behave_as_in_doubles) {
  const Wide infinity = INFINITY;
  BOOST_TEST((infinity > Wide::from_log(1e9)));
  BOOST_TEST((infinity - infinity).is_nan());
  BOOST_TEST((infinity + Wide::from_log(1e9) == infinity));
  BOOST_TEST((Wide::from_log(-INFINITY) == 0));
  BOOST_TEST(!(Wide(NAN) < 1));
  BOOST_TEST(to_string(-infinity) == "-inf");
}

BOOST_AUTO_TEST_SUITE_END()
