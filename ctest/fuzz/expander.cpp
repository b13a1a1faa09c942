#include <utility>

#include "fuzz/targets.hpp"
#include "report/site/page.hpp"

namespace hence::fuzz {

void expander(std::string_view bytes) {
  document::Document document = document::read_text(bytes, document::Format::tex);
  require_positions(document);
  const std::string page = report::page_body({.document = std::move(document)});
  require(page.find("<script") == std::string::npos, "a document's markup stays text");
}

}  // namespace hence::fuzz
