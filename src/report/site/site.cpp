#include "hence/report/site.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <random>

#include "hence/document/files.hpp"
#include "report/built_in.hpp"
#include "report/escape.hpp"
#include "report/site/page.hpp"
#include "report/site/panels.hpp"

namespace hence::report {
namespace {

namespace fs = std::filesystem;

// Each of our files starts with one of these, and no file that does not is ever replaced.
constexpr std::string_view page_signature =
    "<!DOCTYPE html>\n<!-- Written by hence, which may replace this file. -->\n";
constexpr std::string_view asset_signature = "/* Written by hence, which may replace this file. */\n";

bool may_replace(const fs::path& path, std::string_view signature) {
  std::error_code ignored;
  const fs::file_status status = fs::symlink_status(path, ignored);
  if (!fs::is_regular_file(status)) return !fs::exists(status);
  std::string start(signature.size(), '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), static_cast<std::streamsize>(start.size()));
  return start == signature;
}

/// Writes beside the file and then renames, so that a reader never sees half of it.
void write_file(const fs::path& path, std::string_view signature, std::string_view contents) {
  if (!may_replace(path, signature)) {
    throw SiteError(fmt::format("{} was not written by hence, so it is left alone; move it or choose another folder",
                                path.string()));
  }
  std::error_code error;
  if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
  const fs::path draft = path.parent_path() / fmt::format(".hence-{:x}.tmp", std::random_device()());
  if (std::FILE* file = error ? nullptr : std::fopen(draft.c_str(), "wbx")) {
    const bool written = std::fwrite(signature.data(), signature.size(), 1, file) == 1 &&
                         std::fwrite(contents.data(), contents.size(), 1, file) == 1;
    if (std::fclose(file) == 0 && written && std::rename(draft.c_str(), path.c_str()) == 0) return;
    error = {errno, std::generic_category()};
    std::remove(draft.c_str());
  }
  throw SiteError(fmt::format("cannot write {}: {}", path.string(),
                              error ? error.message() : std::generic_category().message(errno)));
}

/// The policy lets a page load its own script and style sheet, and nothing from a network.
void write_html(const fs::path& path, std::string_view title, std::string_view body) {
  write_file(path, page_signature,
             fmt::format(R"(<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'self' file:; style-src 'self' file: 'unsafe-inline'; img-src data:; font-src data:">
<title>{}</title>
<link rel="stylesheet" href="hence.css">
<script defer src="hence.js"></script>
</head>
<body>
{}</body>
</html>
)",
                         escape_markup(title), body));
}

std::string read_katex(const std::string& name) {
  const fs::path path = fs::path(built_in::katex_folder) / name;
  try {
    return document::read_bytes(path, 8 << 20);
  } catch (const document::FileError& error) {
    throw SiteError(fmt::format("pages need KaTeX, from the package libjs-katex: {}: {}", path.string(), error.what()));
  }
}

/// KaTeX's style sheet, with each font in it in the first of its formats.
std::string katex_style() {
  constexpr std::string_view opener = "src:url(";
  const std::string source = read_katex("katex.min.css");
  std::string style;
  std::size_t done = 0;
  for (std::size_t at = source.find(opener); at != std::string::npos; at = source.find(opener, done)) {
    const std::size_t name = at + opener.size();
    const std::string font = read_katex(source.substr(name, source.find(')', name) - name));
    style += fmt::format("{}{})", source.substr(done, name - done), data_uri("font/woff2", font));
    done = std::min(source.find_first_of(";}", name), source.size());
  }
  return style + source.substr(done);
}

}  // namespace

IndexEntry write_page(const fs::path& folder, const std::string& page, const Checked& checked) {
  IndexEntry entry{title_of(checked.document), page, tally(checked), tally(checked, Finding::Kind::claim)};
  entry.claims.errors = 0;
  write_html(folder / (page + ".html"), entry.title, page_body(checked));
  return entry;
}

fs::path write_index(const fs::path& folder, const std::string& title, std::span<const IndexEntry> entries) {
  const bool has_claims =
      std::any_of(entries.begin(), entries.end(), [](const IndexEntry& entry) { return entry.claims.steps() > 0; });
  Tally total;
  std::string rows;
  for (const IndexEntry& entry : entries) {
    total += entry.steps;
    rows += fmt::format("<tr><td><a href=\"{}.html\">{}</a></td><td>{}</td>{}</tr>\n", percent_encode(entry.page),
                        escape_markup(entry.title), tally_html(entry.steps),
                        has_claims ? "<td>" + tally_html(entry.claims) + "</td>" : "");
  }
  write_file(folder / "hence.css", asset_signature, fmt::format("{}\n{}", katex_style(), built_in::style));
  write_file(folder / "hence.js", asset_signature,
             fmt::format("{};\n{}", read_katex("katex.min.js"), built_in::script));
  fs::path index = folder / "index.html";
  write_html(index, title,
             fmt::format("<header><h1>{}</h1><p>Steps: {}</p></header>\n<main><table class=\"index\">\n"
                         "<tr><th>Document</th><th>Steps</th>{}</tr>\n{}</table></main>\n",
                         escape_markup(title), tally_html(total), has_claims ? "<th>Claims</th>" : "", rows));
  return index;
}

}  // namespace hence::report
