// A function on the simplex of three parts, as shaded cells.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "report/plot/canvas.hpp"
#include "report/plot/scale.hpp"

namespace hence::report {
namespace {

constexpr double side = 330;
constexpr double height = side * std::numbers::sqrt3 / 2;
constexpr double left = 50;
constexpr int shades = 31;  // odd, so that a constant lies in the middle of a shade, where rounding cannot move it

/// From dark to light, so that the order survives without colour.
std::string colour(int shade) {
  constexpr std::array<std::array<double, 3>, 5> stops = {
      {{62, 24, 104}, {56, 88, 150}, {32, 146, 140}, {104, 200, 96}, {250, 230, 60}}};
  const double position = (shade + 0.5) / shades * (stops.size() - 1);
  const auto stop = static_cast<std::size_t>(position);
  std::string text = "#";
  for (std::size_t i = 0; i < 3; ++i) {
    text += fmt::format("{:02x}", std::lround(std::lerp(stops[stop][i], stops[stop + 1][i], position - stop)));
  }
  return text;
}

/// Logarithmic for a wide range of positive values, of which it keeps the top three decades.
Scale shading(const std::vector<double>& values) {
  double least = INFINITY;
  double greatest = -least;
  for (const double value : values) {
    if (!std::isfinite(value)) continue;
    least = std::min(least, value);
    greatest = std::max(greatest, value);
  }
  const bool logarithmic = least >= 0 && greatest > 100 * least;
  return {{logarithmic ? std::max(least, greatest / 1000) : least, greatest}, logarithmic, 0};
}

/// The point (x, y, 1 - x - y). The corners are bottom left, bottom right and top, in that order.
std::string corner(char command, double x, double y, double top) {
  const double z = 1 - x - y;
  return fmt::format("{}{:.1f} {:.1f}", command, left + side * (y + z / 2), top + height * (1 - z));
}

void draw_cells(const Series& cells, const Scale& scale, double top, Canvas& canvas) {
  const std::size_t count = std::min({cells.x.size(), cells.y.size(), cells.z.size()});
  // The centre of a cell at the edge is a third of the mesh's spacing from it.
  const double third = count == 0 ? 0 : *std::min_element(cells.x.data(), cells.x.data() + count);
  std::array<std::string, shades> outlines;
  for (std::size_t i = 0; i < count; ++i) {
    if (std::isnan(cells.z[i])) continue;
    const bool points_up = std::fmod(std::round(cells.x[i] / third), 3) == 1;
    const double near = points_up ? -third : third;
    const double x = cells.x[i] + near;
    const double y = cells.y[i] + near;
    outlines.at(std::clamp(static_cast<int>(scale(cells.z[i]) * shades), 0, shades - 1)) +=
        corner('M', x, y, top) + corner('L', x - 3 * near, y, top) + corner('L', x, y - 3 * near, top) + 'z';
  }
  for (int shade = 0; shade < shades; ++shade) {
    if (outlines.at(shade).empty()) continue;
    // The stroke closes the hairline gaps between cells.
    canvas.add(fmt::format("<path fill=\"{0}\" stroke=\"{0}\" stroke-width=\".6\" d=\"{1}\"/>\n", colour(shade),
                           outlines.at(shade)));
  }
}

void draw_key(const std::string& label, const Scale& scale, double top, Canvas& canvas) {
  constexpr double x = 398;
  constexpr double step = 5;
  const double bottom = top + 14 + shades * step;
  canvas.text(Canvas::width - 24, top, "end", label);
  for (int shade = 0; shade < shades; ++shade) {
    canvas.add(fmt::format("<path fill=\"{}\" d=\"M{} {}h14v-{}h-14z\"/>\n", colour(shade), x, bottom - shade * step,
                           step + 0.5));
  }
  for (const Tick& tick : scale.ticks()) {
    canvas.text(x + 20, bottom - shades * step * scale(tick.value) + 4, "start", tick.label);
  }
}

}  // namespace

double draw_triangle(const Plot& plot, Canvas& canvas) {
  const Series& cells = plot.series.front();
  const Scale scale = shading(cells.z);
  const double top = canvas.top() + Canvas::line_height;
  const double under = top + height + Canvas::line_height;
  draw_cells(cells, scale, top, canvas);
  canvas.path("frame", corner('M', 1, 0, top) + corner('L', 0, 1, top) + corner('L', 0, 0, top) + 'z');
  canvas.text(left, under, "middle", plot.x.label + " = 1");
  canvas.text(left + side, under, "middle", plot.y.label + " = 1");
  canvas.text(left + side / 2, top - 7, "middle", fmt::format("{} = {} = 0", plot.x.label, plot.y.label));
  draw_key(cells.label, scale, top, canvas);
  return under + 12;
}

}  // namespace hence::report
