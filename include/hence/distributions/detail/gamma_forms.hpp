#pragma once

#include <cmath>
#include <span>

#include "hence/math/random.hpp"

/// Most families here are built from Gamma variables. These are the parts that they share; they
/// take parameters that are already validated.
namespace hence::detail {

/// The constants of ln[x^k Gam(x | a, b)]. The extra power k is for densities that have one, so
/// that two infinities never meet at x = 0.
struct GammaDensity {
  GammaDensity(double a, double b, double k = 0);

  /// The ordinary case is inline, since a call to the vector kernel costs more than the formula.
  double operator()(double x) const {
    const double power = shape + extra_power - 1;
    if (!centred && x > 0 && x < HUGE_VAL) {
      return constant + power * std::log(x) - rate * x;
    }
    // This form loses about √a units in the last place.
    const double r = x * rate * inverse_shape;
    return centred && shape <= 1000 && r > 1e-300 && r < 1e300 ? constant + (power * std::log(r) - shape * (r - 1))
                                                               : by_kernel(x);
  }
  [[nodiscard]] double by_kernel(double x) const;

  double shape;
  double rate;
  double extra_power;
  double inverse_shape;
  double log_mean;
  /// At large shapes the terms of the textbook formula cancel, so it is written in x / mean.
  bool centred;
  double constant;
};

/// Marsaglia and Tsang's method: d(1 + cz)³ for a normal z, accepted or rejected. A shape a < 1
/// is drawn as a + 1 and multiplied by U^(1/a).
struct GammaSampler {
  GammaSampler(double a, double b);

  /// An accepted (1 + cz)³.
  double draw_cube(Rng& rng) const;
  double draw(Rng& rng) const;
  double draw_log(Rng& rng) const;
  void draw(Rng& rng, std::span<double> out) const;
  void draw_log(Rng& rng, std::span<double> out) const;

  /// Whether a draw at rate 1 can round to 0.
  [[nodiscard]] bool may_underflow() const { return inverse_shape > 16; }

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
};

}  // namespace hence::detail
