#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hence/core/diagnostic.hpp"
#include "hence/core/finding.hpp"
#include "hence/document/document.hpp"
#include "hence/evaluate/evaluate.hpp"
#include "hence/formula/expr.hpp"

namespace hence::proof {

struct Checked {
  std::vector<Finding> findings;        ///< One for each step, in reading order.
  std::vector<Diagnostic> diagnostics;  ///< Warnings about the mathematics; not the document's own.
};

/// Judges every step of a document. The same document always gives the same result, and threads may call this at once.
Checked check(const document::Document& document);

/// A formula, or why there is none.
struct Parsed {
  std::optional<formula::Expr> formula;
  std::string error;
  std::size_t error_offset = 0;  ///< The byte at which reading stopped.
};

/// Reads one expression without context, in its likeliest reading. Free symbols stay free, and are numbers.
/// `latex` is plain, as in a `document::Span`.
Parsed parse_formula(std::string_view latex);

/// Of a chain e0 = e1 = ... = en, e0 or en.
enum class End : std::uint8_t { left, right };

/// Values by LaTeX name: "a", "\\mu_0", "\\Lambda". A family x_1, ..., x_N is a column named "x", or if its members
/// are vectors a matrix with one in each row. Lengths and dimensions, such as N, follow from the values.
using Values = std::map<std::string, evaluate::Array>;

struct TaggedValue {
  Location location;  ///< Of the relation sign next to the expression.
  evaluate::Result result;
};

/// The value of one end of the equation marked `\tag{tag}` or `\label{tag}`. A symbol without a value is replaced by
/// the document's definition. Throws std::invalid_argument if there is no such equation, or a symbol has neither.
TaggedValue evaluate_tagged(const document::Document& document, std::string_view tag, End end, const Values& values);

}  // namespace hence::proof
