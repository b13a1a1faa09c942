#pragma once

#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <string>

#include "contents_of.hpp"

namespace hence::check {

/// The documents and their committed reports. ctest only reads here.
inline const std::filesystem::path derivations_folder = HENCE_DERIVATIONS;

/// Where the checks write fresh reports, in the build folder. `./dev verify` copies them over.
inline const std::filesystem::path reports_folder = HENCE_REPORTS;

/// The same reports as web pages.
inline const std::filesystem::path site_folder = reports_folder.parent_path() / "site";

inline void write_text(const std::filesystem::path& path, const std::string& text) {
  std::filesystem::create_directories(path.parent_path());
  if (!(std::ofstream(path) << text << std::flush)) throw std::runtime_error("cannot write " + path.string());
}

}  // namespace hence::check
