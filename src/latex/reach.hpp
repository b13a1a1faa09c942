#pragma once

#include <cstdint>
#include <vector>

#include "hence/latex/syntax.hpp"

namespace hence::latex {

/// What stands between a factor and the one before it.
enum class Gap : std::uint8_t { tight, space, dot, slash };

/// One factor of a term, before it is known how far each operator and slash reaches.
struct Item {
  enum class Role : std::uint8_t {
    plain,
    group,     ///< in brackets
    function,  ///< `\ln`, waiting for its operand
    prefix,    ///< `\sum`, `\lim`, `d/dx` or a sign, waiting for its body
  };
  Role role = Role::plain;
  Gap gap = Gap::tight;
  Tree tree;   ///< For an operator, its node with `none` as the first argument.
  Tree power;  ///< An exponent on a function's name, as in `\sin^2 x`.
};

/// The product of the items, as an ambiguous node if authors differ on what it means. Null if an operator has nothing
/// after it.
Tree build_term(const std::vector<Item>& items);

/// The sum of the terms, with the reading in which a Σ covers later terms that use its index.
Tree build_sum(std::vector<Tree> terms);

/// `op` with `operand` as its first argument, to the power `power` unless that is null.
Tree applied(const Tree& op, const Tree& operand, const Tree& power = {});

}  // namespace hence::latex
