#pragma once

#include <string>
#include <string_view>

namespace hence::report {

/// Text in which symbols written in LaTeX are spelt in Unicode, as far as it can: `\hat{\mu}_0` is μ̂₀.
std::string plain_label(std::string_view text);

}  // namespace hence::report
