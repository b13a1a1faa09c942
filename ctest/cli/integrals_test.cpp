// `hence eval` on statistical integrals whose values, in data/integrals.json, are closed forms worked out by mpmath.
#include <boost/test/unit_test.hpp>
#include <fstream>
#include <nlohmann/json.hpp>

#include "hence/balls/ball.hpp"
#include "program.hpp"

BOOST_AUTO_TEST_CASE(reference_integrals_are_right_and_within_their_error_bars) {
  // Many values are beyond a double's range.
  const auto number = [](const nlohmann::json& text) { return hence::balls::Ball::from_decimal(text, 128); };
  const nlohmann::json cases = nlohmann::json::parse(std::ifstream("data/integrals.json"));
  BOOST_TEST(cases.size() == 204);
  for (const nlohmann::json& known : cases) {
    const std::string printed = hence::cli::hence({"eval", "--format", "json", known["latex"]}).out;
    const nlohmann::json answer = nlohmann::json::parse(printed);
    BOOST_TEST_CONTEXT(known["id"] << ": " << printed) {
      BOOST_TEST(answer["status"] == (known["value"].is_null() ? "diverges" : "value"));
      if (known["value"].is_null() || answer["status"] != "value") continue;
      const hence::Wide miss = abs((number(answer["value"]) - number(known["value"])).midpoint());
      BOOST_CHECK(miss <= number(answer["error"]).midpoint());
      BOOST_CHECK(miss <= 1e-8 * abs(number(known["value"]).midpoint()));
    }
  }
}
