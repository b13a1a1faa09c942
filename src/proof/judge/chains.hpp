#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "proof/judge/examiner.hpp"

namespace hence::proof {

/// Judges the passages of a document in order. It decides what each relation sign is to be compared with, what is
/// merely given, and which line is to blame.
class Chains {
 public:
  Chains(const Context& context, Examiner& examiner) : context_(context), examiner_(examiner) {}

  std::vector<Finding> run() &&;

 private:
  /// A step that did not hold. If a later line agrees with the line before it, it was the slip.
  struct Lapse {
    Examination examination;
    Finding* finding = nullptr;
    const Passage* restated = nullptr;  ///< The passage with the same left side that the step continues, if any.
    int age = 0;                        ///< The steps since.
  };
  /// A result that is stated first, to be compared with the end of its proof.
  struct Theorem {
    Line line;
    const Passage* passage = nullptr;
    Finding* finding = nullptr;
    Tree start;           ///< The proof's first line.
    bool worked = false;  ///< Some step of the proof holds.
  };
  /// The passages that share a left side, which make one chain.
  struct Thread {
    Line last;
    const Passage* passage = nullptr;  ///< Of the last line.
    std::optional<Lapse> lapse;
    std::optional<Theorem> theorem;
  };
  /// An equation that the next may follow from.
  struct Row {
    std::shared_ptr<Scene> scene;
    Step step;
    Finding* finding = nullptr;
    bool derived = false;  ///< It follows from the row before.
    bool accused = false;  ///< It should, but does not.
  };

  // chains.cpp
  void judge(const Passage& passage);
  static void give(Finding& finding);
  Line line(const Passage& passage, std::size_t side) const;
  Finding& add_finding(const Passage& passage, std::size_t link);
  bool settle_untested(const Passage& passage, std::size_t link, Finding& finding) const;
  void judge_step(Thread& thread, const Line& earlier, const Line& later, const latex::Link& link, Finding& finding);
  bool recovers(Thread& thread, const Line& later, const latex::Link& link, Finding& finding);

  // openings.cpp
  void judge_opening(Thread& thread, const Passage& passage, Finding& finding);
  bool continues_thread(Thread& thread, const Passage& passage, Finding& finding);
  bool may_be_assumed(const Examination& examination, const Charge& charge);
  bool is_slip_in_restating(const Examination& examination, const Charge& charge, const Passage& earlier,
                            const Passage& later) const;
  void confirm_theorem(Thread& thread);
  void close(Thread& thread);

  // rows.cpp
  bool judge_as_row(const Passage& passage, Finding& finding);
  void remember_row(const Passage& passage, Finding& finding);

  const Context& context_;
  Examiner& examiner_;
  std::shared_ptr<Scene> scene_;
  std::deque<Finding> findings_;
  ByName<Thread> threads_;
  std::deque<Row> rows_;  // The last two.
  bool row_derived_ = false;
  bool row_accused_ = false;
};

}  // namespace hence::proof
