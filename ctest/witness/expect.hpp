#pragma once

#include <boost/test/unit_test.hpp>
#include <string>

#include "hence/core/estimate.hpp"

namespace hence::test {

/// Whether the error bar covers the truth and is within `tolerance` of it, or of ∫|f| if it is zero.
inline boost::test_tools::assertion_result is_right(const Estimate& e, Wide truth, double tolerance = 1e-10) {
  const Wide size = truth == 0 ? e.magnitude : abs(truth);
  boost::test_tools::assertion_result result =
      e.has_value() && abs(e.value - truth) <= e.error + 4e-16 * size && e.error <= tolerance * size;
  result.message() << "got " << to_string(e.value) << " +- " << to_string(e.error, 2) << " " << e.reason << " for "
                   << to_string(truth);
  return result;
}

/// Whether the estimate has this status, and a reason that contains `words`.
inline boost::test_tools::assertion_result ends_as(const Estimate& e, Status status, const std::string& words = "") {
  boost::test_tools::assertion_result result = e.status == status && e.reason.find(words) != std::string::npos;
  result.message() << "got " << to_string(e.value) << " +- " << to_string(e.error, 2) << " " << e.reason;
  return result;
}

}  // namespace hence::test
