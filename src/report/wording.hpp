#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "hence/core/finding.hpp"

// The phrases that every kind of report shares.

namespace hence::report {

constexpr int all_digits = 17;

/// "notes.md:14:2", or "notes.ipynb:cell 3:14:2".
std::string place(const Location& location);
/// "line 14", or "cell 3, line 14".
std::string line_name(const Location& location);

/// A finding's verdict, or "silenced".
std::string_view verdict_word(const Finding& finding);
std::string_view to_string(Severity severity);
std::string_view to_string(Status status);

std::string left_name(const Finding& finding);
std::string right_name(const Finding& finding);

/// An estimate's value to the digits that its error allows, and at most `digits`; or a word for its status.
std::string short_value(const Estimate& estimate, int digits = all_digits);
/// An error bar to two digits, never rounded down.
std::string error_bar(Wide error);

/// "at a = 3, b = 2: line 13 is 1, line 14 is 4"
std::string comparison(const Finding& finding, const Evidence& evidence);

/// What follows a finding's message: the counterexample of a refutation, and the notes.
std::vector<std::string> grounds(const Finding& finding);
/// The message and its grounds, a line each.
std::string explanation(const Finding& finding);

}  // namespace hence::report
