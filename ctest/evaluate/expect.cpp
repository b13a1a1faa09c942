#include "expect.hpp"

#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "notation.hpp"

namespace hence::test {
namespace {

using evaluate::Mode;
using evaluate::Result;

std::string text(const Estimate& e) {
  return fmt::format("{} ± {} {}", to_string(e.value), to_string(e.error, 2), e.reason);
}

Result run(std::string_view formula, const evaluate::Point& point, Mode mode) {
  return evaluate::evaluate(formula_from(formula), point, {.mode = mode});
}

void expect_same_in(Mode mode, std::string_view left, std::string_view right, const evaluate::Point& point,
                    double tolerance) {
  const Result a = run(left, point, mode);
  const Result b = run(right, point, mode);
  BOOST_CHECK_MESSAGE(a.shape == b.shape, left << " and " << right << " differ in shape");
  for (std::size_t i = 0; i < std::min(a.entries.size(), b.entries.size()); ++i) {
    const Estimate& x = a.entries[i];
    const Estimate& y = b.entries[i];
    const Wide error = x.error + y.error;
    const Wide scale = abs(y.value) > y.error ? abs(y.value) : std::max(x.magnitude, y.magnitude);
    const bool agree = x.value == y.value || abs(x.value - y.value) <= error;
    BOOST_CHECK_MESSAGE(x.has_value() && y.has_value() && agree && error <= tolerance * scale,
                        left << " is " << text(x) << ", but " << right << " is " << text(y)
                             << (mode == Mode::fast ? " (fast)" : " (confirming)"));
  }
}

}  // namespace

void expect_same(std::string_view left, std::string_view right, const evaluate::Point& point, double tolerance) {
  for (const Mode mode : {Mode::fast, Mode::confirm}) expect_same_in(mode, left, right, point, tolerance);
}

void expect_confirmed(std::string_view left, std::string_view right, double tolerance) {
  expect_same_in(Mode::confirm, left, right, {}, tolerance);
}

void expect_no_value(std::string_view formula) {
  for (const Mode mode : {Mode::fast, Mode::confirm}) {
    const Estimate found = run(formula, {}, mode).front();
    BOOST_CHECK_MESSAGE(found.status == Status::diverges || found.status == Status::undecided,
                        formula << " is " << text(found));
  }
}

void expect_status(std::string_view formula, Status status, const evaluate::Point& point) {
  for (const Mode mode : {Mode::fast, Mode::confirm}) {
    const Estimate found = run(formula, point, mode).front();
    BOOST_CHECK_MESSAGE(found.status == status && !found.reason.empty(), formula << " is " << text(found));
  }
}

void expect_fault(std::string_view formula, evaluate::Fault fault, const evaluate::Point& point) {
  const Result result = run(formula, point, Mode::fast);
  BOOST_CHECK_MESSAGE(result.fault == fault && result.front().status == Status::undecided,
                      formula << " is " << text(result.front()));
}

}  // namespace hence::test
