#include "hence/document/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

namespace hence::document {
namespace {

namespace fs = std::filesystem;

/// An empty path if it cannot be resolved.
fs::path resolved(const fs::path& path) {
  std::error_code ignored;
  return fs::weakly_canonical(fs::absolute(path.empty() ? "." : path, ignored), ignored);
}

bool is_visible_in(const fs::path& path, const fs::path& folder) {
  const fs::path relative = resolved(path).lexically_relative(resolved(folder));
  // A way out starts with "..", so the same test finds both.
  return !relative.empty() && std::none_of(relative.begin(), relative.end(),
                                           [](const fs::path& part) { return part.native().starts_with('.'); });
}

}  // namespace

std::string read_bytes(const fs::path& path, std::size_t limit) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (status.type() == fs::file_type::not_found) throw FileError("no such file");
  if (error) throw FileError("cannot be read: " + error.message());
  if (!fs::is_regular_file(status)) throw FileError("not a regular file");
  std::ifstream file(path, std::ios::binary);
  if (!file) throw FileError("cannot be read: " + std::generic_category().message(errno));
  return read_bytes(file, limit);
}

std::string read_bytes(std::istream& stream, std::size_t limit) {
  std::string bytes;
  std::array<char, 1 << 14> block{};
  while (stream) {
    stream.read(block.data(), block.size());
    bytes.append(block.data(), stream.gcount());
    if (bytes.size() > limit) throw FileError(fmt::format("larger than the limit of {} MiB", limit >> 20));
  }
  if (stream.bad()) throw FileError("cannot be read to its end");
  return bytes;
}

bool is_within_reach(const fs::path& path, const fs::path& document_folder) {
  return is_visible_in(path, document_folder) || is_visible_in(path, ".");
}

}  // namespace hence::document
