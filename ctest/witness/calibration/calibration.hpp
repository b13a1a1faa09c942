#pragma once

#include <cmath>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "hence/core/estimate.hpp"
#include "hence/math/random.hpp"

namespace hence::calibration {

/// Draws a family's parameters, and remembers them for the message.
class Draw {
 public:
  explicit Draw(RandomKey key) : rng_(key) {}

  double uniform(double low, double high) { return keep(low + (high - low) * rng_.uniform()); }
  double log_uniform(double low, double high) { return keep(low * std::pow(high / low, rng_.uniform())); }
  double signed_log_uniform(double low, double high) {
    return choice(2) == 0 ? log_uniform(low, high) : -log_uniform(low, high);
  }
  int choice(int n) { return static_cast<int>(keep(std::floor(n * rng_.uniform()))); }
  std::uint64_t seed() { return rng_(); }

  const std::vector<double>& drawn() const { return drawn_; }

 private:
  double keep(double value) { return drawn_.emplace_back(value); }

  Rng rng_;
  std::vector<double> drawn_;
};

/// A closed form, worked in long double.
struct Truth {
  long double log_abs = 0;
  double sign = 1;
  bool diverges = false;

  static Truth of(long double value) { return {std::log(std::abs(value)), value < 0 ? -1.0 : 1.0}; }
};

struct Trial {
  Estimate estimate;
  Truth truth;
};

struct Family {
  std::string name;
  std::function<Trial(Draw&)> trial;
  double decisive = 1e-6;   ///< A trial is decided if its error bar is within this share of ∫|f|.
  bool is_in_scope = true;  ///< Otherwise it need not be decided, but still must not be wrong.
};

std::vector<Family> interval_families();

/// By the rules in two and three dimensions, or `sampled` in any number.
std::vector<Family> domain_families(bool sampled);

/// Prints how often Monte Carlo's error bars miss. Returns whether that is as rare as they state.
bool check_coverage(int runs, std::uint64_t seed, const std::string& name);

}  // namespace hence::calibration
