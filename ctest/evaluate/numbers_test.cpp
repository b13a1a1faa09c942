// Properties of the three kinds of number, for every operation.
#include <fmt/format.h>

#include <boost/test/unit_test.hpp>
#include <random>

#include "evaluate/numbers/precise.hpp"
#include "evaluate/numbers/range.hpp"

using namespace hence;
using namespace hence::evaluate;

namespace {

int operand_count(Code code) {
  if (code == Code::select || code == Code::regularized_beta) return 3;
  const bool is_special = code >= Code::polygamma && code <= Code::bessel_k && code != Code::zeta;
  return is_special || (code >= Code::add && code <= Code::power) ? 2 : 1;
}

std::vector<Code> operations() {
  std::vector<Code> codes;
  for (int code = static_cast<int>(Code::copy); code <= static_cast<int>(Code::select); ++code) {
    codes.push_back(static_cast<Code>(code));
  }
  return codes;
}

std::string text(const Real& x) { return fmt::format("({} ± {})·2^{} blur {}", x.mid, x.rad, x.scale, x.blur); }

std::string text(Code code, const std::array<Real, 3>& x) {
  return fmt::format("operation {} on {}, {}, {}", static_cast<int>(code), text(x[0]), text(x[1]), text(x[2]));
}

class Draws {
 public:
  double uniform() { return static_cast<double>(bits_() >> 11) * 0x1p-53; }

  // Special functions get moderate operands, as Arb is slow for the others.
  Real operand(Code code) {
    const double sign = uniform() < 0.3 ? -1 : 1;
    const double kind = uniform();
    if (kind < 0.2) return {sign * std::floor(12 * uniform())};
    if (kind < 0.45) return {sign * uniform()};
    const double reach = kind < 0.8 || cost(code) > 100 ? 6 : kind < 0.93 ? 60 : 1200;
    return Real::from(Wide(sign * (1 + uniform()), std::round(reach * (2 * uniform() - 1))));
  }

  std::array<Real, 3> operands(Code code) {
    std::array<Real, 3> x{};
    for (int i = 0; i < operand_count(code); ++i) x[i] = operand(code);
    if (code == Code::polygamma) x[0] = {std::floor(4 * uniform())};
    return x;
  }

 private:
  std::mt19937_64 bits_{5};
};

Ball in_balls(Code code, const std::array<Real, 3>& x) {
  return apply(code, to_ball(x[0], 400), to_ball(x[1], 400), to_ball(x[2], 400));
}

bool agree(const Real& fast, const Ball& precise) {
  if (fast.is_undefined() || fast.is_infinite()) {
    return fast.is_undefined() ? precise.is_nan() : precise.midpoint() == Wide(fast.mid);
  }
  if (fast.blur == 0) return precise.is_finite() && precise.overlaps(to_ball(fast, 400));
  return precise.midpoint().sign() * fast.mid >= 0 &&
         (fast.may_be_zero() || std::abs(precise.midpoint().log_abs() - fast.log_abs()) <= fast.blur + 1);
}

// No number that Arb holds can say whether these are right.
bool is_beyond_balls(const Real& x) { return std::abs(x.scale) > 1e100; }

}  // namespace

BOOST_AUTO_TEST_SUITE(numbers)

BOOST_AUTO_TEST_CASE(doubles_agree_with_balls_at_zero_infinity_and_nan) {
  const std::vector<double> edges = {0, 1, -1, 0.5, 2, -2.5, HUGE_VAL, -HUGE_VAL, NAN};
  for (const Code code : operations()) {
    const int count = operand_count(code);
    for (int i = 0; i < std::pow(edges.size(), count); ++i) {
      std::array<Real, 3> x{};
      for (std::size_t k = 0, rest = i; k < static_cast<std::size_t>(count); ++k, rest /= edges.size()) {
        x[k] = {edges[rest % edges.size()]};
      }
      const Real fast = apply(code, x[0], x[1], x[2]);
      BOOST_CHECK_MESSAGE(!fast.is_lost() && agree(fast, in_balls(code, x)), text(code, x) << " gives " << text(fast));
    }
  }
}

