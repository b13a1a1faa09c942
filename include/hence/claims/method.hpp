#pragma once

#include <string_view>

namespace hence {

/// A way to find a value without the closed form, and the relative tolerance that it is held to.
struct Method {
  std::string_view name;
  double tolerance = 0;
  bool sampled = false;  ///< Whether its error bar is statistical.
};

/// Every tolerance of the suite. docs/verdicts.md gives the reasons.
namespace method {

inline constexpr Method quadrature{"quadrature", 1e-10};
inline constexpr Method cubature{"quadrature in 2 or 3 dimensions", 1e-8};
inline constexpr Method monte_carlo{"Monte Carlo", 3e-3, true};
inline constexpr Method sobol{"Monte Carlo on Sobol points", 3e-4, true};
inline constexpr Method enumeration{"enumeration", 1e-12};
inline constexpr Method direct{"direct evaluation", 1e-12};
inline constexpr Method printed{"the printed formula", 1e-12};
inline constexpr Method derivative{"numerical derivative", 1e-7};
inline constexpr Method optimum{"numerical optimum", 1e-6};
inline constexpr Method limit{"extrapolated limit", 1e-6};

}  // namespace method

/// A witness must refute a closed form that is wrong by this many tolerances: 1% for Monte Carlo
/// and 0.1% on Sobol points. One tolerance is allowed, one is the error bar, and the estimate may
/// lean towards the wrong value by one more.
inline constexpr double tolerances_caught = 10.0 / 3;

/// A witness whose tolerance would have to be wider than this says nothing.
inline constexpr double widest_tolerance = 0.1;

/// The chance that one sampled error bar misses the truth.
inline constexpr double false_alarm_per_estimate = 1e-10;

}  // namespace hence
