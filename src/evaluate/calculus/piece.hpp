#pragma once

#include <optional>
#include <vector>

#include "evaluate/calculus/bounds.hpp"
#include "evaluate/calculus/ray.hpp"

namespace hence::evaluate {

/// What the integrator was told at a distance t along a ray.
struct Sample {
  double log_t = 0;
  Real value;  ///< Unless its sign is known, the integrator was told 0.
};

/// A ray and its samples, in order of distance.
struct Side {
  Ray ray;
  std::vector<Sample> samples;
};

/// The integral between two neighbouring landmarks, at least one of them finite.
class Piece {
 public:
  Piece(const Body& body, const Real& from, const Real& to);

  Estimate integrate();

  /// After `integrate`: a place where the integrand is far larger than the samples on either side showed, and not
  /// negligible beside `magnitude`. It looks at no more than `cells` intervals, and takes them off.
  std::optional<Real> find_hidden_peak(Wide magnitude, int& cells);

  /// After `integrate`: a place inside, near the bulk of the mass.
  Real middle() const;

 private:
  void sample(const Points& points, const Values& values);
  std::optional<Estimate> find_growth(Side& side, double outwards);
  Estimate allow_for_unknowns(Estimate estimate) const;

  const Body& body_;
  Real width_;
  bool has_waves_;           ///< On an endless piece.
  std::vector<Side> sides_;  ///< One from each finite end.
  double log_peak_ = -HUGE_VAL;
  std::optional<Estimate> undefined_;
  std::optional<Estimate> failure_;
};

}  // namespace hence::evaluate
