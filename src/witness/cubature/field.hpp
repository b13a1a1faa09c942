#pragma once

#include <optional>
#include <span>
#include <vector>

#include "witness/cubature/chart.hpp"

namespace hence::witness {

/// A map from z, in which the mass should lie near 0 with a width near 1, to the chart's axes on
/// their unbounded scales u: as they are, by logarithm or by logit. The steps are in this order.
struct Frame {
  /// Groups of axes whose radius grows exponentially, which makes a power tail exponential.
  std::vector<std::vector<int>> stretched;

  /// A width that depends on another axis, as a mean's does on a precision: z[axis] *= exp(rate · z[by]).
  struct Funnel {
    int axis = 0;
    int by = 0;
    double rate = 0;
  };
  std::vector<Funnel> funnels;

  /// u = centre + Σ z[k] · direction(k). The directions form a triangle, in some order of the axes.
  std::vector<double> centre, directions;

  explicit Frame(int dimension);

  std::span<double> direction(int k) { return std::span(directions).subspan(k * centre.size(), centre.size()); }

  bool share_radius(int j, int k) const;

  /// How fast u[k] grows with z[k].
  double width(int k) const { return directions[k * centre.size() + k]; }
};

/// An integrand over all of Rⁿ: a chart, seen through a frame.
class Field {
 public:
  explicit Field(Chart& chart);

  Chart& chart() const { return chart_; }
  Frame& frame() { return frame_; }
  int dimension() const { return chart_.dimension(); }

  /// Where a batch's places are to be written. Evaluation overwrites them.
  double* z(int axis) const { return z_[axis]; }

  /// The integrand times every Jacobian. Its logarithm is called a height.
  Values evaluate(std::size_t n);

  /// The same along one axis through `base`, at the given values of that axis.
  Values along(int axis, std::span<const double> base, std::span<const double> places);

  /// How far point i of the last batch is from ordinary scales: the greatest |ln| of a distance to an end.
  double remoteness(std::size_t i) const;

  /// The first NaN at an ordinary point. Elsewhere one may come from overflow, and counts only next to mass.
  const std::optional<Estimate>& undefined() const { return undefined_; }

  /// The relative error that rounding the points to doubles may cause.
  double jitter() const;

 private:
  void apply_frame(std::size_t n);

  Chart& chart_;
  Frame frame_;
  Rows z_, u_;
  std::vector<double*> group_;
  std::optional<Estimate> undefined_;
};

/// Beyond this remoteness an integrand's own arithmetic may overflow.
inline constexpr double ordinary_remoteness = 16;

/// A point near z = 0 that no symmetry singles out. `variant` gives others.
std::vector<double> generic_point(int dimension, int variant = 0);

}  // namespace hence::witness
