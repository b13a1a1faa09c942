#pragma once

#include <boost/test/unit_test.hpp>
#include <cmath>
#include <iomanip>
#include <limits>

namespace hence::test {

inline constexpr double inf = std::numeric_limits<double>::infinity();
inline constexpr double nan = std::numeric_limits<double>::quiet_NaN();

/// For BOOST_TEST: within `tolerance` times the larger of |expected| and `floor`, or the same infinity, or both NaN.
inline boost::test_tools::assertion_result close(double actual, double expected, double tolerance = 1e-13,
                                                 double floor = 0) {
  boost::test_tools::assertion_result result =
      std::isfinite(expected) ? std::abs(actual - expected) <= tolerance * std::fmax(std::abs(expected), floor)
                              : actual == expected || (std::isnan(actual) && std::isnan(expected));
  if (!result) {
    result.message().stream() << std::setprecision(17) << actual << " should be " << expected;
  }
  return result;
}

}  // namespace hence::test
