#include "harness/sweep.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cstdlib>
#include <stdexcept>

namespace hence::check {
namespace {

double draw(Rng& rng, Range range) {
  const double u = rng.uniform();
  const double value =
      range.low > 0 ? range.low * std::pow(range.high / range.low, u) : std::lerp(range.low, range.high, u);
  return std::stod(fmt::format("{:.3g}", value));
}

std::string describe(const Matrix& value) {
  if (value.size() == 1) return fmt::format("{:.6g}", value(0, 0));
  if (value.size() > 9) return fmt::format("({} × {})", value.rows(), value.cols());
  if (value.cols() == 1) return fmt::format("({:.4g})", fmt::join(value.reshaped(), ", "));
  std::vector<std::string> rows;
  for (const auto& row : value.rowwise()) rows.push_back(fmt::format("{:.4g}", fmt::join(row, " ")));
  return fmt::format("({})", fmt::join(rows, "; "));
}

void add_random_points(std::vector<Point>& points, const std::vector<Parameter>& parameters, int count, bool extreme) {
  // Sweeps that differ in their ranges or fixed points get different random points too.
  std::string identity = fmt::format("{} {}", run_seed(), extreme);
  for (const Parameter& parameter : parameters) identity += fmt::format(" {} {}", parameter.name, parameter.usual.low);
  if (!points.empty()) identity += SweepPoint(points.front()).label;
  for (int i = 0; i < count; ++i) {
    Point point(std::hash<std::string>()(identity) + i, extreme);
    for (const Parameter& parameter : parameters) {
      point = point.with_random(parameter.name, 1, extreme ? parameter.widest : parameter.usual);
    }
    points.push_back(point);
  }
}

}  // namespace

std::uint64_t run_seed() {
  const char* setting = std::getenv("HENCE_SEED");
  const std::string_view text = setting != nullptr && *setting != '\0' ? setting : "0";
  std::uint64_t seed = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
  if (error != std::errc() || end != text.data() + text.size()) {
    throw std::invalid_argument(
        fmt::format("HENCE_SEED is \"{}\", but must be a whole number from 0 to 2^64 - 1", text));
  }
  return seed;
}

const Matrix& Point::matrix(std::string_view name) const {
  const auto found = std::ranges::find(symbols_, name, &Symbol::name);
  if (found == symbols_.end()) throw std::out_of_range(fmt::format("this point has no symbol {}", name));
  return found->value;
}

Counts Point::counts(std::string_view name) const {
  const Matrix& values = matrix(name);
  return {values.data(), values.data() + values.size()};
}

Point Point::with(std::string name, Matrix value) const {
  Point point = *this;
  point.symbols_.push_back({std::move(name), std::move(value)});
  return point;
}

Point Point::with(std::string name, double value) const { return with(std::move(name), Matrix::Constant(1, 1, value)); }

Point Point::with_random(const std::string& name, int rows, int columns, Range range) const {
  Rng rng = stream_for(name);
  Matrix value(rows, columns);
  for (double& entry : value.reshaped()) entry = draw(rng, range);
  return with(name, value);
}

Point Point::with_counts(const std::string& name, int rows, int most) const {
  Rng rng = stream_for(name);
  Vector counts = Vector::Zero(rows);
  while (counts.sum() == 0) {
    for (double& count : counts) count = std::floor(rng.uniform() * (most + 1));
  }
  return with(name, counts);
}

Point Point::with_shares(const std::string& name, int rows) const {
  const Vector weights = with_random(name, rows, {1, 3}).vector(name);
  return with(name, weights / weights.sum());
}

Point Point::with_positive_definite(const std::string& name, int rows) const {
  Rng rng = stream_for(name);
  Matrix value(rows, rows);
  // The diagonal outweighs the rest of its row.
  for (int i = 0; i < rows; ++i) {
    value(i, i) = draw(rng, {0.8, 2.5});
    for (int j = 0; j < i; ++j) value(i, j) = value(j, i) = draw(rng, {-0.6 / (rows - 1), 0.6 / (rows - 1)});
  }
  return with(name, value);
}

Point::operator SweepPoint() const {
  std::vector<std::string> parts;
  parts.reserve(symbols_.size());
  for (const Symbol& symbol : symbols_) parts.push_back(symbol.name + " = " + describe(symbol.value));
  return {.label = fmt::format("{}", fmt::join(parts, ", ")), .extreme = extreme_};
}

Rng Point::stream_for(const std::string& name) const {
  return Rng{{.seed = key_, .stream = std::hash<std::string>()(name)}};
}

std::vector<Point> ordinary_points(const std::vector<Parameter>& parameters,
                                   const std::vector<std::vector<double>>& fixed, int random) {
  std::vector<Point> points;
  for (const std::vector<double>& values : fixed) {
    Point point(points.size(), false);
    for (std::size_t i = 0; i < parameters.size(); ++i) point = point.with(parameters[i].name, values.at(i));
    points.push_back(point);
  }
  add_random_points(points, parameters, random, false);
  return points;
}

std::vector<Point> extreme_points(const std::vector<Parameter>& parameters, int random) {
  std::vector<Point> points;
  for (std::uint64_t corner = 0; corner < (1U << parameters.size()); ++corner) {
    Point point(corner, true);
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      const Range range = parameters[i].widest;
      point = point.with(parameters[i].name, (corner >> i & 1) != 0 ? range.high : range.low);
    }
    points.push_back(point);
  }
  add_random_points(points, parameters, random, true);
  return points;
}

std::vector<Point> sweep(const std::vector<Parameter>& parameters, const std::vector<std::vector<double>>& fixed,
                         int random) {
  std::vector<Point> points = ordinary_points(parameters, fixed, random);
  for (Point& point : extreme_points(parameters, random)) points.push_back(std::move(point));
  return points;
}

std::vector<Point> dirichlet_points(std::initializer_list<int> lengths) {
  constexpr Range widest{0.05, 1e4};
  std::vector<Point> points;
  for (const int parts : lengths) {
    for (const Point& p : ordinary_points({}, {{}}, 1))
      points.push_back(p.with("K", parts).with_random("α", parts, {1, 8}));
    const Point fixed = Point(parts, true).with("K", parts);
    Vector alpha = Vector::Constant(parts, widest.low);
    points.push_back(fixed.with("α", alpha));
    alpha[0] = widest.high;
    points.push_back(fixed.with("α", alpha));
    points.push_back(fixed.with("α", Vector::Constant(parts, widest.high)));
    points.push_back(extreme_points({}, 1).back().with("K", parts).with_random("α", parts, widest));
  }
  return points;
}

}  // namespace hence::check
