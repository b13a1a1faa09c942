#pragma once

#include <vector>

#include "witness/cubature/field.hpp"

namespace hence::witness {

/// Where one-dimensional quadrature finds mass along an axis. It looks much harder than a frame's
/// fit does, and finds the second of twin peaks, as a high moment's integrand has.
struct Scan {
  std::vector<double> places;  ///< In order, and dense where the field changes fast.
  bool is_split = false;       ///< A gap with no mass lies between two of them.
};

/// Heights `depth` below the top count as no mass.
Scan scan_axis(Field& field, int axis, double depth);

}  // namespace hence::witness
