#pragma once

#include "evaluate/numbers/real.hpp"
#include "hence/balls/ball.hpp"

namespace hence::evaluate {

using balls::Ball;

Ball to_ball(const Real& x, int bits);
Real to_real(const Ball& x);

/// The same operations as on Reals, with the same conventions.
Ball apply(Code code, const Ball& a, const Ball& b, const Ball& c);

}  // namespace hence::evaluate
