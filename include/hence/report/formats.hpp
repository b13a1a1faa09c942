#pragma once

#include <span>
#include <string>
#include <vector>

#include "hence/core/estimate.hpp"
#include "hence/report/checked.hpp"

// Reports for programs to read. With `strict`, an undecided step is a failure.

namespace hence::report {

std::string to_json(std::span<const Checked> documents);

/// A suite for each document, and a case for each step that is not given.
std::string to_junit(std::span<const Checked> documents, bool strict);

/// SARIF 2.1.0.
std::string to_sarif(std::span<const Checked> documents, bool strict);

/// Workflow commands, which GitHub Actions shows as annotations on a pull request.
std::string to_github(const Checked& checked, bool strict);

/// One line for a formula's value. A matrix has its entries row by row.
std::string value_to_json(const std::vector<Estimate>& entries, int columns);
/// One line for a formula that could not be read.
std::string error_to_json(const Diagnostic& error);

}  // namespace hence::report
