#pragma once

#include <string>

#include "hence/core/finding.hpp"

namespace hence {

/// The outcome of comparing two estimates. The figures are relative to `scale`.
struct Comparison {
  Verdict verdict = Verdict::undecided;
  Wide scale;
  double difference = 0;
  double error = 0;    ///< Both error bars together.
  std::string reason;  ///< Why undecided, or which side diverges.
};

/// The one verdict rule, for claims in C++ and steps in LaTeX alike.
///
/// - holds: the difference is within `tolerance`, and so are the error bars;
/// - refuted: the difference is beyond tolerance plus error, or one side alone diverges;
/// - undecided: anything else.
///
/// Differences are relative to the larger value. Where both sides are zero to within their error
/// bars, they are relative to the larger `magnitude`. An infinite value counts as a divergence.
Comparison compare(const Estimate& left, const Estimate& right, double tolerance);

}  // namespace hence
