#pragma once

#include "proof/context/trees.hpp"

namespace hence::proof {

/// The text of the `big` node that stands for the items x_1, ..., x_n of a list.
inline constexpr std::string_view run_of_items = "\\operatorname{list}";

/// Rewrites x_1 + ... + x_n, and the like for products, lists and vectors, with an index. Dots whose pattern is not
/// plain are left as they are.
Tree expand_ellipses(const Tree& tree);

}  // namespace hence::proof
