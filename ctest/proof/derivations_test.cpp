// The slips of the notes that our derivations replace, each put back in its line.
#include <algorithm>
#include <array>

#include "hence/document/files.hpp"
#include "hence/document/limits.hpp"
#include "proof/verdicts.hpp"

namespace hence::proof {
namespace {

struct Slip {
  std::string_view derivation;
  std::string_view before;  // What leads up to the place.
  std::string_view right;
  std::string_view wrong;
};

constexpr std::array<Slip, 12> slips{{
    {"gamma-normalization", R"(e^{-u} \, )", R"(\frac{1}{b})", "b"},
    {"wishart-posterior", R"(\Lambda (x_n - \mu) )", "+", "-"},
    {"wishart-posterior", R"(\mathrm{tr}(S \Lambda) )", "+", "-"},
    {"student-t-mixture", R"(\right)^{a - 1/2} )", "e^{-z}", "e^{z}"},
    {"student-t-mixture", R"(z^{a - 1/2} )", "e^{-z}", "e^{z}"},
    {"multivariate-t-mixture", R"(\right)^{\nu/2 + D/2 - 1} )", "e^{-z}", "e^{z}"},
    {"multivariate-t-mixture", R"(z^{\nu/2 + D/2 - 1} )", "e^{-z}", "e^{z}"},
    {"multivariate-t-mixture", R"(\eta^{\nu/2 )", "+ D/2 - 1", "- 1/2"},
    {"multivariate-t-mixture", R"(\frac{2z}{\nu + s} \right)^{\nu/2 )", "+ D/2 - 1", "- 1/2"},
    {"multivariate-t-mixture", R"(z^{\nu/2 )", "+ D/2 - 1", "- 1/2"},
    {"multivariate-t-mixture", R"(\frac{2}{\nu + s} \right)^{\nu/2 )", "+ D/2", "+ 1/2"},
    {"multivariate-t-mixture", R"(\Gamma\left( \frac{\nu}{2} )", R"(+ \frac{D}{2})", R"(+ \frac{1}{2})"},
}};

std::string text_of(std::string_view derivation) {
  return document::read_bytes("../derivations/" + std::string(derivation) + ".md", document::limits::text_bytes);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(derivations)

BOOST_AUTO_TEST_CASE(each_slip_is_named_on_its_line_alone) {
  for (const Slip& slip : slips) {
    BOOST_TEST_CONTEXT(slip.derivation << ": " << slip.before << slip.wrong) {
      std::string text = text_of(slip.derivation);
      const std::size_t at = text.find(std::string(slip.before).append(slip.right));
      BOOST_REQUIRE(at != std::string::npos);
      text.replace(at + slip.before.size(), slip.right.size(), slip.wrong);
      std::vector<std::ptrdiff_t> refuted;
      for (const Finding& finding : checked(text).findings) {
        if (finding.verdict == Verdict::refuted) refuted.push_back(finding.location.line);
      }
      const std::vector expected{1 + std::count(text.begin(), text.begin() + static_cast<std::ptrdiff_t>(at), '\n')};
      BOOST_TEST(refuted == expected, boost::test_tools::per_element());
    }
  }
}

BOOST_AUTO_TEST_CASE(a_tagged_equation_has_a_value) {
  const document::Document document = document::read_text(text_of("gauss-gamma-posterior"), document::Format::markdown);
  const auto mean = [&](const evaluate::Array& data) {
    return evaluate_tagged(document, "3", End::right, {{"\\beta", 2}, {"\\mu_0", 1}, {"x", data}})
        .result.front()
        .value.to_double();
  };
  BOOST_TEST(mean(evaluate::Array::column({3, 5})) == 2.5);
  BOOST_TEST(mean(7) == 3);
  BOOST_CHECK_THROW(evaluate_tagged(document, "3", End::right, {}), std::invalid_argument);
  BOOST_CHECK_THROW(evaluate_tagged(document, "99", End::right, {}), std::invalid_argument);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace hence::proof
