#pragma once

#include <string_view>

#include "hence/formula/expr.hpp"

namespace hence::test {

/// Builds a formula from plain text, so that these tests do not depend on the LaTeX reader. It has + - * / ^,
/// entries as x[i, j], and every operation and law by its name: "integral(x, density(x, Gam(2, 3)), 0, infinity)".
formula::Expr formula_from(std::string_view text);

}  // namespace hence::test
