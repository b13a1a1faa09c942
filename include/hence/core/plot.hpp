#pragma once

#include <string>
#include <vector>

namespace hence {

/// Numbers to draw, with nothing about how they look.
struct Series {
  enum class Kind {
    line,    ///< y against x.
    points,  ///< y against x, unjoined.
    bars,    ///< A histogram: x holds the edges, one more than y.
    band,    ///< The area between y and z.
    cells,   ///< On a triangle: the value z at (x, y, 1 - x - y), the centres of a regular mesh's cells.
  };
  Kind kind = Kind::line;
  std::string label;
  std::vector<double> x;
  std::vector<double> y;
  std::vector<double> z;
};

struct Axis {
  std::string label;
  bool logarithmic = false;
};

struct Plot {
  std::string title;
  Axis x;
  Axis y;
  std::vector<Series> series;
};

}  // namespace hence
