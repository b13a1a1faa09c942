#pragma once

#include <optional>
#include <span>

namespace hence::witness {

/// A number and a bound on its error.
struct Term {
  double value = 0;
  double error = 0;
  double rounding = 0;  ///< In a limit, the part of `error` that the terms' own errors account for.
};

/// The limit of f(h), f(h/2), f(h/4), … if f is a power series in h^`power`.
std::optional<Term> richardson(std::span<const Term> terms, int power);

/// The limit of f(h), f(h/2), f(h/4), … if f approaches it like a sum of any powers of h.
/// Nothing if the steps between the terms do not shrink.
std::optional<Term> extrapolate_sequence(std::span<const Term> terms);

}  // namespace hence::witness
