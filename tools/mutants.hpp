#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace hence::tools {

/// One small edit to one line of the library.
struct Mutant {
  std::filesystem::path file;  ///< From the project's root.
  int line = 0;
  std::size_t offset = 0;  ///< Of the replaced text, in the file.
  std::size_t length = 0;
  std::string replacement;
  std::string kind;         ///< "sign", "operator", "constant" or "parameter".
  std::string edited_line;  ///< Without its indent or comment.

  /// Names the edit by its text and not its line number, so that it outlives changes elsewhere in the file.
  std::string identity() const { return file.filename().string() + ": " + edited_line; }
};

/// Every edit to the arithmetic of the closed forms and samplers, in a fixed order.
std::vector<Mutant> all_mutants(const std::filesystem::path& root);

}  // namespace hence::tools
