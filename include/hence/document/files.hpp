#pragma once

#include <cstddef>
#include <filesystem>
#include <iosfwd>
#include <stdexcept>
#include <string>

namespace hence::document {

/// Says why a file cannot be used, without naming it.
struct FileError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The bytes of a regular file. Throws `FileError`.
std::string read_bytes(const std::filesystem::path& path, std::size_t limit);
std::string read_bytes(std::istream& stream, std::size_t limit);

/// Whether a document may refer to `path`.
///
/// With links followed, it must lie in the document's folder or the working folder. It must not be hidden there, as
/// `.git/config` is, since a report would publish it.
bool is_within_reach(const std::filesystem::path& path, const std::filesystem::path& document_folder);

}  // namespace hence::document
