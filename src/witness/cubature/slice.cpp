#include "witness/cubature/slice.hpp"

#include <algorithm>
#include <array>

#include "witness/arrays.hpp"
#include "witness/doubles.hpp"

namespace hence::witness {
namespace {

constexpr int size = 32;
using Line = std::array<double, size>;

/// From -100 to 100, and 0.4 apart in the middle.
const Line& nodes() {
  static const Line line = [] {
    Line result{};
    for (int i = 0; i < size; ++i) {
      const double t = i - (size - 1) / 2.0;
      result[i] = 2 * std::sinh(0.2 * t + 4e-4 * t * t * t);
    }
    return result;
  }();
  return line;
}

/// A closer look at a peak that falls between the nodes.
Bend zoom(const Line& h, int top) {
  const Line& x = nodes();
  const double cell = (x[top + 1] - x[top - 1]) / 2;
  const double rise = (h[top] - h[top - 1]) / (x[top] - x[top - 1]),
               fall = (h[top] - h[top + 1]) / (x[top + 1] - x[top]);
  if (!std::isfinite(rise + fall)) return {x[top], cell / 4};
  const double vertex = (x[top - 1] + x[top]) / 2 + cell * rise / (rise + fall);
  return {vertex, std::max(std::sqrt(cell / (rise + fall)), cell / 32)};
}

Bend weigh_bends(Line h, int top) {
  const Line& x = nodes();
  const double peak = h[top];
  for (double& height : h) height = std::max(height - peak, -60.0);
  Line mass;
  affine_exp(0, 1, h.data(), size, mass.data());
  double total = 0, first = 0, second = 0, before = (h[1] - h[0]) / (x[1] - x[0]);
  for (int i = 1; i < size - 1; ++i) {
    const double slope = (h[i + 1] - h[i]) / (x[i + 1] - x[i]), weight = std::abs(slope - before) * mass[i];
    total += weight, first += weight * x[i], second += weight * x[i] * x[i];
    before = slope;
  }
  const double centre = first / total, cell = (x[top + 1] - x[top - 1]) / 2;
  if (!std::isfinite(centre)) return {x[top], 8};
  return {centre, std::sqrt(std::max(second / total - centre * centre, std::min(cell * cell / 16, 0.16)))};
}

}  // namespace

std::optional<Bend> find_bend(Field& field, int axis, std::span<const double> base) {
  const double unit = field.frame().width(axis), origin = field.frame().centre[axis];
  const double farthest = (field.chart().axes()[axis].is_real_line() ? 1e150 : 1e7) / unit;
  Bend guess;
  double stride = 1;
  for (int round = 0; round < 48; ++round) {
    Line places, h;
    affine(guess.centre, guess.width, nodes().data(), size, places.data());
    const Values values = field.along(axis, base, places);
    std::transform(values.log_abs.begin(), values.log_abs.end(), h.begin(),
                   [](double v) { return v < infinity ? v : -infinity; });
    int top = static_cast<int>(std::max_element(h.begin(), h.end()) - h.begin());
    if (h[top] == -infinity) return std::nullopt;
    // On a plateau, rounding alone decides which node is highest.
    const double noise = values.rounding[top] + 4 * epsilon * std::abs(h[top]);
    if (const int end = h[0] > h[size - 1] ? 0 : size - 1; h[top] - h[end] < std::min(16 * noise, 1e-3)) top = end;
    if (top == 0 || top == size - 1) {
      guess = {places[top], guess.width * 8 * stride};
      stride = std::min(2 * stride, 1e6);
      if (std::abs(guess.centre) > farthest) return std::nullopt;
      continue;
    }
    stride = 1;
    if (values.log_abs[top - 1] == infinity || values.log_abs[top + 1] == infinity) return std::nullopt;
    const double drop = h[top] - std::max(h[top - 1], h[top + 1]), steep = h[top] - std::min(h[top - 1], h[top + 1]);
    const bool is_spike = drop > 1.5 || (steep > 6 && steep < infinity);
    const Bend seen = is_spike ? zoom(h, top) : weigh_bends(h, top);
    // Under an enormous height, rounding hides the shape. Other axes have to move first.
    if (!is_spike && noise > 0.1) return Bend{places[top], guess.width};
    const double finest = 4 * epsilon * (std::abs(origin) / unit + std::abs(guess.centre));
    guess = {guess.centre + guess.width * seen.centre, guess.width * seen.width};
    if (guess.width < finest) return Bend{guess.centre, finest};
    const bool agrees = !is_spike && std::abs(seen.centre) < 1.5 && seen.width > 0.35 && seen.width < 2.5;
    if (agrees) break;
  }
  return guess;
}

}  // namespace hence::witness
