#pragma once

#include <string>
#include <variant>
#include <vector>

#include "hence/evaluate/evaluate.hpp"
#include "hence/report/checked.hpp"

namespace hence::cli {

/// Checks a document's steps.
report::Checked judge(document::Document read);

/// A formula's value once each NAME=VALUE is put in, or why it cannot be read.
std::variant<evaluate::Result, Diagnostic> value_of(const std::string& latex, const std::vector<std::string>& values);

}  // namespace hence::cli
