#pragma once

#include <string_view>

#include "hence/evaluate/evaluate.hpp"

namespace hence::test {

/// In both modes, the two formulas agree within their error bars, and the bars are within `tolerance`.
void expect_same(std::string_view left, std::string_view right, const evaluate::Point& point = {},
                 double tolerance = 1e-9);

/// The same in the confirming mode alone.
void expect_confirmed(std::string_view left, std::string_view right, double tolerance = 1e-9);

/// In both modes.
void expect_status(std::string_view formula, Status status, const evaluate::Point& point = {});
/// In both modes, it diverges or is undecided.
void expect_no_value(std::string_view formula);
void expect_fault(std::string_view formula, evaluate::Fault fault, const evaluate::Point& point = {});

}  // namespace hence::test
