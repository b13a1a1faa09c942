// The integral of a random function's derivative is known: it is the change in the function.
#include <fmt/format.h>

#include <array>
#include <boost/test/unit_test.hpp>
#include <random>

#include "hence/evaluate/evaluate.hpp"
#include "notation.hpp"

using namespace hence;

namespace {

// Sums and products of steps, whose derivatives are peaks anywhere from 10⁻³ to 10⁴, as narrow as 10⁻⁵.
class RandomSteps {
 public:
  std::string next() {
    std::string f = step();
    for (auto more = bits_() % 3; more > 0; --more) {
      const char* join = pick(std::array{"+", "-", "*"});
      const std::string weight = number(-4, 2);
      f = fmt::format("({}) {} {} * {}", f, join, weight, step());
    }
    return f;
  }

  std::string number(double lowest, double highest) {
    const double u = static_cast<double>(bits_() >> 11) * 0x1p-53;
    const double power = lowest + (highest - lowest) * u;
    return fmt::format("{:.1f}e{}", std::pow(10, power - std::floor(power)), static_cast<int>(std::floor(power)));
  }

 private:
  template <std::size_t N>
  const char* pick(const std::array<const char*, N>& choices) {
    return choices[bits_() % N];
  }

  std::string step() {
    const char* scale = pick(std::array{"x - {}", "log(x / {})", "sqrt(x) - {}", "x^3 - {}", "x - {} / x"});
    const std::string centred = fmt::format(fmt::runtime(scale), number(-3, 4));
    const std::string z = fmt::format("(({}) / {})", centred, number(-5, 1));
    const char* form = pick(std::array{"erf({})", "atan({})", "tanh({})", "1 / (1 + exp(-{}))", "exp(-abs({}))"});
    return fmt::format(fmt::runtime(form), z);
  }

  std::mt19937_64 bits_{11};
};

Estimate confirmed(const std::string& text) {
  return evaluate::evaluate(test::formula_from(text), {}, {.mode = evaluate::Mode::confirm}).front();
}

}  // namespace

BOOST_AUTO_TEST_CASE(random_integrals_are_right_or_undecided) {
  constexpr int trials = 200;
  RandomSteps steps;
  int decided = 0;
  for (int trial = 0; trial < trials; ++trial) {
    const std::string f = steps.next();
    const std::string ends = trial % 2 == 0 ? "1e-4, infinity" : "1e-30, " + steps.number(0, 5);
    const Estimate truth = confirmed(fmt::format("bracket(x, {}, {})", f, ends));
    const Estimate found = confirmed(fmt::format("integral(x, derivative(x, {}), {})", f, ends));
    if (!truth.has_value() || found.status == Status::undecided) continue;
    ++decided;
    BOOST_CHECK_MESSAGE(
        found.has_value() && abs(found.value - truth.value) <= found.error + truth.error,
        f << " over " << ends << " gives " << to_string(found.value) << ", not " << to_string(truth.value));
  }
  BOOST_TEST_MESSAGE(decided << " of " << trials << " are decided");
  BOOST_TEST(decided >= 0.9 * trials);
}
