#pragma once

#include <string>

#include "hence/core/plot.hpp"

namespace hence::report {

/// A picture that stands alone or inside a page, on a background of its own that follows the reader's dark mode.
///
/// Series differ in dashes and markers as well as colour. Points that an axis cannot show are left out. If the first
/// series is of `cells` the picture is a triangle, whose corners take the axes' labels.
/// Labels may have symbols in LaTeX.
std::string to_svg(Plot plot);

}  // namespace hence::report
