#pragma once

#include <string>
#include <string_view>

#include "hence/report/checked.hpp"

namespace hence::report {

inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

inline Checked checked_text(std::string_view text, const std::string& path = "a.md") {
  return {.document = document::read_text(text, document::format_of(path).value(), path)};
}

/// A chain with one step of each verdict.
inline Checked sample(const std::string& path = "a.md") {
  Checked checked =
      checked_text("\\begin{align}\nS &= 2b \\\\\n&= b + b \\\\\n&= 4b \\\\\n&= f(b)\n\\end{align}", path);
  checked.findings = {
      {.verdict = Verdict::given, .location = {path, 0, 2, 4}},
      {.verdict = Verdict::holds, .location = {path, 0, 3, 2}},
      {.verdict = Verdict::refuted,
       .location = {path, 0, 4, 2},
       .message = "this line is 2 times the one before",
       .left_name = "line 3",
       .right_name = "line 4",
       .notes = {"a note"},
       .reading = {"b is real"},
       .evidence =
           {{.point = "b = 1", .left = Estimate::exact(2), .right = Estimate::exact(4), .verdict = Verdict::refuted}}},
      {.verdict = Verdict::undecided, .location = {path, 0, 5, 2}, .message = "f is unknown"}};
  return checked;
}

}  // namespace hence::report
