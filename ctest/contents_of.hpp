#pragma once

#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

namespace hence {

/// A file's bytes, or nothing if it is missing.
inline std::string contents_of(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

}  // namespace hence
