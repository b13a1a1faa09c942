#pragma once

#include "proof/context/trees.hpp"

namespace hence::proof {

/// The share of their parts that two expressions have in common, from 0 to 1.
double likeness(const Tree& a, const Tree& b);

/// The number of symbols, numbers and operations.
int size_of(const Tree& tree);

/// Whether the tree has a sum, a product, an integral, a derivative or a limit to work out.
bool has_calculus(const Tree& tree);

/// x, f(x) or ln p(x | θ), whose meaning is for the document to choose; but not f(0), f'(x), Γ(a) or E[X].
bool is_definable(const Tree& head);

/// Whether the node is the symbol of this name, or a member of its family.
bool is_symbol_of(const Node& node, const std::string& leaf);

/// The names of the symbols of both sides.
Names letters_of(const Tree& left, const Tree& right);

}  // namespace hence::proof
