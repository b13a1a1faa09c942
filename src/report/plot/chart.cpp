// Lines, points, histograms and bands against two axes.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "report/plot/canvas.hpp"
#include "report/plot/scale.hpp"

namespace hence::report {
namespace {

using Kind = Series::Kind;

constexpr double frame_height = 230;
constexpr double right = Canvas::width - 22;
constexpr std::size_t style_count = 4;

Scale x_scale(const Plot& plot) {
  std::vector<double> values;
  bool has_points = false;
  for (const Series& series : plot.series) {
    values.insert(values.end(), series.x.begin(), series.x.end());
    has_points = has_points || series.kind == Kind::points;
  }
  return {values, plot.x.logarithmic, has_points ? 0.03 : 0};
}

Scale y_scale(const Plot& plot) {
  std::vector<double> values;
  for (const Series& series : plot.series) {
    values.insert(values.end(), series.y.begin(), series.y.end());
    if (series.kind == Kind::band) values.insert(values.end(), series.z.begin(), series.z.end());
    if (series.kind == Kind::bars) values.push_back(0);
  }
  return {values, plot.y.logarithmic, 0.05};
}

/// `variant` picks a circle, a square, a triangle or a diamond.
std::string marker(double x, double y, std::size_t variant) {
  constexpr std::array<std::string_view, style_count> shapes = {"m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0", "m-3-3h6v6h-6z",
                                                                "m0-4l4 7h-8z", "m0-4l4 4-4 4-4-4z"};
  return fmt::format("M{:.1f} {:.1f}{}", x, y, shapes.at(variant));
}

class Chart {
 public:
  Chart(const Plot& plot, Canvas& canvas)
      : plot_(plot), canvas_(canvas), x_(x_scale(plot)), y_(y_scale(plot)), bottom_(canvas.top() + frame_height) {
    for (const Tick& tick : y_.ticks()) left_ = std::max(left_, 32 + Canvas::text_width(tick.label));
  }

  double draw() {
    draw_axes();
    // Areas first, so that they hide nothing.
    for (const bool areas : {true, false}) {
      for (std::size_t i = 0; i < plot_.series.size(); ++i) {
        const Kind kind = plot_.series[i].kind;
        if ((kind == Kind::bars || kind == Kind::band) == areas) canvas_.path(style(i), outline(i));
      }
    }
    return draw_legend(bottom_ + 3.3 * Canvas::line_height);
  }

 private:
  double x(double value) const { return left_ + (right - left_) * std::clamp(x_(value), 0.0, 1.0); }
  double y(double value) const { return bottom_ - frame_height * std::clamp(y_(value), 0.0, 1.0); }
  std::string point(char command, double a, double b) const {
    return fmt::format("{}{:.1f} {:.1f}", command, x(a), y(b));
  }

  /// Series of one kind differ in dashes or markers, for a reader who cannot tell the colours apart.
  std::size_t variant(std::size_t index) const {
    const auto same_kind = [&](const Series& series) { return series.kind == plot_.series[index].kind; };
    return std::count_if(plot_.series.data(), plot_.series.data() + index, same_kind) % style_count;
  }

  std::string style(std::size_t index) const {
    const Kind kind = plot_.series[index].kind;
    const char* name = kind == Kind::line   ? "line"
                       : kind == Kind::bars ? "bars"
                       : kind == Kind::band ? "band"
                                            : "points";
    return fmt::format("{} s{} d{}", name, index % style_count, variant(index));
  }

  std::string outline(std::size_t index) const {
    const Series& series = plot_.series[index];
    if (series.kind == Kind::band) return band(series);
    std::string data;
    bool joined = false;
    for (std::size_t i = 0; i < std::min(series.x.size(), series.y.size()); ++i) {
      const bool shown = x_.shows(series.x[i]) && y_.shows(series.y[i]);
      if (shown && series.kind == Kind::line) data += point(joined ? 'L' : 'M', series.x[i], series.y[i]);
      if (shown && series.kind == Kind::points) data += marker(x(series.x[i]), y(series.y[i]), variant(index));
      if (shown && series.kind == Kind::bars && i + 1 < series.x.size()) {
        data += fmt::format("{}V{:.1f}H{:.1f}V{:.1f}", point('M', series.x[i], 0), y(series.y[i]), x(series.x[i + 1]),
                            y(0));
      }
      joined = shown;
    }
    return data;
  }

  /// An edge that is off the scale, as zero is on a logarithmic one, follows the frame.
  std::string band(const Series& series) const {
    std::vector<std::size_t> shown;
    for (std::size_t i = 0; i < std::min({series.x.size(), series.y.size(), series.z.size()}); ++i) {
      if (x_.shows(series.x[i]) && !std::isnan(series.y[i]) && !std::isnan(series.z[i])) shown.push_back(i);
    }
    std::string data;
    for (const std::size_t i : shown) data += point(data.empty() ? 'M' : 'L', series.x[i], series.y[i]);
    std::reverse(shown.begin(), shown.end());
    for (const std::size_t i : shown) data += point('L', series.x[i], series.z[i]);
    return data;
  }

  void draw_axes() {
    std::string grid;
    for (const Tick& tick : x_.ticks()) {
      grid += fmt::format("M{:.1f} {:.1f}v{}", x(tick.value), canvas_.top(), frame_height);
      canvas_.text(x(tick.value), bottom_ + Canvas::line_height, "middle", tick.label);
    }
    for (const Tick& tick : y_.ticks()) {
      grid += fmt::format("M{:.1f} {:.1f}H{}", left_, y(tick.value), right);
      canvas_.text(left_ - 6, y(tick.value) + 4, "end", tick.label);
    }
    canvas_.path("grid", grid);
    canvas_.path("frame", fmt::format("M{:.1f} {:.1f}V{:.1f}H{}", left_, canvas_.top(), bottom_, right));
    canvas_.text((left_ + right) / 2, bottom_ + 2 * Canvas::line_height, "middle", plot_.x.label);
    canvas_.text(frame_height / 2 - bottom_, Canvas::line_height, "middle", plot_.y.label,
                 " transform=\"rotate(-90)\"");
  }

  double draw_legend(double baseline) {
    constexpr double start = 24;
    constexpr double sample = 26;
    double left = start;
    for (std::size_t i = 0; i < plot_.series.size(); ++i) {
      const Series& series = plot_.series[i];
      if (series.label.empty()) continue;
      const double size = sample + 6 + Canvas::text_width(series.label);
      if (left > start && left + size > Canvas::width) {
        left = start;
        baseline += Canvas::line_height;
      }
      std::string data = fmt::format("M{:.1f} {:.1f}h{}", left, baseline - 4, sample);
      if (series.kind == Kind::points) data = marker(left + sample / 2, baseline - 4, variant(i));
      if (series.kind == Kind::bars || series.kind == Kind::band) {
        data = fmt::format("M{:.1f} {:.1f}h{}v12h-{}z", left, baseline - 10, sample, sample);
      }
      canvas_.path(style(i), data);
      canvas_.text(left + sample + 6, baseline, "start", series.label);
      left += size + 10;
    }
    return baseline + 12;
  }

  const Plot& plot_;
  Canvas& canvas_;
  Scale x_;
  Scale y_;
  double bottom_;
  double left_ = 0;
};

}  // namespace

double draw_chart(const Plot& plot, Canvas& canvas) { return Chart(plot, canvas).draw(); }

}  // namespace hence::report
