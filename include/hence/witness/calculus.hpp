#pragma once

#include <functional>
#include <span>
#include <vector>

#include "hence/core/estimate.hpp"
#include "hence/witness/quadrature.hpp"

namespace hence {

/// The limit of f(h) as h falls to 0, extrapolated from h = start, start/2, start/4, …
/// f should approach it like a sum of powers of h, which need not be whole. For a limit as ν → ∞,
/// put ν = 1/h. Undecided if the extrapolations do not settle.
Estimate limit_at_zero(const std::function<double(double)>& f, double start = 0.125);

struct DerivativeOptions {
  int order = 1;  ///< 1 or 2.

  /// The widest step: f is evaluated within this distance of x. 0 stands for |x|/8, or 1/8 at x = 0.
  double step = 0;
};

/// A derivative of f at x, from extrapolated differences. Undecided at a kink.
Estimate derivative(const std::function<double(double)>& f, double x, const DerivativeOptions& options = {});

/// Where a function is largest, and its value there.
struct Maximum {
  std::vector<Estimate> location;  ///< One for each variable.
  Estimate value;
};

/// The maximum of a function with one peak, anywhere in the interval and of any width. Give a
/// density's logarithm. If f rises all the way to an end, `location` is that end, and `value`
/// diverges if f does.
Maximum maximize(const std::function<double(double)>& f, Interval interval);

/// A smooth local maximum over Rⁿ, for small n, by Newton's method from `start`. Undecided unless
/// the curvature there is negative in every direction.
Maximum maximize(const std::function<double(std::span<const double>)>& f, std::span<const double> start);

}  // namespace hence
