#pragma once

#include <vector>

#include "evaluate/calculus/solve.hpp"
#include "evaluate/numbers/range.hpp"

namespace hence::evaluate {

/// Bounds a body, or a part of it, over intervals of its variable.
class Bounds {
 public:
  Bounds(const Body& body, Ref root);

  Range over(const Real& from, const Real& to);
  Real at(const Real& x);

 private:
  Range known(Ref ref) const;

  const Body& body_;
  Ref root_;
  std::vector<Ref> schedule_;
  std::vector<Range> ranges_;
};

/// The places strictly between `from` and `to`, in order, where the body's formula shows that it may have a pole, a
/// kink, a jump or a narrow peak.
std::vector<Real> find_landmarks(const Body& body, const Real& from, const Real& to);

/// Adds to `places` the summits of terms, each of which the other terms of its sum may hide from afar.
void find_summits(const Body& body, const Real& from, const Real& to, std::vector<Real>& places);

/// Numbers the doubles in order, so that halving an interval of these halves the exponent's range first.
std::int64_t ordinal(double x);
Real from_ordinal(std::int64_t n);

/// Adds a place to an ordered list, unless rounding cannot tell it from one that is there.
void insert_place(std::vector<Real>& places, const Real& place);

}  // namespace hence::evaluate
