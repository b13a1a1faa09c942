#include <array>
#include <boost/test/unit_test.hpp>
#include <random>

#include "hence/proof/check.hpp"

namespace hence::proof {
namespace {

using formula::Expr;
using formula::Op;

Expr random_formula(std::mt19937& bits, int depth) {
  constexpr std::array names{"a", "x", "y_1", "\\mu", "\\sigma"};
  constexpr std::array of_one{Op::negate, Op::sqrt, Op::abs,   Op::exp,   Op::log,       Op::sin,    Op::atan,
                              Op::tanh,   Op::erf,  Op::floor, Op::gamma, Op::factorial, Op::digamma};
  constexpr std::array of_two{Op::add,   Op::subtract, Op::multiply, Op::divide,
                              Op::power, Op::binomial, Op::beta,     Op::max};
  constexpr std::array binders{Op::integral, Op::sum, Op::product};
  const auto pick = [&](const auto& options) { return options[bits() % options.size()]; };
  if (depth == 0) return bits() % 3 == 0 ? Expr(static_cast<int>(bits() % 12)) : formula::symbol(pick(names));
  const Expr first = random_formula(bits, depth - 1);
  const Expr second = random_formula(bits, static_cast<int>(bits() % static_cast<unsigned>(depth)));
  const auto kind = bits() % 10;
  if (kind < 3) return make(pick(of_one), first);
  if (kind < 9) return make(pick(of_two), first, second);
  return make(pick(binders), formula::symbol("k"), first * formula::symbol("k"), 1, second);
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_lone_formula_takes_its_sizes_from_what_is_written) {
  const auto value = [](std::string_view latex) {
    return evaluate::evaluate(parse_formula(latex).formula.value()).front().value.to_double();
  };
  BOOST_TEST(value(R"(\int_{\mathbb{R}^2} e^{-x^\top x} dx / \pi)") == 1, boost::test_tools::tolerance(1e-8));
  BOOST_TEST(value("I_{0.5}(2, 3)") == 11.0 / 16, boost::test_tools::tolerance(1e-12));
  BOOST_TEST(!parse_formula(R"(\int_{\mathbb{R}^n} e^{-x^\top x} dx)").formula);
}

BOOST_AUTO_TEST_CASE(printing_a_tree_and_parsing_it_gives_the_same_tree) {
  std::mt19937 bits(1);
  for (int trial = 0; trial < 2000; ++trial) {
    const Expr formula = random_formula(bits, 1 + trial % 4);
    const std::string printed = to_latex(formula);
    const Parsed parsed = parse_formula(printed);
    BOOST_TEST((parsed.formula == formula),
               printed << "  reads as  " << (parsed.formula ? to_latex(*parsed.formula) : parsed.error));
  }
}

}  // namespace hence::proof
