#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <unordered_map>
#include <vector>

#include "evaluate/numbers/precise.hpp"
#include "evaluate/numbers/range.hpp"
#include "hence/evaluate/evaluate.hpp"
#include "hence/witness/cubature.hpp"

namespace hence::evaluate {

/// Ends an evaluation that can have no answer. `evaluate` catches it.
struct Refusal : std::runtime_error {
  Refusal(Fault fault, const std::string& reason) : std::runtime_error(reason), fault(fault) {}
  Fault fault;
};

/// The position of a node on a tape.
using Ref = std::int32_t;

/// Every tape starts with these.
inline constexpr Ref zero = 0;
inline constexpr Ref one = 1;
inline constexpr Ref two = 2;

struct Node {
  Code code = Code::input;
  bool is_whole = false;  ///< Whatever values the variables take.
  bool is_steep = false;  ///< It varies like an exponential or a high power, so it may be a narrow peak.
  /// A bit for each enclosing binder whose variable the node depends on, outermost lowest. Zero for a constant.
  std::uint32_t levels = 0;
  Ref a = 0;
  Ref b = 0;
  Ref c = 0;
  std::int32_t extra = 0;  ///< Which binder or decimal.
};

/// The variables of one binder: consecutive nodes.
struct Variables {
  Ref first = 0;
  int count = 0;
  std::uint32_t level = 0;  ///< One bit.
};

struct Binder {
  Variables variables;
  std::optional<Domain> domain;  ///< Of a multiple integral.
  std::vector<Ref> schedule;     ///< The nodes to run again when the variables change, in order.
  int nesting = 1;
  Estimate outcome;  ///< Of the last time it was worked out.
};

/// A formula at one point, written out as operations on single numbers, each after its operands.
///
/// Every node gets its value as it is added, so whoever builds the tape can choose pivots and branches. A node that
/// depends on a binder's variable has a value only for a sample point, until the binder runs.
class Tape {
 public:
  explicit Tape(const Options& options);

  Ref input(const Real& value);
  Ref exact(double value);
  Ref decimal(const std::string& text, double nearest);
  Ref constant(Code code);
  Ref push(Code code, Ref a, Ref b = zero, Ref c = zero);

  Ref negate(Ref a) { return push(Code::negate, a); }
  Ref add(Ref a, Ref b) { return push(Code::add, a, b); }
  Ref subtract(Ref a, Ref b) { return push(Code::subtract, a, b); }
  Ref multiply(Ref a, Ref b) { return push(Code::multiply, a, b); }
  Ref divide(Ref a, Ref b) { return push(Code::divide, a, b); }
  Ref square(Ref a) { return multiply(a, a); }
  Ref less(Ref a, Ref b);
  Ref equal(Ref a, Ref b);
  Ref both(Ref a, Ref b) { return push(Code::select, a, b, zero); }

  /// Opens the scope of new variables. `close` ends the innermost scope; `bind` may follow any number of times.
  Variables open(int count, const Range& range = {}, bool whole = false);
  void close() { --depth_; }
  Ref bind(Code code, Binder binder, Ref body, Ref from = zero, Ref to = zero);

  /// Changes each root to a copy in which the variables have the given values.
  void substitute(std::span<Ref> roots, const Variables& variables, std::span<const Ref> values);
  /// The same for any nodes that depend on a variable of the given levels.
  void replace(std::span<Ref> roots, std::uint32_t levels, std::unordered_map<Ref, Ref> replacements);

  /// Bounds on a node over the whole ranges of the variables.
  Range range(Ref root);

  /// The constants that were found exactly on the edge of a step, or were taken to be whole numbers. The chain rule
  /// does not hold through them.
  std::vector<Ref>& edges() { return edges_; }

  /// The nodes that the roots depend on, in order. The walk does not enter a node that `wanted` rejects.
  template <class Predicate>
  std::vector<Ref> reachable(std::span<const Ref> roots, Predicate wanted);
  std::vector<Ref> schedule(Ref root, const Variables& variables);

  /// Works out scheduled nodes again, from the present values of their operands.
  void run(std::span<const Ref> schedule);
  Real compute(Ref ref);

