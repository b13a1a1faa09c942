#include <array>
#include <boost/test/unit_test.hpp>
#include <string>
#include <utility>

#include "hence/latex/statement.hpp"

namespace hence::latex {
namespace {

Side parsed(const std::string& formula) {
  Vocabulary vocabulary;
  learn(vocabulary, formula);
  return parse_expression(formula, vocabulary);
}

std::string key(const std::string& formula) {
  const Side side = parsed(formula);
  return side.tree ? side.tree->key : side.error;
}

// Each statement as its sides and signs, with " ; " between statements.
std::string outline(const std::string& formula) {
  std::string text;
  for (const Statement& statement : parse_statements(formula, {})) {
    if (!text.empty()) text += " ; ";
    for (std::size_t i = 0; i < statement.sides.size(); ++i) {
      if (i > 0) text += " " + statement.links[i - 1].sign + " ";
      text += statement.sides[i].tree ? statement.sides[i].tree->key : "?";
    }
  }
  return text;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(parsing)

BOOST_AUTO_TEST_CASE(two_spellings_have_one_key) {
  for (const auto& [first, second] : {
           std::pair{R"({a \over b})", R"(\dfrac ab)"},
           {R"(c^\frac{n}{2})", R"(c^{n/2})"},
           {R"({m \choose j})", R"(\binom{m}{j})"},
           {R"(\left[ a + b \right] c)", R"((a+b) \cdot c)"},
           {R"(u^\mathrm{T} v)", R"(u^\top v)"},
           {R"(\mathrm{exp}[-t] z)", R"(\exp(-t) \, z)"},
           {R"(\lvert x \rvert)", R"(|x|)"},
           {R"(s^2_1)", R"(s_1^2)"},
           {R"(\underbrace{a + b}_{\text{both}})", R"(a + b)"},
           {R"(\int_0^1 x \mathop{}\!\mathrm{d}x)", R"(\int\limits_0^1 x \, dx)"},
           {R"(\int \frac{dx}{x})", R"(\int \frac{1}{x} dx)"},
           {R"(\left. x^2 \right|_0^1)", R"([x^2]_0^1)"},
           {R"(\frac{\partial x^2}{\partial x})", R"(\frac{d}{dx} x^2)"},
       }) {
    BOOST_TEST(parsed(first).error == "");
    BOOST_TEST(key(first) == key(second));
  }
}

BOOST_AUTO_TEST_CASE(doubtful_notation_keeps_its_other_reading) {
  for (const auto& [written, likeliest, other] : {
           std::array{R"(a/2b)", R"(\frac{a}{2 b})", R"(\frac{a}{2} b)"},
           {R"(\ln x y)", R"(\ln(x y))", R"(\ln(x) y)"},
           {R"(\ln(x)^2)", R"((\ln x)^2)", R"(\ln(x^2))"},
       }) {
    const Tree tree = parsed(written).tree;
    BOOST_REQUIRE(tree->is(Kind::ambiguous));
    BOOST_TEST(tree->args[0]->key == key(likeliest));
    BOOST_TEST(tree->args[1]->key == key(other));
  }
}

BOOST_AUTO_TEST_CASE(a_letter_that_is_a_number_multiplies) {
  BOOST_TEST(parsed("q(1-q)").tree->is(Kind::product));
  BOOST_TEST(parsed("f(1-q)").tree->is(Kind::apply));
  BOOST_TEST(parsed("q(a, b)").tree->is(Kind::apply));
}

BOOST_AUTO_TEST_CASE(the_parser_says_where_it_stopped) {
  BOOST_TEST(key(R"(a + \frobnicate b)") == R"(`\frobnicate` is not understood here)");
  BOOST_TEST(parsed(R"(a + \frobnicate b)").error_offset == 4U);
  BOOST_TEST(key("(a + b") == "`(` is never closed");
  BOOST_TEST(key(R"(\sum_{k=1}^K)") == R"(`\sum` lacks its summand)");
  BOOST_TEST(key(R"(\int_0^1 x)") == "the integral has no differential");
}

BOOST_AUTO_TEST_CASE(past_a_limit_the_parser_names_it) {
  BOOST_TEST(key(std::string(200, '(') + "x" + std::string(200, ')')) ==
             "the expression nests deeper than the limit of 100");
  std::string terms = "x";
  while (terms.size() <= max_tokens) terms += "+x";
  BOOST_TEST(key(terms) == "the expression is longer than the limit of 10000 tokens");
}

BOOST_AUTO_TEST_CASE(rows_make_chains) {
  BOOST_TEST(outline(R"(a &= b \\ &= c)") == "a = b = c");
  BOOST_TEST(outline(R"(a &= b \\ &\quad + c \\ d &= e)") == "a = b + c ; d = e");
  BOOST_TEST(outline(R"(a &= \left( b \right. \\ & \left. + c \right) d)") == "a = (b + c) d");
  BOOST_TEST(outline(R"(a = b, \quad b > 0)") == "a = b ; b > 0");
  BOOST_TEST(outline(R"(a &= b & (\because c = d) \\ &= e)") == "a = b = e ; c = d");
  BOOST_TEST(outline(R"(a &= b \\ \intertext{and so} &= c)") == "a = b = c");
  BOOST_TEST(outline(R"(H_0: & a = 0 \\ H_1: & a > 0)") == "a = 0 ; a > 0");
  BOOST_TEST(outline(R"(\begin{IEEEeqnarray}{rCl} a &=& b \end{IEEEeqnarray})") == "a = b");
  BOOST_TEST(outline(R"(a = \frobnicate = c)") == "a = ? = c");
}

BOOST_AUTO_TEST_CASE(a_sign_keeps_what_it_cites) {
  const Statement statement = parse_statements(R"(\label{here} a \overset{\eqref{there}}{=} b)", {}).at(0);
  BOOST_TEST(statement.labels.at(0) == "here");
  BOOST_TEST(statement.links.at(0).cites.at(0) == "there");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace hence::latex
