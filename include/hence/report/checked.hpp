#pragma once

#include <string>
#include <vector>

#include "hence/core/diagnostic.hpp"
#include "hence/core/finding.hpp"
#include "hence/document/document.hpp"

namespace hence::report {

/// A document with what was found in it. Every kind of report is made from these.
struct Checked {
  document::Document document;
  std::vector<Finding> findings;
  /// All that is to be shown, the document's own included.
  std::vector<Diagnostic> diagnostics;
};

/// How many steps have each verdict.
struct Tally {
  int holds = 0;
  int refuted = 0;
  int undecided = 0;
  int given = 0;
  int silenced = 0;
  int errors = 0;  ///< Diagnostics that make input unusable.

  int steps() const { return holds + refuted + undecided + given + silenced; }
  Tally& operator+=(const Tally& other);
};

/// Counts the findings of one kind, and the errors.
Tally tally(const Checked& checked, Finding::Kind kind = Finding::Kind::step);

/// "9 steps: 7 hold, 1 refuted, 1 given"
std::string to_string(const Tally& tally, const std::string& noun = "step");

}  // namespace hence::report
