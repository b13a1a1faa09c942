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
  /// After `integrate`: the same with other maps and nodes, so that the two answers share only the integrand.
  Estimate integrate_again() const;
  /// After `integrate`: the same to some 30 digits of `magnitude`, if the integrand is analytic and has light tails.
  std::optional<Ball> integrate_with_balls(Wide magnitude) const;

  /// After `integrate`: a place where the integrand is far larger than the samples on either side showed, and not
  /// negligible beside `magnitude`. It looks at no more than `cells` intervals, and takes them off.
  std::optional<Real> find_hidden_peak(Wide magnitude, int& cells);

 private:
  void sample(const Points& points, const Values& values);
  void note_failure(Side& side, const Real& t, const Real& value);
  Estimate run_integrator();
  Real bulk() const;
  std::optional<Estimate> find_growth(Side& side, double outwards);
  Estimate allow_for_unknowns(Estimate estimate) const;

  const Body& body_;
  Real from_;
  Real to_;
  Real width_;
  Real unit_{1};  ///< Of the distances that the integrator sees.
  bool is_skewed_ = false;
  bool has_waves_;           ///< On an endless piece.
  std::vector<Side> sides_;  ///< One from each finite end.
  double log_peak_ = -HUGE_VAL;
  std::optional<Estimate> undefined_;
  std::optional<Estimate> failure_;
};

}  // namespace hence::evaluate
