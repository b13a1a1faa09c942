#pragma once

#include <vector>

#include "proof/judge/trial.hpp"

namespace hence::proof {

/// What has been settled for a whole document.
struct Conventions {
  Names taken;
  Names refused;
};

/// The readings under which a claim was tried.
struct Search {
  std::vector<Trial> trials;  ///< In the order tried. If one holds, it is the last.
  bool thorough = true;       ///< No likely reading was left out for want of work.
  bool exhaustive = true;     ///< None at all was.

  bool holds() const { return trials.back().holds(); }
  /// A trial in which the sides agree on a guess, or null.
  const Trial* guessed() const;
  /// Whether the later side's shapes do not fit under any reading.
  bool misshapen() const;
  /// The failing trials, those that leave least unexplained first.
  std::vector<const Trial*> failures() const;
};

/// A search that is limited to this many readings also gets less work.
inline constexpr std::size_t few_readings = 16;

/// Tries the plain reading, and then others, likeliest first, until one holds or `limit` have been tried.
Search search_readings(Sampler& sampler, const Claim& claim, const Conventions& conventions, std::size_t limit);

}  // namespace hence::proof
