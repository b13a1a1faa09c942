#include <boost/test/unit_test.hpp>

#include "hence/formula/law.hpp"

using namespace hence::formula;

namespace {

const Expr x = symbol("x");
const Expr y = symbol("y");
const Expr k = symbol("k");

using Names = std::set<std::string>;

}  // namespace

BOOST_AUTO_TEST_CASE(trees_are_equal_by_structure) {
  BOOST_CHECK(2 * x + 1 == number("2") * symbol("x") + number(1.0));
  BOOST_CHECK((x + y).hash() == (x + y).hash());
  BOOST_CHECK(x + y != y + x);
  BOOST_CHECK(Expr(-3) == -Expr(3));
}

BOOST_AUTO_TEST_CASE(malformed_nodes_are_refused) {
  BOOST_CHECK_THROW(make(Op::add, x), std::invalid_argument);
  BOOST_CHECK_THROW(make(Op::sum, x + 1, x, 0, 1), std::invalid_argument);
  BOOST_CHECK_THROW(make(Op::density, x, y), std::invalid_argument);
  BOOST_CHECK_THROW(law(Law::gamma, {x}), std::invalid_argument);
  for (const char* text : {"", "1.2.3", "inf", "1e", "--1"}) BOOST_CHECK_THROW(number(text), std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(the_table_of_operations_follows_the_enumeration) {
  BOOST_TEST(info(Op::abs).name == "abs");
  BOOST_TEST(info(Op::max).name == "max");
  BOOST_TEST(info(Op::cases).name == "cases");
  BOOST_TEST(info(Op::derivative).name == "derivative");
  BOOST_CHECK(family_of(law(Law::wishart, {x, y})) == Law::wishart);
}

BOOST_AUTO_TEST_CASE(shapes_follow_from_declared_ones) {
  const Expr a = symbol("A", Shape{4, 3});
  const Expr v = symbol("v", Shape{3, 1});
  const Expr gram = make(Op::transpose, a) * a;
  BOOST_CHECK(((a * v).shape() == Shape{4, 1}));
  BOOST_CHECK(((gram + 2 * make(Op::identity)).shape() == Shape{3, 3}));
  BOOST_CHECK((make(Op::kronecker, a, gram).shape() == Shape{12, 9}));
  BOOST_CHECK((differentiate(a * v, v).shape() == Shape{4, 3}));
  BOOST_CHECK(((v - 0).shape() == Shape{3, 1}));
  BOOST_CHECK(!(a * x).shape());
  BOOST_CHECK_THROW(a * a, ShapeError);
  BOOST_CHECK_THROW(v + 1, ShapeError);
  BOOST_CHECK_THROW(make(Op::trace, a), ShapeError);
}

BOOST_AUTO_TEST_CASE(binders_hide_their_variable_in_the_body_alone) {
  BOOST_CHECK((free_symbols(make(Op::sum, k, entry("a", {k}) * x, 1, y)) == Names{"a", "x", "y"}));
  BOOST_CHECK(depends_on(make(Op::integral, x, x, 0, x), "x"));
  BOOST_CHECK(!depends_on(make(Op::integral, x, x, 0, 1), "x"));
  BOOST_CHECK(depends_on(differentiate(y, x), "x"));
}

BOOST_AUTO_TEST_CASE(substitution_captures_nothing) {
  BOOST_CHECK(substitute(x - y, {{"x", y}, {"y", x}}) == y - x);
  const Expr renamed = symbol("k'");
  BOOST_CHECK(substitute(make(Op::sum, k, k * x, 1, x), {{"x", k}}) == make(Op::sum, renamed, renamed * k, 1, k));
  BOOST_CHECK(substitute(make(Op::sum, k, k, 1, k), {{"k", 5}}) == make(Op::sum, k, k, 1, 5));
  BOOST_CHECK(substitute(entry("x", {k}), {{"x", 2 * y}, {"k", 1}}) == make(Op::element, 2 * y, 1));
  const Expr slope = differentiate(x * x, x);
  BOOST_CHECK(substitute(slope, {{"x", 3}}) == make(Op::let, x, slope, 3));
}

BOOST_AUTO_TEST_CASE(walks_visit_a_shared_subtree_once) {
  Expr e = x;
  for (int i = 0; i < 100; ++i) e = e * e;
  BOOST_CHECK(free_symbols(substitute(e, {{"x", y}})) == Names{"y"});
  BOOST_CHECK(!contains(e, Op::add));
  int visits = 0;
  rewrite(e, [&](const Expr& node) { return ++visits, node; });
  BOOST_TEST(visits == 101);
  // A declared shape makes another node of an equal formula.
  const Expr twin = substitute(e, {{"x", symbol("x", Shape{2, 2})}});
  BOOST_CHECK(twin.id() != e.id() && twin == e && twin * x != e * y);
}

BOOST_AUTO_TEST_CASE(printing_adds_the_brackets_that_are_needed) {
  BOOST_TEST(to_latex(x - (y - 1)) == R"(x - \left(y - 1\right))");
  BOOST_TEST(to_latex(pow(-x, y + 1) / 2) == R"(\frac{\left(-x\right)^{y + 1}}{2})");
  BOOST_TEST(to_latex(make(Op::sum, k, k, 1, y) * x) == R"(\left(\sum_{k = 1}^{y} k\right) \cdot x)");
  BOOST_TEST(to_latex(make(Op::density, x, law(Law::gamma, {1, y}))) == R"(\mathrm{Gam}\left(x; 1, y\right))");
}
