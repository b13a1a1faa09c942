#pragma once

#include <cstddef>

/// Bounds on reading, far above real use. docs/checking.md lists them.
namespace hence::document::limits {

/// A text file with all that it inputs, or the Markdown cells of a notebook.
constexpr std::size_t text_bytes = 8 << 20;
/// A notebook with its outputs, which are skipped.
constexpr std::size_t notebook_bytes = 64 << 20;

/// One formula, with its macros expanded, and how many a document may have.
constexpr std::size_t formula_bytes = 1 << 20;
constexpr std::size_t formulas = 100'000;

constexpr std::size_t input_depth = 16;
constexpr std::size_t input_files = 1000;

// A fuzzer finds runaway macros at once, and at full size would spend all its time on them.
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
constexpr std::size_t expansion_unit = 2'000;
#else
constexpr std::size_t expansion_unit = 500'000;
#endif

/// What one written macro call may produce, counting the calls that it makes.
constexpr std::size_t expansion_bytes = expansion_unit;
/// What all of a document's macros may produce: this much, and so much more for each byte of its text.
constexpr std::size_t document_expansion_bytes = 4 * expansion_unit;
constexpr std::size_t expansion_per_byte = 4;

}  // namespace hence::document::limits
