#pragma once

#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "evaluate/calculus/solve.hpp"

namespace hence::evaluate {

/// A body at a distance t from an anchor, on one side of it.
///
/// The sum anchor + t would round t away, and with it a pole such as (1 - x)^-0.999, most of whose mass is within
/// 10⁻³⁰⁰ of 1. So each node can also be carried as its value at the anchor and its change from there.
class Ray {
 public:
  Ray(const Body& body, const Real& anchor, double direction) : body_(body), anchor_(anchor), direction_(direction) {}

  Real place(const Real& t) const { return anchor_.midpoint() + Real{direction_} * t; }
  /// Whether the anchor is only as near to where it should be as doubles could find.
  bool is_uncertain() const { return anchor_.rad > 0 && !body_.end_at(anchor_); }

  /// By the cheapest way that keeps t.
  Real at(const Real& t);
  /// Improves on a value from `at`, with more work, if its error is large.
  Real refine(const Real& t, const Real& value);
  /// For a body without binders.
  Ball by_balls(const Real& t, int bits) const;

 private:
  struct Split {
    Real base;
    Real change;
  };

  /// value · (distance / t)^exponent.
  struct PowerLaw {
    Real t;
    Real value;
    Real exponent;
  };

  std::optional<PowerLaw> find_power_law(double outwards) const;
  Real continue_power_law(double log_t);
  Real carry_changes(const Real& t);
  void find_bases();
  Split split_of(Ref ref) const;

  const Body& body_;
  Real anchor_;
  double direction_;
  std::vector<Split> splits_;
  /// Near the anchor and far from it: whether one was sought, and what was found.
  std::array<std::pair<bool, std::optional<PowerLaw>>, 2> power_laws_{};
};

}  // namespace hence::evaluate