  /// A constant's value by ball arithmetic. Binders keep the values that they have.
  const Ball& precise(Ref root, int bits = working_bits);
  /// Works a constant out again with balls if doubles leave its sign in doubt.
  const Real& sharpen(Ref ref);
  /// Any node's present value, as precisely as it can be had.
  Ball ball(Ref ref, int bits) { return is_constant(ref) ? precise(ref, bits) : to_ball(values_[ref], bits); }

  const Node& operator[](Ref ref) const { return nodes_[ref]; }
  Real& value(Ref ref) { return values_[ref]; }
  Binder& binder(Ref ref) { return binders_[nodes_[ref].extra]; }
  bool is_constant(Ref ref) const { return nodes_[ref].levels == 0; }
  bool is_infinite(Ref ref) const { return is_constant(ref) && values_[ref].is_infinite(); }
  bool depends(Ref ref, const Variables& variables) const { return (nodes_[ref].levels & variables.level) != 0; }
  Ref size() const { return static_cast<Ref>(nodes_.size()); }

  /// Why a node has no finite value: the first operation beneath it that has none.
  Estimate explain(Ref ref);

  Mode mode() const { return options_.mode; }
  std::int64_t work() const { return work_; }
  std::int64_t work_left() const { return options_.max_work - work_; }
  void spend(std::int64_t work) {
    if ((work_ += work) > options_.max_work) refuse_work();
  }

  static constexpr int working_bits = 192;

 private:
  Ref append(const Node& node, const Real& value);
  std::optional<Ref> shortcut(Code code, Ref a, Ref b, Ref c);
  std::optional<Ref> settled_step(Code code, Ref a);
  Ball leaf_ball(Ref ref, int bits) const;
  bool is_steep(const Node& node) const;
  [[noreturn]] void refuse_work() const;

  Options options_;
  std::vector<Node> nodes_;
  std::vector<Real> values_;
  /// The nodes that vary, by operation and operands, so that a binder works each out once.
  std::unordered_map<std::uint64_t, Ref> varying_;
  std::unordered_map<Ref, Range> ranges_;
  std::vector<Ref> edges_;
  std::deque<Binder> binders_;
  std::vector<std::string> decimals_;
  std::vector<std::optional<Ball>> balls_;
  std::vector<std::uint32_t> visits_;
  std::uint32_t visit_ = 0;
  int depth_ = 0;
  std::int64_t work_ = 0;
};

/// Whether a node is its operand b under a condition, and otherwise zero or without a value.
inline bool is_guard(Tape& tape, const Node& node) {
  return node.code == Code::select && tape.is_constant(node.c) && (node.c == zero || !tape.value(node.c).is_finite());
}

/// The work of one operation on balls, against one on Reals.
constexpr std::int64_t ball_cost(Code code, int bits) {
  const std::int64_t words = 1 + bits / 256;
  return cost(code) == 1 ? 4 * words : (is_special(code) ? 5 : 15) * cost(code) * words * words;
}

/// The same for an operation on ranges.
constexpr std::int64_t range_cost(Code code) { return 6 + 3 * cost(code); }

/// Bounds on a node, given a function that has those of its operands.
template <class Known>
Range range_of(const Node& node, Known known) {
  const bool is_square = (node.code == Code::multiply || node.code == Code::weigh) && node.a == node.b;
  if (is_square) return apply(Code::power, known(node.a), Range{{2}, {2}}, Range{});
  return apply(node.code, known(node.a), known(node.b), known(node.c));
}

template <class Predicate>
std::vector<Ref> Tape::reachable(std::span<const Ref> roots, Predicate wanted) {
  visits_.resize(nodes_.size());
  ++visit_;
  std::vector<Ref> found;
  const auto reach = [&](Ref ref) {
    if (visits_[ref] == visit_ || !wanted(ref)) return;
    visits_[ref] = visit_;
    found.push_back(ref);
  };
  for (const Ref root : roots) reach(root);
  // The list is its own queue, so it grows while it is read.
  for (std::size_t next = 0; next < found.size();) {
    const Node& node = nodes_[found[next++]];
    if (is_leaf(node.code)) continue;
    for (const Ref operand : {node.a, node.b, node.c}) reach(operand);
  }
  spend(static_cast<std::int64_t>(found.size()));
  std::sort(found.begin(), found.end());
  return found;
}

}  // namespace hence::evaluate