// Balls take their rules for infinity from Reals, so the C library is the independent witness of those.
BOOST_AUTO_TEST_CASE(infinities_follow_the_c_library) {
  const std::pair<Code, double (*)(double)> functions[] = {
      {Code::sqrt, std::sqrt}, {Code::abs, std::fabs},     {Code::exp, std::exp},     {Code::log, std::log},
      {Code::sin, std::sin},   {Code::cos, std::cos},      {Code::asin, std::asin},   {Code::acos, std::acos},
      {Code::atan, std::atan}, {Code::sinh, std::sinh},    {Code::cosh, std::cosh},   {Code::tanh, std::tanh},
      {Code::erf, std::erf},   {Code::asinh, std::asinh},  {Code::acosh, std::acosh}, {Code::atanh, std::atanh},
      {Code::erfc, std::erfc}, {Code::gamma, std::tgamma}, {Code::floor, std::floor}};
  const auto same = [](const Real& x, double y) { return x.mid == y || (x.is_undefined() && std::isnan(y)); };
  for (const double x : {HUGE_VAL, -HUGE_VAL, std::nan("")}) {
    for (const auto& [code, f] : functions)
      BOOST_CHECK_MESSAGE(same(apply(code, Real{x}), f(x)), text(code, {Real{x}}));
    for (const double y : {0.0, -2.0, HUGE_VAL}) {
      BOOST_CHECK(same(Real{x} + Real{y}, x + y) && same(Real{x} * Real{y}, x * y) && same(Real{y} / Real{x}, y / x));
    }
  }
  BOOST_CHECK(pow(Real{1}, Real{HUGE_VAL}).is_undefined() && pow(Real{HUGE_VAL}, Real{}).is_undefined());
  BOOST_CHECK(pow(Real{0.5}, Real{HUGE_VAL}).is_zero() && pow(Real{HUGE_VAL}, Real{-0.5}).is_zero());
}

BOOST_AUTO_TEST_CASE(error_bounds_cover_every_value_of_the_operands) {
  Draws draws;
  for (const Code code : operations()) {
    const int trials = cost(code) > 100 ? 150 : 1500;
    int lost = 0;
    for (int trial = 0; trial < trials; ++trial) {
      std::array<Real, 3> x = draws.operands(code);
      std::array<Real, 3> inside = x;
      for (int i = 0; i < operand_count(code) && code < Code::floor && trial % 2 == 1; ++i) {
        if (x[i].whole()) continue;
        x[i].rad = std::abs(x[i].mid) * std::pow(10, -6 - 8 * draws.uniform());
        inside[i].mid += x[i].rad * (draws.uniform() < 0.5 ? -0.97 : 0.97);
      }
      const Real fast = apply(code, x[0], x[1], x[2]);
      lost += fast.is_lost() ? 1 : 0;
      if (fast.is_lost() || is_beyond_balls(fast)) continue;
      const Ball truth = in_balls(code, inside);
      if (fast.is_finite() && !truth.is_finite() && std::max(x[0].log_abs(), x[1].log_abs()) > 200) continue;
      BOOST_CHECK_MESSAGE(agree(fast, truth), text(code, x)
                                                  << " gives " << text(fast) << ", not " << text(to_real(truth)));
    }
    BOOST_CHECK_MESSAGE(lost < trials / 8, "operation " << static_cast<int>(code) << " is lost " << lost << " times");
  }
}

BOOST_AUTO_TEST_CASE(ranges_contain_the_values_within) {
  Draws draws;
  for (const Code code : operations()) {
    for (int trial = 0; trial < (cost(code) > 100 ? 60 : 1000); ++trial) {
      const std::array<Real, 3> x = draws.operands(code);
      std::array<Range, 3> ranges{};
      for (int i = 0; i < 3; ++i) {
        const auto reach = [&] { return abs(draws.operand(code)); };
        ranges[i] = draws.uniform() < 0.5 ? Range{x[i], x[i]} : Range::between(x[i] - reach(), x[i] + reach());
      }
      const Real value = apply(code, x[0], x[1], x[2]);
      if (!value.is_finite() || value.relative_error() > 1e-12) continue;
      const Range range = apply(code, ranges[0], ranges[1], ranges[2]);
      const Real slack = abs(value) * Real{1e-9};
      BOOST_CHECK_MESSAGE(!(value + slack < range.low) && !(range.high < value - slack),
                          text(code, x) << " is outside " << text(range.low) << " to " << text(range.high));
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()
