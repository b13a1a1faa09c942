#pragma once

#include "hence/core/estimate.hpp"
#include "hence/witness/monte_carlo.hpp"
#include "witness/sampling/kernels.hpp"

namespace hence::witness {

/// How a run's values were brought near 1 and near 0 before they were tallied.
struct Units {
  Wide unit = 1;
  double shift = 0;
};

/// A mean's standard error, and the degrees of freedom that it was estimated with.
struct Spread {
  double standard_error = 0;
  double freedom = 0;
};

/// The spread of the mean of independent values.
Spread independent_spread(const Tally& tally);

/// Decides, round by round, whether a run may stop, and what it then says.
class StoppingRule {
 public:
  StoppingRule(const MonteCarloOptions& options, Units units);

  /// By what factor the error bar has yet to shrink. At 1 or less, `result` is final.
  double shortfall(const Tally& tally, Spread spread);

  const Estimate& result() const { return result_; }

 private:
  double give_up_or_go_on(const Tally& tally, const char* reason);

  const MonteCarloOptions& options_;
  Units units_;
  double normal_quantile_ = 0;
  int doubtful_rounds_ = 0;
  Estimate result_;
};

}  // namespace hence::witness
