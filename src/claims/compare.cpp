#include "hence/claims/compare.hpp"

#include <algorithm>

namespace hence {
namespace {

bool is_infinite(const Estimate& side) {
  return side.status == Status::diverges || (side.has_value() && !side.value.is_finite() && !side.value.is_nan());
}

bool is_usable(const Estimate& side) {
  return is_infinite(side) || (side.has_value() && side.value.is_finite() && side.error.is_finite());
}

Comparison compare_infinite(const Estimate& left, const Estimate& right) {
  if (is_infinite(left) != is_infinite(right)) {
    const Estimate& side = is_infinite(left) ? left : right;
    return {.verdict = Verdict::refuted,
            .difference = 1,
            .reason = side.reason.empty() ? "one side is infinite" : side.reason};
  }
  if (left.value.is_nan() || right.value.is_nan()) return {.reason = "neither side has a value"};
  if (left.value == right.value) return {.verdict = Verdict::holds};
  return {.verdict = Verdict::refuted, .difference = 2, .reason = "the sides diverge in opposite directions"};
}

}  // namespace

Comparison compare(const Estimate& left, const Estimate& right, double tolerance) {
  for (const Estimate* side : {&left, &right}) {
    if (!is_usable(*side)) return {.reason = side->reason.empty() ? "a side is not a number" : side->reason};
  }
  if (is_infinite(left) || is_infinite(right)) return compare_infinite(left, right);

  const Wide error = left.error + right.error;
  Wide scale = std::max(abs(left.value), abs(right.value));
  // A sum that cancels to nothing has no size of its own, so the size of its terms stands in.
  if (scale <= error) scale = std::max({scale, left.magnitude, right.magnitude});
  if (scale == 0) {
    return error == 0 ? Comparison{.verdict = Verdict::holds}
                      : Comparison{.reason = "both sides are lost in their error bars"};
  }

  Comparison result{.scale = scale,
                    .difference = (abs(left.value - right.value) / scale).to_double(),
                    .error = (error / scale).to_double()};
  if (result.difference > tolerance + result.error) {
    result.verdict = Verdict::refuted;
  } else if (result.error > tolerance) {
    result.reason = "the error bar is wider than the tolerance";
  } else if (result.difference > tolerance) {
    result.reason = "the difference is beyond the tolerance, but not by more than the error bar";
  } else {
    result.verdict = Verdict::holds;
  }
  return result;
}

}  // namespace hence
