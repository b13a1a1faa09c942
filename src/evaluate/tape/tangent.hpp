#pragma once

#include <span>
#include <vector>

#include "evaluate/tape/tape.hpp"

namespace hence::evaluate {

/// Adds to the tape the derivatives of `outputs` with respect to one `copy` node, by the chain rule.
std::vector<Ref> tangents(Tape& tape, std::span<const Ref> outputs, Ref variable);

}  // namespace hence::evaluate
