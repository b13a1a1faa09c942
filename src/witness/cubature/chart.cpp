#include "witness/cubature/chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "witness/arrays.hpp"

namespace hence::witness {
namespace {

enum ScratchRow { height_row = 1, sign_row, rounding_row, first_axis_row };

}  // namespace

Chart::Chart(const MultiIntegrand& f, const Domain& domain, bool plain)
    : f_(f), plain_(plain), storage_(3 * domain.coordinates()), scratch_(first_axis_row + domain.dimension()) {
  axes_.reserve(domain.dimension());
  int coordinate = 0;
  for (const Domain::Factor& factor : domain.factors()) {
    parts_.push_back({factor, dimension(), coordinate, {}});
    add_axes(parts_.back());
    coordinate += factor.kind == Domain::Kind::cone ? triangle_index(factor.size, 0) : factor.size;
  }
  rows_.resize(3 * coordinate);
  for (std::size_t row = 0; row < rows_.size(); ++row) rows_[row] = storage_[row];
}

// Axes write straight into the coordinates' rows wherever they can.
void Chart::add_axes(const Part& part) {
  const int first = part.coordinate;
  switch (part.factor.kind) {
    case Domain::Kind::interval:
      axes_.push_back({part.factor.interval, x(first), log_x(first), companion(first)});
      break;
    case Domain::Kind::simplex:
      for (int k = first; k < first + part.factor.size - 1; ++k) {
        axes_.push_back({unit_interval, x(k), log_x(k), companion(k), false});
      }
      break;
    case Domain::Kind::cone:
      for (int i = 0; i < part.factor.size; ++i) {
        for (int j = 0; j <= i; ++j) {
          const int k = first + triangle_index(i, j);
          axes_.push_back(
              {i == j ? positive_reals : real_line, companion(k), log_x(k), scratch_[first_axis_row + dimension()]});
        }
      }
      break;
  }
}

void Chart::break_stick(const Part& part, std::size_t n) {
  const int first = part.coordinate, last = first + part.factor.size - 1;
  double* log_rest = log_x(last);
  if (first == last) {
    fill(0, n, log_rest);
  } else {
    std::copy_n(companion(first), n, log_rest);
  }
  for (int k = first + 1; k < last; ++k) {
    add_scaled(log_x(k), 1, log_rest, n, log_x(k));
    add_scaled(log_jacobian(), 1, log_rest, n, log_jacobian());
    add_scaled(log_rest, 1, companion(k), n, log_rest);
  }
  for (int k = first; k <= last; ++k) affine_exp(0, 1, log_x(k), n, x(k));
}

void Chart::multiply_out(const Part& part, std::size_t n) {
  const int rows = part.factor.size;
  const auto factor = [&](int i, int j) { return companion(part.coordinate + triangle_index(i, j)); };
  // From the bottom up, so that each row is sheared by rows that are not yet.
  for (int i = rows - 1; i > 0 && !part.shear.empty(); --i) {
    for (int j = 0; j < i; ++j) {
      for (int k = j; k < i; ++k)
        add_scaled(factor(i, j), part.shear[triangle_index(i, k)], factor(k, j), n, factor(i, j));
    }
  }
  affine(rows * std::numbers::ln2, 1, log_jacobian(), n, log_jacobian());
  for (int i = 0; i < rows; ++i) {
    add_scaled(log_jacobian(), rows - i, log_x(part.coordinate + triangle_index(i, i)), n, log_jacobian());
    for (int j = 0; j <= i; ++j) {
      double* entry = x(part.coordinate + triangle_index(i, j));
      fill(0, n, entry);
      for (int k = 0; k <= j; ++k) add_product(factor(i, k), factor(j, k), n, entry);
    }
  }
}

Values Chart::evaluate(std::size_t n) {
  for (const Part& part : parts_) {
    if (part.factor.kind == Domain::Kind::simplex) break_stick(part, n);
    if (part.factor.kind == Domain::Kind::cone) multiply_out(part, n);
  }
  const Values values{{scratch_[height_row], n}, {scratch_[sign_row], n}, {scratch_[rounding_row], n}};
  fill(1, n, values.sign.data());
  fill(0, n, values.rounding.data());
  f_(Coordinates(rows_, n), values);
  evaluations_ += static_cast<std::int64_t>(n);
  add_log_jacobian(log_jacobian(), values);
  return values;
}

bool Chart::has_cone() const {
  return std::any_of(parts_.begin(), parts_.end(),
                     [](const Part& part) { return part.factor.kind == Domain::Kind::cone; });
}

std::string Chart::describe(std::size_t i) const {
  std::vector<double> point;
  for (std::size_t row = 0; row < rows_.size(); row += 3) point.push_back(rows_[row][i]);
  return fmt::format("({:.6g})", fmt::join(point, ", "));
}

std::vector<int> Chart::straighten_cones(std::size_t i) {
  std::vector<int> zeroed;
  for (Part& part : parts_) {
    if (part.factor.kind != Domain::Kind::cone) continue;
    part.shear.resize(triangle_index(part.factor.size, 0));
    for (int row = 1; row < part.factor.size; ++row) {
      for (int column = 0; column < row; ++column) {
        const int k = triangle_index(row, column);
        const double ratio =
            companion(part.coordinate + k)[i] / companion(part.coordinate + triangle_index(column, column))[i];
        part.shear[k] = std::isfinite(ratio) ? ratio : 0;
        zeroed.push_back(part.axis + k);
      }
    }
  }
  return zeroed;
}

}  // namespace hence::witness
