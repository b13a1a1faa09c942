#include "witness/cubature/tails.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "witness/arrays.hpp"
#include "witness/cubature/scan.hpp"
#include "witness/doubles.hpp"

namespace hence::witness {
namespace {

constexpr double grid_width = 3;
constexpr int rungs = 48;

/// Places in t out to z = ±1e9, in order, and closer together near the centre.
struct AxisLadder {
  std::array<double, rungs> t{}, z{}, log_weight{};
};

const AxisLadder& axis_ladder() {
  static const AxisLadder places = [] {
    AxisLadder result;
    for (int i = 0; i < rungs; ++i) {
      const double s = i - (rungs - 1) / 2.0;
      result.t[i] = 0.85 * s + 5.7e-6 * std::pow(s, 5);
      const Grid node(result.t[i], 0, 1);
      result.z[i] = node.z[0];
      result.log_weight[i] = node.log_weight[0];
    }
    return result;
  }();
  return places;
}

/// The sign with which the integral along a line diverges at one end, or 0 if it is not seen to.
/// It diverges if the height never falls on its way to where doubles end.
double diverging_sign(Field& field, int axis, int side, std::span<const double> base) {
  constexpr int count = 128;
  std::array<double, count> places{};
  for (int i = 0; i < count; ++i) places[i] = side * std::exp(0.16 * i);
  // Axes that share a radius fan out from the centre, and the bundle of lines widens with each.
  int fanning = 0;
  for (int k = 0; k < field.dimension(); ++k) {
    const bool fans = k != axis && field.frame().share_radius(k, axis);
    fanning += fans ? 1 : 0;
    affine(k == axis || fans ? 0 : base[k], k == axis ? 1 : fans ? base[k] : 0, places.data(), count, field.z(k));
  }
  const Values values = field.evaluate(count);
  const std::span<double> h = values.log_abs;
  for (int i = 0; i < count; ++i) h[i] += fanning * std::log(std::abs(places[i]));
  int last = count - 1;
  while (last > 0 && (!std::isfinite(h[last]) || field.remoteness(last) > 1e9)) --last;
  constexpr int run = 6;
  if (last < run) return 0;
  const bool overflows = last + 1 < count && h[last + 1] == infinity && h[last] > h[last - 1] + 1;
  if (!overflows && field.remoteness(last) < 200) return 0;
  for (int i = last - run; i < last; ++i) {
    const double noise =
        values.rounding[i] + values.rounding[i + 1] + 8 * epsilon * (std::abs(h[i]) + std::abs(places[i]));
    if (!(h[i + 1] >= h[i] - std::min(noise, 1e-3)) || values.sign[i] != values.sign[last]) return 0;
    // A rise that slows may be the foot of a distant peak.
    if (i > last - run && h[i + 1] - h[i] < h[i] - h[i - 1] - 4 * noise) return 0;
  }
  return std::copysign(1.0, values.sign[last]);
}

/// By Tonelli's theorem the integral diverges if it does along a bundle of lines. Each end is judged
/// alone, so two that would cancel still diverge.
std::optional<Estimate> find_divergence(Field& field) {
  std::string where;
  double towards = 0;
  for (int axis = 0; axis < field.dimension(); ++axis) {
    for (const int side : {-1, 1}) {
      std::array<double, 4> signs{};
      for (std::size_t line = 0; line < signs.size(); ++line) {
        std::vector<double> base = generic_point(field.dimension(), static_cast<int>(line));
        for (double& z : base) z *= 1 + 3.0 * line;
        signs[line] = diverging_sign(field, axis, side, base);
      }
      if (std::count(signs.begin(), signs.end(), 0.0) > 1) continue;
      for (const double sign : signs) towards += sign == 0 ? 0 : sign * infinity;
      if (!where.empty()) continue;
      const double far = side * 40.0;
      field.along(axis, generic_point(field.dimension()), {&far, 1});
      where = field.chart().describe(0);
    }
  }
  if (where.empty()) return std::nullopt;
  return Estimate::diverging("the integral diverges on the way through " + where, towards);
}

std::optional<Reach> find_reach(Field& field, int axis, std::span<const double> base, double depth) {
  const AxisLadder& places = axis_ladder();
  const Values values = field.along(axis, base, places.z);
  std::array<double, rungs> h{};
  double top = -infinity;
  for (int i = 0; i < rungs; ++i) {
    h[i] = values.log_abs[i] + places.log_weight[i];
    if (h[i] < infinity) top = std::max(top, h[i]);
  }
  if (top == -infinity) return std::nullopt;
  const auto matters = [&](double height) { return height >= top - depth && height < infinity; };
  const auto first = std::find_if(h.begin(), h.end(), matters) - h.begin() - 1;
  const auto last = h.rend() - std::find_if(h.rbegin(), h.rend(), matters);
  if (first < 0 || last == rungs) return std::nullopt;
  for (auto i = first; i <= last; ++i) {
    // So far out, a zero may be underflow in the integrand's own arithmetic.
    if (!(h[i] < infinity) || (h[i] == -infinity && field.remoteness(i) > 300)) return std::nullopt;
  }
  Reach reach{places.t[first], places.t[last]};
  if (Scan scan = scan_axis(field, axis, depth); scan.is_split) {
    reach.lower = std::min(reach.lower, grid_width * std::asinh(scan.places.front() / grid_width) - 1);
    reach.upper = std::max(reach.upper, grid_width * std::asinh(scan.places.back() / grid_width) + 1);
    reach.islands = std::move(scan.places);
  }
  return reach;
}

}  // namespace

Grid::Grid(double first, double step, int count) : z(count + slack), log_weight(count + slack) {
  for (int i = 0; i < count; ++i) z[i] = first + i * step;
  double* const row = z.data();
  stretch({&row, 1}, grid_width, count, log_weight.data());
}

Tails follow_tails(Field& field, double depth) {
  const std::vector<double> base = generic_point(field.dimension());
  Tails tails;
  for (int axis = 0; axis < field.dimension(); ++axis) {
    const auto reach = find_reach(field, axis, base, depth);
    if (!reach) {
      tails.failure = find_divergence(field).value_or(
          Estimate::undecided("no peak was found whose tails fade within the range of doubles"));
      break;
    }
    tails.reaches.push_back(*reach);
  }
  return tails;
}

}  // namespace hence::witness
