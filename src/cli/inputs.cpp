#include "cli/inputs.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "hence/document/files.hpp"
#include "hence/document/limits.hpp"

namespace hence::cli {
namespace {

namespace fs = std::filesystem;
using document::Format;

constexpr const char* standard_input_name = "<stdin>";

fs::path identity_of(const fs::path& path) {
  std::error_code error;
  const fs::path identity = fs::canonical(path, error);
  return error ? path : identity;
}

void add_folder(const fs::path& root, const fs::path& folder, std::vector<Input>& inputs) {
  std::error_code error;
  std::vector<fs::directory_entry> entries;
  for (fs::directory_iterator entry(folder, error); !error && entry != end(entry); entry.increment(error)) {
    entries.push_back(*entry);
  }
  if (error) inputs.push_back({folder.string(), "cannot be read: " + error.message()});
  std::sort(entries.begin(), entries.end());
  for (const fs::directory_entry& entry : entries) {
    const std::string name = entry.path().filename().string();
    if (name.starts_with('.') || name == "node_modules") continue;
    const bool is_link = entry.is_symlink(error);
    if (entry.is_directory(error)) {
      if (!is_link) add_folder(root, entry.path(), inputs);
    } else if (document::format_of(name)) {
      const bool leads_out = is_link && !document::is_within_reach(entry.path(), root);
      const std::string path = entry.path().string();
      inputs.push_back(
          {path.starts_with("./") && root == "." ? path.substr(2) : path,
           leads_out ? "a link to a file that is hidden, or outside the folder and the working folder" : ""});
    }
  }
}

/// Standard input has no extension to go by.
Format guess_format(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n\xEF\xBB\xBF");
  if (first != std::string_view::npos && text[first] == '{' && text.find("\"cells\"") != std::string_view::npos) {
    return Format::notebook;
  }
  const bool has_fence = text.find("```") != std::string_view::npos;
  return !has_fence && text.find("\\begin{document}") != std::string_view::npos ? Format::tex : Format::markdown;
}

document::Document unusable(const std::string& path, const std::string& fault) {
  return {.path = path, .diagnostics = {{Severity::error, {.file = path}, fault}}};
}

}  // namespace

std::vector<Input> find_inputs(const std::vector<std::string>& paths) {
  std::vector<Input> inputs;
  for (const std::string& path : paths) {
    std::error_code ignored;
    const std::size_t before = inputs.size();
    if (path == "-" || !fs::is_directory(path, ignored)) {
      inputs.push_back({path});
      continue;
    }
    add_folder(path, path, inputs);
    if (inputs.size() == before) inputs.push_back({path, "the folder has no Markdown, notebook or TeX file"});
  }
  std::set<fs::path> seen;
  std::erase_if(inputs, [&](const Input& input) { return !seen.insert(identity_of(input.path)).second; });
  return inputs;
}

void drop_parts(std::vector<Input>& inputs) {
  const auto is_tex = [](const Input& input) {
    return input.fault.empty() && document::format_of(input.path) == Format::tex;
  };
  if (std::count_if(inputs.begin(), inputs.end(), is_tex) < 2) return;

  std::map<fs::path, std::set<fs::path>> parts_of;
  std::set<fs::path> all_parts;
  for (const Input& input : inputs) {
    if (!is_tex(input)) continue;
    const document::Document document = document::read_file(input.path);
    std::set<fs::path>& parts = parts_of[identity_of(input.path)];
    for (std::size_t i = 1; i < document.sources.size(); ++i) parts.insert(identity_of(document.sources[i].path()));
    all_parts.insert(parts.begin(), parts.end());
  }
  // Only a file that is itself kept can stand for its parts. Files that input each other all stay.
  std::set<fs::path> covered;
  for (const auto& [whole, parts] : parts_of) {
    if (!all_parts.contains(whole)) covered.insert(parts.begin(), parts.end());
  }
  std::erase_if(inputs, [&](const Input& input) { return covered.contains(identity_of(input.path)); });
}

document::Document read(const Input& input, std::istream& standard_input) {
  if (!input.fault.empty()) return unusable(input.path, input.fault);
  if (input.path != "-") return document::read_file(input.path);
  try {
    const std::string bytes = document::read_bytes(standard_input, document::limits::notebook_bytes);
    return document::read_text(bytes, guess_format(bytes), standard_input_name);
  } catch (const document::FileError& error) {
    return unusable(standard_input_name, error.what());
  }
}

}  // namespace hence::cli
