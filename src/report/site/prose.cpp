#include "report/site/prose.hpp"

#include <fmt/format.h>
#include <md4c-html.h>

#include <charconv>
#include <filesystem>
#include <map>

#include "hence/document/files.hpp"
#include "report/escape.hpp"

namespace hence::report {
namespace {

namespace fs = std::filesystem;

// A span's number stands between two of these while md4c renders the prose. It is for private use, and is taken out
// of the prose itself.
constexpr std::string_view mark = "\uE000";
constexpr std::size_t image_bytes_per_page = 32 << 20;

std::string markdown_to_html(const std::string& markdown) {
  std::string html;
  const auto append = [](const MD_CHAR* text, MD_SIZE size, void* out) {
    static_cast<std::string*>(out)->append(text, size);
  };
  // Entities stay as written, or one could spell a mark.
  md_html(markdown.data(), markdown.size(), append, &html, MD_FLAG_NOHTML | MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH,
          MD_HTML_FLAG_VERBATIM_ENTITIES);
  return html;
}

/// As md4c wrote it, so still escaped.
std::string attribute(std::string_view tag, std::string_view name) {
  const std::size_t start = tag.find(fmt::format(" {}=\"", name));
  if (start == std::string_view::npos) return "";
  tag.remove_prefix(start + name.size() + 3);
  return replace_all(tag.substr(0, tag.find('"')), mark, "");
}

/// md4c escapes all of the document's text, so each `<` in its output starts a tag of its own making.
class TagRewriter {
 public:
  explicit TagRewriter(const document::Document& document) : folder_(fs::path(document.path).parent_path()) {}

  std::string operator()(std::string_view tag) {
    // A display is a block, which a paragraph element cannot hold.
    if (tag == "<p>") return "<div class=\"paragraph\">";
    if (tag == "</p>") return "</div>";
    if (tag.starts_with("<a ")) return fmt::format(R"(<span class="link" title="{}">)", attribute(tag, "href"));
    if (tag == "</a>") return "</span>";
    if (tag.starts_with("<img ")) return image(attribute(tag, "src"), attribute(tag, "alt"));
    return replace_all(tag, mark, "");
  }

 private:
  std::string image(const std::string& address, const std::string& description) {
    static const std::map<std::string, std::string_view> media_types = {
        {".png", "image/png"}, {".jpg", "image/jpeg"},  {".jpeg", "image/jpeg"},
        {".gif", "image/gif"}, {".webp", "image/webp"}, {".svg", "image/svg+xml"}};
    const fs::path path = folder_ / percent_decode(replace_all(address, "&amp;", "&"));
    std::string extension = path.extension().string();
    for (char& c : extension) c = static_cast<char>(c | 0x20);
    const auto type = media_types.find(extension);
    std::error_code unreadable;
    if (type != media_types.end() && document::is_within_reach(path, folder_) &&
        fs::file_size(path, unreadable) <= room_) {
      try {
        const std::string bytes = document::read_bytes(path, room_);
        room_ -= bytes.size();
        return fmt::format(R"(<img alt="{}" src="{}">)", description, data_uri(type->second, bytes));
      } catch (const document::FileError&) {
        // It is named instead.
      }
    }
    return fmt::format(R"(<span class="missing" title="{}">[image not shown: {}]</span>)", address, description);
  }

  fs::path folder_;
  std::size_t room_ = image_bytes_per_page;
};

}  // namespace

std::string prose_to_html(const document::Document& document,
                          const std::function<std::string(std::string_view)>& rewrite,
                          const std::function<std::string(std::size_t)>& span) {
  std::string source;
  const auto add = [&](std::string_view prose) { source += replace_all(rewrite(prose), mark, ""); };
  const bool is_tex = document.format == document::Format::tex;
  if (!document.title.empty()) add(is_tex ? "\\title{" + document.title + '}' : "# " + document.title + "\n\n");
  for (std::size_t i = 0; i < document.spans.size(); ++i) {
    add(document.spans[i].prose_before);
    source += fmt::format("{0}{1}{0}", mark, i);
  }
  add(document.prose_after);
  const std::string html = markdown_to_html(printable(is_tex ? tex_to_markdown(source) : source));

  TagRewriter rewrite_tag(document);
  std::string result;
  for (std::string_view rest = html; !rest.empty();) {
    std::size_t size = 1;
    if (rest.starts_with('<')) {
      size = std::min(rest.find('>'), rest.size() - 1) + 1;
      result += rewrite_tag(rest.substr(0, size));
    } else if (rest.starts_with(mark)) {
      std::size_t index = document.spans.size();
      size = std::from_chars(rest.data() + mark.size(), rest.data() + rest.size(), index).ptr - rest.data();
      if (index < document.spans.size() && rest.substr(size).starts_with(mark)) {
        result += span(index);
        size += mark.size();
      }
    } else {
      result += rest.front();
    }
    rest.remove_prefix(size);
  }
  return result;
}

}  // namespace hence::report
