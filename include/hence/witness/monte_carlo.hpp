#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>

#include "hence/core/estimate.hpp"
#include "hence/witness/integrand.hpp"

namespace hence {

class Rng;

struct MonteCarloOptions {
  /// Sampling stops once the error bar is within this share of the mean, or for a mean that cannot
  /// be told from zero, of the mean absolute value.
  double tolerance = 1e-3;

  /// The chance that the error bar misses the truth. At 1e-9 the bar is about six standard errors.
  double false_alarm = 1e-9;

  /// At this count the result has whatever error bar it has reached.
  std::int64_t max_draws = 100'000'000;

  /// The seed and the claim's name choose the random streams. Nothing else affects the result.
  std::uint64_t seed = 0;
  std::string claim;

  /// Whether the function may be called from several threads at once.
  bool parallel = true;
};

/// A batch of points in the open unit cube, with one span for each axis.
class CubePoints {
 public:
  CubePoints(std::span<const double> axes, std::size_t size) : axes_(axes), size_(size) {}

  std::size_t size() const { return size_; }
  std::span<const double> operator[](int axis) const { return axes_.subspan(axis * size_, size_); }

 private:
  std::span<const double> axes_;
  std::size_t size_;
};

// Each function below estimates a mean. It is undecided if a few draws carry the variance, as under
// a heavy tail, or if every draw is the same; and undefined if a draw is NaN. No batch is longer
// than `max_sample_batch`, so scratch space can be a fixed array.

inline constexpr std::size_t max_sample_batch = 1024;

/// The mean of the independent values that `draw` writes.
Estimate monte_carlo(const std::function<void(Rng&, std::span<double>)>& draw, const MonteCarloOptions& options = {});

/// The same for values given by logarithm and sign, such as importance weights.
Estimate monte_carlo_exp(const std::function<void(Rng&, const Values&)>& draw, const MonteCarloOptions& options = {});

/// The mean of f over the unit cube, from independently scrambled Sobol sequences. For a smooth f
/// the error falls like 1/n, against 1/√n above. `dimension` is from 1 to 3667.
Estimate sobol_mean(int dimension, const std::function<void(const CubePoints&, std::span<double>)>& f,
                    const MonteCarloOptions& options = {});

/// The same for values given by logarithm and sign.
Estimate sobol_mean_exp(int dimension, const std::function<void(const CubePoints&, const Values&)>& f,
                        const MonteCarloOptions& options = {});

}  // namespace hence
