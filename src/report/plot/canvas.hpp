#pragma once

#include <string>
#include <string_view>

#include "hence/core/plot.hpp"

namespace hence::report {

/// An SVG picture of fixed width, under a title. Its classes are defined in canvas.cpp.
class Canvas {
 public:
  /// Narrow enough that its text can be read on a phone.
  static constexpr double width = 480;
  static constexpr double line_height = 18;

  explicit Canvas(std::string_view title);

  /// Where the space under the title starts.
  double top() const { return top_; }
  /// A generous guess, since the reader's font is not known.
  static double text_width(std::string_view text);

  void add(std::string_view markup) { body_ += markup; }
  void path(std::string_view style, std::string_view data);
  void text(double x, double y, std::string_view anchor, std::string_view words, std::string_view attributes = "");
  std::string finish(double height) const;

 private:
  std::string title_;
  std::string body_;
  double top_ = 8;
};

/// Each draws one kind of plot, and returns the height that it used.
double draw_chart(const Plot& plot, Canvas& canvas);
double draw_triangle(const Plot& plot, Canvas& canvas);

}  // namespace hence::report
