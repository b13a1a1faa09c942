#include "harness/pictures.hpp"

#include "harness/sweep.hpp"

namespace hence::check {
namespace {

constexpr int draw_count = 100'000;

Matrix draws_from(const Law& law) {
  Rng rng{{.seed = run_seed()}};
  Draws draws{Matrix(draw_count, 1), Matrix(draw_count, 1), Matrix()};
  law.draw(rng, draws);
  return draws.x;
}

Series curve(std::string label, const Law& law, Interval shown) {
  constexpr int steps = 160;
  Series series{.label = std::move(label)};
  for (int i = 0; i <= steps; ++i) {
    series.x.push_back(std::lerp(shown.lower, shown.upper, static_cast<double>(i) / steps));
    series.y.push_back(law.density.at(series.x.back()).value.to_double());
  }
  return series;
}

}  // namespace

Plot density_over_draws(std::string title, const Law& law, Interval shown) {
  constexpr int bins = 48;
  const double width = (shown.upper - shown.lower) / bins;
  Series histogram{.kind = Series::Kind::bars, .label = "100,000 draws", .y = std::vector<double>(bins)};
  for (int i = 0; i <= bins; ++i) histogram.x.push_back(shown.lower + i * width);
  const Matrix draws = draws_from(law);
  for (const double x : draws.reshaped()) {
    const double bin = std::floor((x - shown.lower) / width);
    if (bin >= 0 && bin < bins) histogram.y[static_cast<int>(bin)] += 1 / (draw_count * width);
  }
  return {.title = std::move(title),
          .x = {"value"},
          .y = {"density"},
          .series = {histogram, curve("closed form", law, shown)}};
}

Plot densities(std::string title, std::string symbol, Interval shown,
               const std::vector<std::pair<std::string, Law>>& laws) {
  Plot plot{.title = std::move(title), .x = {std::move(symbol)}, .y = {"density"}};
  for (const auto& [label, law] : laws) plot.series.push_back(curve(label, law, shown));
  return plot;
}

Plot error_against_draws(std::string title, const Law& law, double mean, double variance) {
  Series band{.kind = Series::Kind::band, .label = "three standard errors"};
  Series error{.label = "sample mean less closed form"};
  const Matrix draws = draws_from(law);
  for (int count = 30; count <= draw_count; count += count / 12) {
    const double bar = 3 * std::sqrt(variance / count);
    band.x.push_back(count);
    band.y.push_back(-bar);
    band.z.push_back(bar);
    error.x.push_back(count);
    error.y.push_back(draws.topRows(count).mean() - mean);
  }
  return {.title = std::move(title), .x = {"draws", true}, .y = {"error"}, .series = {band, error}};
}

Plot gap_against_dof(std::string title, const std::function<double(double)>& gap, double coefficient) {
  Series predicted{.label = "coefficient / ν"};
  Series measured{.kind = Series::Kind::points, .label = "measured"};
  for (int dof = 1; dof <= 1 << 16; dof *= 2) {
    predicted.x.push_back(dof);
    predicted.y.push_back(std::abs(coefficient) / dof);
    measured.x.push_back(dof);
    measured.y.push_back(std::abs(gap(dof)));
  }
  return {.title = std::move(title), .x = {"ν", true}, .y = {"|ln St − ln N|", true}, .series = {predicted, measured}};
}

Plot density_on_triangle(std::string title, const Dirichlet& dirichlet) {
  constexpr int cuts = 24;
  Series cells{.kind = Series::Kind::cells, .label = "density"};
  const auto add = [&](double first, double second) {
    cells.x.push_back(first / cuts);
    cells.y.push_back(second / cuts);
    cells.z.push_back(dirichlet.density(Vector{{cells.x.back(), cells.y.back(), 1 - cells.x.back() - cells.y.back()}}));
  };
  for (int i = 0; i < cuts; ++i) {
    for (int j = 0; i + j < cuts; ++j) {
      add(i + 1.0 / 3, j + 1.0 / 3);
      if (i + j + 1 < cuts) add(i + 2.0 / 3, j + 2.0 / 3);
    }
  }
  return {.title = std::move(title), .x = {"μ₁"}, .y = {"μ₂"}, .series = {cells}};
}

}  // namespace hence::check
