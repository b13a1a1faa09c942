#pragma once

#include <string_view>

namespace hence::report {

/// Removes the command or byte that starts a non-empty text, and returns it.
std::string_view take_token(std::string_view& text);

/// If `text` starts with a group between these brackets, removes it and returns what is inside.
std::string_view take_group(std::string_view& text, char opener = '{', char closer = '}');

}  // namespace hence::report
