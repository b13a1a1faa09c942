#pragma once

#include <string_view>

#include "hence/document/files.hpp"

namespace hence::document {

/// Throws a `FileError` for bytes that are not text in UTF-8 or in an encoding that extends ASCII.
inline void require_text(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    throw FileError("the file is in UTF-16; save it as UTF-8");
  }
  if (bytes.find('\0') != std::string_view::npos) {
    throw FileError("the file has NUL bytes, so it is binary or in UTF-16; save it as UTF-8 text");
  }
}

}  // namespace hence::document
