#pragma once

#include <string>

namespace hence {

/// A place in a source file. Lines, columns and cells count from 1; zero means "none".
struct Location {
  std::string file;
  int cell = 0;  ///< In a notebook, the cell; lines then count within it.
  int line = 0;
  int column = 0;

  friend bool operator==(const Location&, const Location&) = default;
};

enum class Severity { warning, error };

/// A remark about the input that is not a verdict. An error makes the input unusable.
struct Diagnostic {
  Severity severity = Severity::warning;
  Location location;
  std::string message;
};

}  // namespace hence
