#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "hence/evaluate/evaluate.hpp"
#include "proof/resolve/resolver.hpp"

namespace hence::proof {

/// The sides of a step as formulas, under one reading and at one point.
struct Sample {
  enum class State : std::uint8_t { resolved, inadmissible, unreadable };

  Draw draw = Draw::nth(0);
  State state = State::resolved;
  std::string reason;      ///< Why it is unreadable.
  bool misshapen = false;  ///< That is because the later side's shapes do not fit, though the earlier side's do.
  Trace trace;
  std::array<Expr, 2> formulas;
};

/// Resolves and evaluates steps, and counts the work that this takes.
class Sampler {
 public:
  Sample sample(const Step& step, const Reading& reading, const Draw& draw);

  /// Neighbouring steps share a side, and readings share most of theirs, so results are remembered.
  evaluate::Result value(const Expr& formula, const evaluate::Point& point, evaluate::Mode mode = evaluate::Mode::fast);

  /// Gives the next evaluations the evaluator's full allowance of work, or the little that a speculative reading
  /// deserves.
  void allow_for(const Trace& trace) {
    patient_ = trace.doubts.empty() && trace.guesses.empty() && !trace.far_fetched && work_ < patient_until_;
  }
  /// Starts on a step. One step has the full allowance only so often.
  void start_step();

  /// In the evaluator's units.
  std::int64_t work() const { return work_; }

 private:
  struct Known {
    std::vector<double> arguments;
    evaluate::Result result;
  };

  std::unordered_multimap<Expr, Known> known_;
  std::int64_t nodes_ = 0;  // Resolved since `known_` was cleared.
  bool patient_ = true;
  std::int64_t patient_until_ = 0;
  std::int64_t work_ = 0;
};

}  // namespace hence::proof
