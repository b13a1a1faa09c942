#pragma once

#include <cstdint>

#include "proof/context/trees.hpp"

namespace hence::proof {

/// The operators of probability, by the name of a call's head.
enum class Operator : std::uint8_t { none, expectation, variance, covariance, correlation, probability, density, cdf };

/// `density` covers p(x | y), q(x) and f_X(x); `cdf` is F_X(x). An angle bracket is an expectation.
Operator operator_of(const Node& node);

inline bool is_moment(Operator op) { return op >= Operator::expectation && op <= Operator::correlation; }

/// The event whose complement this is, as in A^c and Ā, or null.
Tree complemented(const Node& node);

/// What a moment is taken of.
std::vector<Tree> operands_of_moment(const Node& node);

}  // namespace hence::proof
