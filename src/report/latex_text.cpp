#include "report/latex_text.hpp"

#include <algorithm>

#include "document/text.hpp"

namespace hence::report {

std::string_view take_token(std::string_view& text) {
  std::size_t size = 1;
  if (text.front() == '\\') {
    size = std::max<std::size_t>(std::find_if_not(text.begin() + 1, text.end(), document::is_letter) - text.begin(), 2);
  }
  const std::string_view token = text.substr(0, size);
  text.remove_prefix(token.size());
  return token;
}

std::string_view take_group(std::string_view& text, char opener, char closer) {
  if (!text.starts_with(opener)) return {};
  std::size_t end = 1;
  for (int depth = 1; end < text.size(); ++end) {
    depth += static_cast<int>(text[end] == opener) - static_cast<int>(text[end] == closer);
    if (depth == 0) break;
  }
  const std::string_view inside = text.substr(1, end - 1);
  text.remove_prefix(std::min(end + 1, text.size()));
  return inside;
}

}  // namespace hence::report
