#include "report/plot/label.hpp"

#include "document/symbols.hpp"
#include "document/text.hpp"
#include "report/latex_text.hpp"

namespace hence::report {
namespace {

using document::character_for;
using Role = document::Spelling::Role;

std::string_view take_argument(std::string_view& text) {
  if (text.empty()) return {};
  return text.starts_with('{') ? take_group(text) : take_token(text);
}

/// In small characters if Unicode has them all, and otherwise after its mark.
std::string script(std::string_view mark, const std::string& text) {
  std::string small;
  for (const char c : text) {
    const std::string_view character = character_for(mark == "^" ? Role::superscript : Role::subscript, {&c, 1});
    if (character.empty()) return std::string(mark) + text;
    small += character;
  }
  return small;
}

}  // namespace

std::string plain_label(std::string_view text) {
  constexpr std::size_t longest_label = 300;
  std::string label;
  for (text = text.substr(0, longest_label); !text.empty();) {
    const std::string_view token = take_token(text);
    if (token == "^" || token == "_") {
      label += script(token, plain_label(take_argument(text)));
    } else if (!token.starts_with('\\')) {
      if (token != "`") label += token;
    } else if (const std::string_view accent = character_for(Role::accent, token); !accent.empty()) {
      label += plain_label(take_argument(text)).append(accent);
    } else if (const std::string_view symbol = character_for(Role::symbol, token); !symbol.empty()) {
      label += symbol;
    } else {
      label += text.starts_with('{') ? plain_label(take_group(text)) : std::string(token);  // a font, most likely
    }
  }
  return label;
}

}  // namespace hence::report
