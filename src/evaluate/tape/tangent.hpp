#pragma once

#include <optional>
#include <span>
#include <vector>

#include "evaluate/tape/tape.hpp"

namespace hence::evaluate {

/// Adds to the tape the derivatives of `outputs` with respect to one `copy` node or variable, by the chain rule.
/// Nothing if that does not serve: for a limit, the order of a special function, or a jump that moves in an integral.
std::optional<std::vector<Ref>> tangents(Tape& tape, std::span<const Ref> outputs, Ref variable);

}  // namespace hence::evaluate
