#pragma once

#include <string>

#include "hence/report/checked.hpp"

namespace hence::report {

/// The document's own title, or else its path.
std::string title_of(const document::Document& document);

/// What is inside the body of a document's page.
std::string page_body(const Checked& checked);

}  // namespace hence::report
