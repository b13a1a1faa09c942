#include "report/plot/canvas.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "hence/document/utf8.hpp"
#include "hence/report/svg.hpp"
#include "report/escape.hpp"
#include "report/plot/label.hpp"

namespace hence::report {
namespace {

// Scoped by class, since a picture inside a page shares its styles with the page.
constexpr std::string_view style =
    ".plot{--paper:#fff;--ink:#1f2328;--grid:#dde1e6;--c0:#0067b1;--c1:#c94f00;--c2:#00825e;--c3:#a8478a;"
    "font:13px system-ui,sans-serif}"
    "@media(prefers-color-scheme:dark){.plot{--paper:#0d1117;--ink:#e6edf3;--grid:#30363d;--c0:#62b8f5;--c1:#ffa24d;"
    "--c2:#4fd1a5;--c3:#e69ad0}}"
    ".plot .paper{fill:var(--paper)}.plot text{fill:var(--ink)}"
    ".plot .grid{stroke:var(--grid)}.plot .frame{stroke:var(--ink);fill:none}"
    ".plot .s0{color:var(--c0)}.plot .s1{color:var(--c1)}.plot .s2{color:var(--c2)}.plot .s3{color:var(--c3)}"
    ".plot .line{stroke:currentColor;stroke-width:2;fill:none;stroke-linejoin:round}"
    ".plot .d1{stroke-dasharray:7 4}.plot .d2{stroke-dasharray:2 3}.plot .d3{stroke-dasharray:9 3 2 3}"
    ".plot .points{fill:currentColor}.plot .band{fill:currentColor;fill-opacity:.2}"
    ".plot .bars{fill:currentColor;fill-opacity:.25;stroke:currentColor;stroke-opacity:.6;stroke-width:.6}";

}  // namespace

Canvas::Canvas(std::string_view title) : title_(title) {
  while (!title.empty()) {
    std::size_t end = title.size();
    while (1.1 * text_width(title.substr(0, end)) > width && title.rfind(' ', end - 1) + 1 > 1)
      end = title.rfind(' ', end - 1);
    top_ += line_height;
    text(width / 2, top_ - 3, "middle", title.substr(0, end), R"( font-weight="600")");
    title.remove_prefix(std::min(end + 1, title.size()));
  }
  top_ += 8;
}

double Canvas::text_width(std::string_view text) {
  return 7.4 * static_cast<double>(text.size() - std::count_if(text.begin(), text.end(), document::is_continuation));
}

void Canvas::path(std::string_view style, std::string_view data) {
  if (!data.empty()) add(fmt::format("<path class=\"{}\" d=\"{}\"/>\n", style, data));
}

void Canvas::text(double x, double y, std::string_view anchor, std::string_view words, std::string_view attributes) {
  add(fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\"{}>{}</text>\n", x, y, anchor, attributes,
                  escape_markup(words)));
}

std::string Canvas::finish(double height) const {
  return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" class="plot" role="img" width="{0}" height="{1:.0f}" )"
                     "viewBox=\"0 0 {0} {1:.0f}\">\n<title>{2}</title>\n<style>{3}</style>\n"
                     "<rect class=\"paper\" width=\"100%\" height=\"100%\" rx=\"6\"/>\n{4}</svg>\n",
                     width, height, escape_markup(title_), style, body_);
}

std::string to_svg(Plot plot) {
  plot.x.label = plain_label(plot.x.label);
  plot.y.label = plain_label(plot.y.label);
  for (Series& series : plot.series) series.label = plain_label(series.label);
  Canvas canvas(plain_label(plot.title));
  const bool is_triangle = !plot.series.empty() && plot.series.front().kind == Series::Kind::cells;
  return canvas.finish(is_triangle ? draw_triangle(plot, canvas) : draw_chart(plot, canvas));
}

}  // namespace hence::report
