#pragma once

#include "evaluate/calculus/solve.hpp"

namespace hence::evaluate {

/// The terms of a series, counted from 0.
struct Terms {
  Real index(double n) const { return normalized({first + direction * n}); }
  Real operator()(double n) const { return body.at(index(n)); }
  /// Whether a few terms may say nothing about their neighbours.
  bool are_rough() const { return body.uses({Code::floor, Code::is_whole, Code::sin, Code::cos}); }

  const Body& body;
  double first;
  double direction;
};

/// What the terms that have not been summed are like.
struct Outlook {
  bool falls = true;
  bool may_cancel = true;        ///< They tend to zero, and so does n times the sum of terms n and n + 1.
  double log_bound = -HUGE_VAL;  ///< On the sum of their sizes, if they fall.
  double rises_until = 0;        ///< If they do not fall: the last probe that a higher one follows.
  std::optional<Estimate> verdict;
};

/// Probes terms ever further out from the nth. Reals do not underflow, so the slope towards a distant peak shows.
Outlook look_ahead(const Terms& terms, double n);

}  // namespace hence::evaluate
