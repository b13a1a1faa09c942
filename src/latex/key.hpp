#pragma once

#include <string>

#include "hence/latex/syntax.hpp"

namespace hence::latex {

/// Normalised LaTeX for a node whose arguments already have their keys.
std::string key_of(const Node& node);

}  // namespace hence::latex
