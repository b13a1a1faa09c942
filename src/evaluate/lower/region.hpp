#pragma once

#include "evaluate/lower/tensor.hpp"

// Integrals within integrals cost the product of their points. So an integrand's form is first used to take them
// apart, to do without the inner one, or to hand them to one rule of several dimensions.

namespace hence::evaluate {

/// What an integral is over: the binder's domain if it has one, or else an interval.
struct Region {
  Binder binder;
  Ref from = zero;
  Ref to = zero;
};

/// The integral of each entry. The scope of the region's variables must have been closed.
Tensor integrate_over(Tape& tape, const Region& region, Tensor body);

/// outer × inner, where only `inner` depends on a binder's variables, and it depends on no others.
struct SeparatedTerm {
  Ref outer;
  Ref inner;
};

/// A body as a short sum of such terms, if its form allows.
std::optional<std::vector<SeparatedTerm>> separate(Tape& tape, Ref body, const Variables& variables);

/// An integral of several variables.
struct Flat {
  Region region;
  Ref body;
};

/// An integral and those nested in it as one, if the innermost integrand is smooth.
std::optional<Flat> flatten(Tape& tape, const Region& region, Ref body);

}  // namespace hence::evaluate
