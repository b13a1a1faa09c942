#pragma once

#include <memory>
#include <optional>

#include "proof/judge/repair.hpp"
#include "proof/judge/search.hpp"

namespace hence::proof {

/// An expression of a chain, and where it stands.
struct Line {
  Tree tree;
  Location location;
  bool confirmed = false;  ///< It has been found equal to the line before it.
};

/// One comparison of two lines, under all the readings that were tried.
struct Examination {
  std::shared_ptr<Scene> scene;
  Line earlier;
  Line later;
  Claim claim;
  Search search;
  /// Why the step is not said to hold, though it does under some reading.
  std::string suspicion;

  bool holds() const { return search.holds(); }
  /// Whether some reading shows it to be wrong.
  bool fails() const { return !search.failures().empty() || search.misshapen(); }
};

/// The grounds for accusing a step.
struct Charge {
  const Trial* trial = nullptr;  ///< Null if there are none.
  std::optional<Repair> repair;
  std::string objection;  ///< Why the failure alone would not be enough.

  explicit operator bool() const { return trial != nullptr; }
};

/// Compares lines, and turns comparisons into verdicts. It knows nothing of where in a chain they stand.
class Examiner {
 public:
  enum class Effort : std::uint8_t { glance, full };

  explicit Examiner(Conventions conventions) : conventions_(std::move(conventions)) {}

  Examination examine(const std::shared_ptr<Scene>& scene, const Line& earlier, const Line& later,
                      const latex::Link& link, Effort effort = Effort::full);

  /// A step is charged if it fails under every reading, and either its symbols are known to be free or one small change
  /// would mend it.
  Charge charge(const Examination& examination);
  /// A lesser standard, for a line whose neighbours agree with each other: it brings in nothing unknown.
  Charge charge_between_agreeing_lines(const Examination& examination);

  void record_success(const Examination& examination, Finding& finding);
  /// Refuted if the charge stands and balls confirm it, and otherwise undecided.
  void record_failure(const Examination& examination, const Charge& charge, Finding& finding);

  Sampler& sampler() { return sampler_; }
  const Conventions& conventions() const { return conventions_; }
  /// The conventions that one step needed in order to hold, and another did without.
  Names conventions_in_dispute() const;

 private:
  void doubt_rescue(Examination& examination);

  Sampler sampler_;
  Conventions conventions_;
  Names needed_;
  Names declined_;
};

/// "line 13", or "cell 2, line 13" as seen from another cell.
std::string name_of(const Location& place, const Location& from);

}  // namespace hence::proof
