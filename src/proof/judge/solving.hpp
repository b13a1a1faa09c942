#pragma once

#include <optional>

#include "proof/judge/search.hpp"

namespace hence::proof {

/// Whether one equation follows from another.
struct Consequence {
  Outcome outcome = Outcome::unclear;  ///< `agrees`, `differs` or `unclear`.
  std::string unknown;                 ///< What was solved for.
  std::vector<Evidence> evidence;      ///< The sides of the later equation, at roots of the earlier.
  bool same_symbols = false;           ///< The later equation has no symbol that the earlier lacks.
};

/// Whether an equation has one symbol alone on its left, and not on its right.
bool isolates(const Step& equation);

/// Solves `earlier` numerically for one of the symbols that the two share, and tests `later` at the root. Of the
/// document's equations, only those before the position `first_row` are used.
Consequence follows(Sampler& sampler, const Step& earlier, const Step& later, const Conventions& conventions,
                    std::size_t first_row);

/// Whether an equation has a root other than 0 and 1, as one that is meant to be solved does.
bool has_ordinary_root(Sampler& sampler, const Step& equation, const Reading& reading);

}  // namespace hence::proof
