#include <algorithm>

#include "distributions/cases/reference_cases.hpp"
#include "math/close.hpp"
#include "math/targets.hpp"

namespace hence::test {

// Ordinary and extreme parameters of ten families, from mpmath at 100 digits.
BOOST_AUTO_TEST_CASE(log_densities_match_reference_values) {
  const std::vector<ReferenceCase> cases = read_reference_cases("data/reference_values.json");
  BOOST_REQUIRE_EQUAL(cases.size(), 400);
  on_every_target([&] {
    for (const ReferenceCase& c : cases) {
      // Only a matrix may cost digits, and no more than its conditioning explains.
      const bool matrix = c.distribution.starts_with("multivariate") || c.distribution == "wishart";
      const double size = std::max(1.0, std::abs(c.value));
      const double tolerance = std::max(2e-13, matrix ? 8 * c.conditioning * 0x1p-52 / size : 0);
      std::vector<double> values(9);
      c.batch(values);
      BOOST_TEST_CONTEXT(c.distribution << ", case " << &c - cases.data()) {
        for (const double value : {values.front(), values.back(), c.single()}) {
          BOOST_TEST(close(value, c.value, tolerance, 1));
        }
      }
    }
  });
}

}  // namespace hence::test
