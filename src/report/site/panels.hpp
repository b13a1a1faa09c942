#pragma once

#include <string>
#include <string_view>

#include "hence/report/checked.hpp"

// The HTML for findings. assets/page.css styles it, and assets/page.js typesets it and opens the panels.

namespace hence::report {

/// LaTeX for KaTeX to typeset. Without scripts it shows as its source.
std::string maths_html(std::string_view latex, bool display_style);

/// A message, with its LaTeX typeset: all that is in backticks, and words such as `\mu_0` or `b^2`.
std::string sentence_html(std::string_view text);

/// A button that shows the verdict, and opens the panel with this number.
std::string badge_html(const Finding& finding, std::size_t number);
/// A finding's reading, points, values and plots. It starts open if the finding is a failure or has a plot.
std::string panel_html(const Finding& finding, std::size_t number);

/// A count for each verdict that occurs, with its sign.
std::string tally_html(const Tally& tally);

/// A control has failed unless it is refuted. Anything else has failed if it is.
bool has_failed(const Finding& finding);

}  // namespace hence::report
