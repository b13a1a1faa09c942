#pragma once

#include <vector>

#include "hence/core/diagnostic.hpp"
#include "hence/core/finding.hpp"
#include "hence/document/document.hpp"

namespace hence::document {

/// Completes a document's findings, which are in reading order, with what only its text can tell.
///
/// A lost formula becomes an undecided step. A `hence: ignore` comment silences the last step before it on its line,
/// or else the next step: that step becomes given, and keeps the reason. The result has a warning for each comment
/// that silences nothing.
std::vector<Diagnostic> settle(const Document& document, std::vector<Finding>& findings);

}  // namespace hence::document
