#pragma once

#include <string>

#include "hence/document/document.hpp"

namespace hence::check {

/// The name of the running check, which is that of its executable and of its document: gamma-mode.
const std::string& check_name();

/// derivations/NAME.md.
const document::Document& subject();

/// Where the equation with this \tag ends. Throws std::invalid_argument if there is none.
Location locate_equation(int equation);

}  // namespace hence::check
