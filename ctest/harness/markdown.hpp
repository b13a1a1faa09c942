#pragma once

#include <string>
#include <string_view>

#include "harness/record.hpp"

namespace hence::check {

/// NAME.report.md.
std::string markdown_report(const Record& record);

/// Where a report looks for a picture, from its own folder. They are numbered from 1.
std::string picture_path(const Record& record, int number);

/// A report without what moves with the seed or the CPU: its claims and verdicts alone.
std::string claims_and_verdicts(std::string_view report);

}  // namespace hence::check
