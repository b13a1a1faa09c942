#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "hence/claims/witness.hpp"
#include "hence/core/finding.hpp"

namespace hence {

/// One point of a sweep.
struct SweepPoint {
  std::string label;     ///< "a = 3, b = 2"
  bool extreme = false;  ///< Only at an extreme point may variance widen a tolerance, or a witness abstain.
};

/// One witness's word at one point.
struct Trial {
  /// What set the tolerance.
  enum class Bound { method, rounding, variance, inapplicable };

  Evidence evidence;  ///< The closed form is on the left.
  Bound bound = Bound::method;
  bool extreme = false;
  double difference = 0;  ///< Relative.
  double catches = 0;     ///< The smallest relative error in the closed form that is sure to be refuted.
  std::string reason;     ///< Why it is undecided or inapplicable, or what diverges.

  bool counts() const { return bound != Bound::inapplicable; }
};

/// A closed form, held against witnesses over a sweep:
///
///     Claim claim{{.statement = "E[x] = a/b"}};
///     for (...) claim.at(point, g.mean()).against(quadrature(...)).against(monte_carlo(...));
///
/// Wherever a witness agrees, it must also refute the closed form perturbed by `tolerances_caught`
/// tolerances in either direction. If it cannot, the trial is undecided.
class Claim {
 public:
  struct Parameters {
    std::string statement;
    std::uint64_t seed = 0;
    Finding::Kind kind = Finding::Kind::claim;
  };

  explicit Claim(Parameters parameters) : parameters_(std::move(parameters)) {}

  /// Moves to the next point, where the closed form has this value.
  Claim& at(SweepPoint point, Estimate closed_form);
  Claim& at(SweepPoint point, double closed_form) { return at(std::move(point), rounded(closed_form)); }

  Claim& against(const Witnesses& witnesses);

  const std::vector<Trial>& trials() const { return trials_; }
  /// The names of the methods, in order of first use.
  std::vector<std::string> methods() const;
  /// The number of sampled estimates so far.
  int samples() const { return samples_; }

  /// The trials that a claim failed to pass, or that failed to refute a control.
  /// A point where every witness is inapplicable is among them.
  std::vector<const Trial*> failures() const;

  /// A failure if the method has one, or else its trial that came nearest to the tolerance.
  const Trial& worst(std::string_view method) const;

  /// Refuted if any trial refutes a claim, or if all refute a control. It holds if all trials hold.
  Verdict verdict() const;

  /// The verdict, with each method's worst trial as evidence.
  Finding finding() const;

 private:
  Verdict wanted() const;

  Parameters parameters_;
  SweepPoint point_;
  Estimate closed_form_;
  std::vector<std::size_t> first_trials_;  ///< Of each point.
  std::vector<Trial> trials_;
  int samples_ = 0;
};

}  // namespace hence
