#pragma once

#include <array>

#include "evaluate/tape/tape.hpp"

namespace hence::evaluate {

/// Works out a binder at the present values of the variables around it.
Estimate solve(Tape& tape, Ref binder);

/// A binder's body, as a function of its variables.
struct Body {
  Body(Tape& tape, Ref binder);

  /// At the values that the variables have been given.
  Real run() const;
  Real at(const Real& x) const;
  /// The same in balls of the given precision, for a body of one variable without binders.
  Ball at(const Ball& x) const;
  /// Likewise every node that varies, by slot.
  std::vector<Ball> nodes_at(const Ball& x) const;
  /// The constant end of the binder that is at this place, if there is one.
  std::optional<Ref> end_at(const Real& place) const;
  /// An end in all its digits, or any other place as it stands.
  Ball precise_place(const Real& place, int bits) const;

  /// Whether any of these operations depends on the variables.
  bool uses(std::initializer_list<Code> codes) const;
  bool has_steps() const { return uses({Code::floor, Code::is_positive, Code::is_zero, Code::is_whole}); }
  bool has_special_functions() const;
  bool is_discrete() const { return tape[variables.first].is_whole; }
  bool varies(Ref ref) const { return tape.depends(ref, variables); }
  /// For tables with a row for each node that varies.
  std::size_t slot(Ref ref) const { return ref - variables.first; }
  std::size_t slots() const { return varies(root) ? slot(root) + 1 : 1; }

  Tape& tape;
  Ref root;
  std::array<Ref, 2> ends;
  Variables variables;
  std::span<const Ref> schedule;
  bool has_binders = false;
  bool is_outermost;
};

Estimate integrate_body(const Body& body, const Real& from, const Real& to);
Estimate integrate_body(const Body& body, const Domain& domain);
Estimate sum_series(const Body& body, const Real& from, const Real& to);
Estimate find_limit(const Body& body, Ref target, double side);

/// The sum of two parts of an integral or a series.
Estimate operator+(const Estimate& a, const Estimate& b);

}  // namespace hence::evaluate
