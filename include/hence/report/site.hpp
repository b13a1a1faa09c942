#pragma once

#include <filesystem>
#include <span>
#include <stdexcept>
#include <string>

#include "hence/report/checked.hpp"

// A folder of pages that work offline. Several threads or processes may write to one folder at once.

namespace hence::report {

/// A file could not be written, or is there already and was not written by us.
struct SiteError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct IndexEntry {
  std::string title;
  std::string page;  ///< The name given to `write_page`.
  Tally steps;
  Tally claims;  ///< Shown if there are any.
};

/// Writes `page`.html: the document typeset, with each finding beside the row that its location is in.
/// Findings that are in no formula follow the document.
IndexEntry write_page(const std::filesystem::path& folder, const std::string& page, const Checked& checked);

/// Writes index.html, and the style sheet and script that all the pages need. Returns the index's path.
std::filesystem::path write_index(const std::filesystem::path& folder, const std::string& title,
                                  std::span<const IndexEntry> entries);

}  // namespace hence::report
