#pragma once

#include <vector>

#include "proof/judge/probe.hpp"

namespace hence::proof {

/// A claim put to the test under one reading, at as many points as it takes.
struct Trial {
  Reading reading;
  Probe probe;                     ///< The one that decided. Its outcome is the trial's.
  std::vector<Evidence> evidence;  ///< The points at which the sides agree.
  bool partly = false;             ///< They differ, but agree at half of the points or more.
  bool where_defined = false;      ///< They agree, but at some points a side had no finite value.

  Outcome outcome() const { return probe.outcome; }
  const Trace& trace() const { return probe.trace; }
  bool holds() const { return outcome() == Outcome::agrees && trace().guesses.empty(); }
  bool fails() const { return outcome() == Outcome::differs || outcome() == Outcome::diverges; }
};

/// `patience` is the number of points to try for one that lies in both sides' domains.
Trial try_reading(Sampler& sampler, const Claim& claim, const Reading& reading, int patience);

/// A probe's evidence with its point written out: "a = 3, b = 2".
Evidence evidence_of(const Probe& probe);

}  // namespace hence::proof
