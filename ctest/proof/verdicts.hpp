#pragma once

#include <boost/test/unit_test.hpp>
#include <initializer_list>
#include <string>
#include <string_view>

#include "hence/proof/check.hpp"

namespace hence::proof {

inline Checked checked(std::string_view markdown) {
  return check(document::read_text(markdown, document::Format::markdown));
}

/// "given holds refuted"
inline std::string verdicts(std::string_view markdown) {
  std::string text;
  for (const Finding& finding : checked(markdown).findings)
    text.append(text.empty() ? "" : " ").append(to_string(finding.verdict));
  return text;
}

inline Finding last_step(std::string_view markdown) {
  const Checked result = checked(markdown);
  BOOST_REQUIRE(!result.findings.empty());
  return result.findings.back();
}

/// A document whose last step has an `@`: it must hold with `right` there, and be refuted with `wrong`.
struct Pair {
  std::string_view text;
  std::string_view right;
  std::string_view wrong;
};

inline void tell_apart(std::initializer_list<Pair> pairs) {
  for (const Pair& pair : pairs) {
    for (const bool right : {true, false}) {
      std::string text(pair.text);
      text.replace(text.find('@'), 1, right ? pair.right : pair.wrong);
      const Finding step = last_step(text);
      BOOST_TEST(to_string(step.verdict) == (right ? "holds" : "refuted"),
                 text << "\n  " << to_string(step.verdict) << ": " << step.message);
    }
  }
}

}  // namespace hence::proof
