#pragma once

#include <cstdint>
#include <string_view>

#include "hence/formula/law.hpp"
#include "proof/context/trees.hpp"

namespace hence::proof {

/// A named law as documents write it.
struct LawName {
  std::string_view spellings;
  formula::Law law;
  /// A letter for each parameter: `m` a location, `v` a variance or covariance, `+` positive, `p` a probability,
  /// `n` a count, `s` on the simplex, `a` a positive vector, `>` above the parameter before, `.` anything.
  std::string_view parameters;
  bool discrete = false;
  /// The parameter on which conventions differ, or -1; and what to call the other convention.
  int disputed = -1;
  std::string_view other_convention;
};

/// The law with this name and this many parameters, or null.
const LawName* law_named(const Node& head, std::size_t parameters);

/// A call that names a law: N(μ, σ²) itself, or its density N(x; μ, σ²).
struct LawCall {
  const LawName* name = nullptr;
  Tree at;  ///< Null for the law itself.
  std::vector<Tree> parameters;

  explicit operator bool() const { return name != nullptr; }
};

LawCall law_call(const Node& node);

}  // namespace hence::proof
