#pragma once

#include <span>

#include "hence/math/random.hpp"

/// Most families here are built from Gamma variables. These are the parts that they share; they
/// take parameters that are already validated.
namespace hence::detail {

/// The constants of a Gamma log density.
struct GammaDensity {
  /// Above this shape the terms of the textbook formula cancel, and it is centred on the mean.
  static constexpr double largest_plain_shape = 64;

  GammaDensity(double a, double b);

  double shape;
  double rate;
  double log_mean;
  /// ln[b^a / Γ(a)] in the plain form, and ln[a^a e^-a / Γ(a)] in the centred one.
  double constant;
};

/// Marsaglia and Tsang's method: d(1 + cz)³ for a normal z, accepted or rejected. A shape a < 1
/// is drawn as a + 1 and multiplied by U^(1/a).
struct GammaSampler {
  GammaSampler(double a, double b);

  double draw(Rng& rng) const;
  double draw_log(Rng& rng) const;
  void draw(Rng& rng, std::span<double> out) const;
  void draw_log(Rng& rng, std::span<double> out) const;

  double d;
  double c;
  double inverse_shape;  ///< 1/a for a < 1, and otherwise 0.
  double scale;          ///< d/b
  double log_scale;
};

/// Draws of η^(-1/2) for η ~ Gam(ν/2, ν/2), which stretch a Gaussian into a t. 1 at ν = inf.
class StudentStretch {
 public:
  explicit StudentStretch(double dof);

  double draw(Rng& rng) const;
  void draw(Rng& rng, std::span<double> out) const;

 private:
  GammaSampler precision_;
  bool may_underflow_;
};

}  // namespace hence::detail
