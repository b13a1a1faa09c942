#pragma once

#include <cstdint>
#include <string>

#include "hence/core/finding.hpp"
#include "proof/judge/claim.hpp"
#include "proof/judge/sampler.hpp"

namespace hence::proof {

enum class Outcome : std::uint8_t {
  agrees,
  differs,
  diverges,   ///< One side alone does.
  undefined,  ///< The point lies outside a side's domain, or breaks a condition.
  unclear,    ///< The evaluator could not tell.
  unreadable,
};

/// A claim put to the test at one point.
struct Probe : Sample {
  Outcome outcome = Outcome::unreadable;
  std::size_t side = 0;  ///< The one that diverges or is undefined.
  Evidence evidence;     ///< For the entry that decided, if the sides are arrays. Its point is not filled in.
};

Probe probe(Sampler& sampler, const Claim& claim, const Reading& reading, const Draw& draw,
            evaluate::Mode mode = evaluate::Mode::fast);

/// Tests a sample's formulas for equality or order.
Probe compare_sides(Sampler& sampler, Sample sample, Relation relation, bool strict, evaluate::Mode mode);

}  // namespace hence::proof
