#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "hence/core/wide.hpp"

namespace hence {

enum class Status {
  value,      ///< The truth lies within `error` of `value`.
  diverges,   ///< No finite value exists. `value` is ±infinity if the direction is known, else NaN.
  undefined,  ///< The point is outside the quantity's domain, as in ln(-1).
  undecided,  ///< The method could not tell.
};

/// What a witness or an evaluation found, and how far to trust it.
struct Estimate {
  Status status = Status::value;
  Wide value;
  Wide error;      ///< Absolute, rounding included.
  Wide magnitude;  ///< ∫|f| or its like, the yardstick for a value near zero. Zero if unknown.
  Wide rounding;   ///< The part of `error` that more work cannot remove. Zero if unknown.
  std::int64_t evaluations = 0;
  std::string reason;  ///< Why the status is not `value`.

  bool has_value() const { return status == Status::value; }

  static Estimate exact(Wide value) { return {.value = value}; }
  static Estimate diverging(std::string reason, Wide towards = NAN) {
    return {.status = Status::diverges, .value = towards, .reason = std::move(reason)};
  }
  static Estimate undefined(std::string reason) {
    return {.status = Status::undefined, .value = NAN, .reason = std::move(reason)};
  }
  static Estimate undecided(std::string reason) {
    return {.status = Status::undecided, .value = NAN, .reason = std::move(reason)};
  }
};

}  // namespace hence
