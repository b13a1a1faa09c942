#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <optional>

#include "hence/witness/calculus.hpp"
#include "witness/differences.hpp"
#include "witness/doubles.hpp"
#include "witness/require.hpp"

// The maximum of a function of several variables.

namespace hence {
namespace {

using witness::epsilon;

// Unaligned, so that the allocator does not depend on compiler flags, which a user's code may not share.
using Matrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::DontAlign>;
using Vector = Eigen::Matrix<double, Eigen::Dynamic, 1, Eigen::DontAlign>;

/// A function's slope and curvature at a point, with steps measured in `widths`.
struct Shape {
  Vector slope, slope_error;
  Matrix curvature, curvature_error;
};

class Climber {
 public:
  Climber(const std::function<double(std::span<const double>)>& f, std::span<const double> start)
      : f_(f), x_(Eigen::Map<const Vector>(start.data(), static_cast<Eigen::Index>(start.size()))), widths_(x_.size()) {
    for (int k = 0; k < x_.size(); ++k) widths_[k] = x_[k] == 0 ? 1 : std::abs(x_[k]);
  }

  Maximum run() {
    Maximum result = climb();
    if (saw_nan_) result = without_answer(Estimate::undefined("the function is NaN on the way to its maximum"));
    const auto complete = [&](Estimate& part) { part.rounding = part.error, part.evaluations = evaluations_; };
    complete(result.value);
    std::ranges::for_each(result.location, complete);
    return result;
  }

 private:
  Maximum without_answer(const Estimate& why) const { return {std::vector(x_.size(), why), why}; }

  /// f after a move that is measured in widths.
  double at(const Vector& move) {
    const Vector y = x_ + move.cwiseProduct(widths_);
    const double value = f_({y.data(), static_cast<std::size_t>(y.size())});
    ++evaluations_;
    saw_nan_ = saw_nan_ || std::isnan(value);
    return value;
  }

  Maximum climb() {
    const Eigen::Index n = x_.size();
    for (int round = 0; round < 200 && !saw_nan_; ++round) {
      const double value = at(Vector::Zero(n));
      if (!std::isfinite(value))
        return without_answer(Estimate::undecided("the function has no finite value at the point reached"));
      fit_widths(value);
      const std::optional<Shape> shape = measure();
      if (!shape) return without_answer(Estimate::undecided("the function is not smooth at the point reached"));

      // Levenberg's damping turns the step towards the slope until it gains.
      const auto solve = [&](double damping) {
        return (damping * Matrix::Identity(n, n) - shape->curvature).eval().llt();
      };
      if (const auto newton = solve(0); newton.info() == Eigen::Success) {
        const Matrix inverse = newton.solve(Matrix::Identity(n, n));
        const double noise = (inverse.cwiseAbs() * shape->slope_error).norm();
        if ((inverse * shape->slope).norm() < std::max(1e-8, 4 * noise)) return polish(*shape, inverse, value);
      }
      const double size = shape->curvature.norm() + shape->slope.norm(), noise = 16 * epsilon * std::abs(value);
      bool has_moved = false;
      for (double damping = 0; damping < 1e12 * size && !has_moved; damping = std::max(4 * damping, 1e-6 * size)) {
        const auto damped = solve(damping);
        if (damped.info() != Eigen::Success) continue;
        const Vector move = damped.solve(shape->slope);
        has_moved = move.norm() > 0 && at(move) >= value - noise;
        if (has_moved) x_ += move.cwiseProduct(widths_);
      }
      if (!has_moved) break;
    }
    return without_answer(Estimate::undecided("no point was reached where the function falls in every direction"));
  }

  /// Finds steps over which f is finite and about quadratic, and bends well clear of its rounding.
  void fit_widths(double value) {
    noise_ = 0;
    for (int k = 0; k < x_.size(); ++k) {
      const auto bend = [&](double t) {
        return at(t * Vector::Unit(x_.size(), k)) + at(-t * Vector::Unit(x_.size(), k)) - 2 * value;
      };
      widths_[k] = std::min(4 * widths_[k], std::max(widths_[k], std::abs(x_[k])));
      for (int i = 0; i < 200; ++i, widths_[k] /= 2) {
        const double whole = bend(1), half = bend(0.5);
        if (std::isfinite(whole) &&
            std::abs(whole - 4 * half) <= 0.1 * std::abs(whole) + 1e3 * epsilon * std::abs(value))
          break;
      }
      // A step rounds as x does, and f feels that in proportion to its slope.
      noise_ += epsilon * std::abs(bend(1) * x_[k]) / widths_[k];
    }
  }

  std::optional<witness::Term> along(const Vector& direction, int order) {
    return witness::differentiate([&](double t) { return at(t * direction); }, 0, 0.25, order, noise_);
  }

  std::optional<Shape> measure() {
    const Eigen::Index n = x_.size();
    Shape shape{Vector(n), Vector(n), Matrix(n, n), Matrix(n, n)};
    for (int k = 0; k < n; ++k) {
      const auto slope = along(Vector::Unit(n, k), 1), bend = along(Vector::Unit(n, k), 2);
      if (!slope || !bend) return std::nullopt;
      shape.slope[k] = slope->value, shape.slope_error[k] = slope->error;
      shape.curvature(k, k) = bend->value, shape.curvature_error(k, k) = bend->error;
      for (int j = 0; j < k; ++j) {
        const auto both = along(Vector::Unit(n, j) + Vector::Unit(n, k), 2);
        if (!both) return std::nullopt;
        shape.curvature(j, k) = shape.curvature(k, j) = (both->value - bend->value - shape.curvature(j, j)) / 2;
        shape.curvature_error(j, k) = shape.curvature_error(k, j) =
            (both->error + bend->error + shape.curvature_error(j, j)) / 2;
      }
    }
    return shape;
  }

  /// The last Newton step, with the errors of the derivatives carried through it.
  Maximum polish(const Shape& shape, const Matrix& inverse, double value) const {
    if ((inverse.cwiseAbs() * shape.curvature_error).norm() > 0.1) {
      return without_answer(Estimate::undecided("the function is flat in some direction"));
    }
    const Vector move = inverse * shape.slope;
    // Within a width f is about quadratic, so its curvature changes by less than itself.
    const Vector slope_error =
        shape.slope_error + (shape.curvature_error + move.norm() * shape.curvature.cwiseAbs()) * move.cwiseAbs();
    const Vector error = 2 * inverse.cwiseAbs() * slope_error;
    const double gain = shape.slope.dot(move) / 2, change = shape.curvature.norm();
    Maximum result{.value = {.value = value + gain,
                             .error = gain + shape.slope_error.sum() + 4 * epsilon * std::abs(value),
                             .magnitude = std::max(std::abs(value), change)}};
    for (int k = 0; k < x_.size(); ++k) {
      result.location.push_back({.value = x_[k] + move[k] * widths_[k],
                                 .error = error[k] * widths_[k] + 2 * epsilon * std::abs(x_[k]),
                                 .magnitude = std::max(std::abs(x_[k]), widths_[k])});
    }
    return result;
  }

  const std::function<double(std::span<const double>)>& f_;
  Vector x_, widths_;
  double noise_ = 0;
  std::int64_t evaluations_ = 0;
  bool saw_nan_ = false;
};

}  // namespace

Maximum maximize(const std::function<double(std::span<const double>)>& f, std::span<const double> start) {
  witness::require_positive("the number of variables", static_cast<double>(start.size()));
  for (const double x : start) witness::require_finite("a coordinate of start", x);
  return Climber(f, start).run();
}

}  // namespace hence
