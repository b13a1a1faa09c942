#pragma once

// All that a file in checks/ includes. docs/derivations.md shows how to write one.

#include <fmt/core.h>

#include <boost/test/unit_test.hpp>
#include <numbers>
#include <numeric>
#include <string>

#include "harness/law.hpp"
#include "harness/limits.hpp"
#include "harness/pictures.hpp"
#include "harness/printed.hpp"
#include "harness/sweep.hpp"
#include "hence/distributions/multinomial.hpp"
#include "hence/witness/calculus.hpp"

namespace hence::check {

/// The fixture of a check's test cases. When a case ends, each of its claims must hold and each
/// control must be refuted. All go into the derivation's report.
class Derivation {
 public:
  Derivation();

  /// `equation` is the \tag in the document that this supports, and `statement` is LaTeX.
  static Claim& claim(std::string title, int equation, std::string statement);
  /// A slip, which every witness must refute at every point.
  static Claim& control(std::string title, int equation, std::string statement);
  /// Shown with the latest claim.
  static void picture(Plot plot);

  void teardown() const;

 private:
  std::size_t first_section_;
};

}  // namespace hence::check
