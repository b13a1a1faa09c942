#pragma once

#include <array>
#include <cstddef>

#include "witness/arrays.hpp"

// The vector loops of one-dimensional quadrature. Each may read and write up to `slack` entries
// past the end of its arrays.

namespace hence::witness {

/// A panel is a Clenshaw-Curtis rule of this many nodes. Its ends are nodes, so that no jump can
/// hide between two panels.
inline constexpr int panel_size = 32;
using PanelArray = std::array<double, panel_size>;

/// The nodes, from 0 to 1.
const PanelArray& panel_nodes();

/// Spreads a panel's nodes evenly in the distance (`linear`) or in its logarithm, and fills in the other.
void spread_nodes(double from, double to, bool linear, double* distance, double* log_distance);

/// ln(offset + direction · distance), as exact for a small distance as log1p would be.
void log_offset(double offset, double direction, const double* distance, const double* log_distance, std::size_t n,
                double* out);

/// Means over a panel.
struct PanelSums {
  double value = 0;
  double magnitude = 0;
  double error = 0;  ///< From the last four Chebyshev coefficients, with no extrapolation.
  double rounding = 0;

  PanelSums& operator*=(double factor) {
    value *= factor, magnitude *= factor, error *= factor, rounding *= factor;
    return *this;
  }
};

/// Writes value = ±exp(height - scale) and sums it. `rounding` is the error stated for each height.
PanelSums sum_panel(const double* height, const double* log_abs, const double* sign, const double* rounding,
                    double scale, double* value);

/// The value, magnitude and error for values that are already known.
PanelSums sum_values(const double* value);

/// A height that is no lower than its neighbours, and above one of them by this, is a spike: the
/// samples are too far apart to show how high its peak goes.
inline constexpr double spike_drop = 4;

/// The first spike among heights `first` to n - 1, or n.
int find_spike(const double* height, int first, int n);

/// For each of the n - 1 cells, about the logarithm of its width times its higher end. Returns the greatest.
double cell_masses(const double* position, const double* height, int n, double* mass);

/// The first of the greatest heights. None is NaN.
int find_top(const double* height, int n);

/// u = centre + scale · sinh t and weight = du/dt, at t = first, first + step, …
void sinh_nodes(double first, double step, double centre, double scale, std::size_t n, double* u, double* weight);

/// Replaces u by origin + unit · sinh u, and multiplies `weight` by the derivative. |u| is below 700.
void sinh_map(double origin, double unit, std::size_t n, double* u, double* weight);

inline constexpr int residues = 16;

/// Sums over a batch, with the values kept apart by their index modulo `residues`.
struct ResidueSums {
  std::array<double, residues> value{};
  double magnitude = 0;
  double rounding = 0;
};

/// Sums ±weight · exp(log_abs + log_weight - scale). The size is a multiple of `residues`.
ResidueSums sum_residues(const Values& values, const double* log_weight, const double* weight, double scale);

}  // namespace hence::witness
