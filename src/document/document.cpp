#include "hence/document/document.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "document/builder.hpp"
#include "document/require_text.hpp"
#include "hence/document/files.hpp"

namespace hence::document {
namespace {

std::size_t size_limit(Format format) {
  return format == Format::notebook ? limits::notebook_bytes : limits::text_bytes;
}

/// Runs a scanner, and turns whatever stops it into a diagnostic.
Document build(const std::string& path, Format format, const std::function<void(Builder&)>& scan) {
  Document document{.path = path, .format = format};
  Builder builder(document);
  try {
    scan(builder);
  } catch (const FileError& error) {
    builder.reject(error.what());
  } catch (const LimitReached& stop) {
    builder.report(Severity::error, stop.origin, stop.message);
  }
  return document;
}

void scan_bytes(std::string_view bytes, Builder& builder) {
  const Document& document = builder.document();
  if (bytes.size() > size_limit(document.format)) {
    throw FileError(fmt::format("larger than the limit of {} MiB", size_limit(document.format) >> 20));
  }
  require_text(bytes);
  if (bytes.find_first_not_of(" \t\r\n\xEF\xBB\xBF") == std::string_view::npos) throw FileError("the file is empty");
  switch (document.format) {
    case Format::markdown: return scan_markdown(builder.add_source(document.path, 0, bytes), builder);
    case Format::tex: return scan_tex(builder.add_source(document.path, 0, bytes), builder);
    case Format::notebook: return scan_notebook(bytes, builder);
  }
}

}  // namespace

Location Document::locate(Position position) const { return sources.at(position.source).locate(position.offset); }

Location Document::locate(const Span& span, std::size_t offset) const {
  return locate(span.origins.at(std::min(offset, span.text.size())));
}

std::optional<Format> format_of(const std::filesystem::path& path) {
  std::string extension = path.extension().string();
  for (char& c : extension) c = is_letter(c) ? static_cast<char>(c | 0x20) : c;
  if (is_one_of(extension, {".md", ".markdown", ".mdx", ".qmd", ".rmd"})) return Format::markdown;
  if (is_one_of(extension, {".tex", ".ltx", ".latex"})) return Format::tex;
  if (extension == ".ipynb") return Format::notebook;
  return std::nullopt;
}

Document read_file(const std::filesystem::path& path) {
  const Format format = format_of(path).value_or(Format::markdown);
  return build(path.string(), format,
               [&](Builder& builder) { scan_bytes(read_bytes(path, size_limit(format)), builder); });
}

Document read_text(std::string_view bytes, Format format, const std::string& path) {
  return build(path, format, [&](Builder& builder) { scan_bytes(bytes, builder); });
}

Document read_formula(std::string_view latex, const std::string& path) {
  return build(path, Format::tex,
               [&](Builder& builder) { builder.add_formula(SpanKind::display, builder.add_source(path, 0, latex)); });
}

}  // namespace hence::document
