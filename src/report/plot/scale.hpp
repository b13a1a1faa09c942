#pragma once

#include <string>
#include <vector>

namespace hence::report {

struct Tick {
  double value = 0;
  std::string label;
};

/// Maps an axis's values to fractions of its length.
class Scale {
 public:
  /// Fits all of `values` that it can show, with `margin` of the length spare at each end that is not zero.
  Scale(const std::vector<double>& values, bool logarithmic, double margin);

  bool shows(double value) const;
  /// 0 at the low end and 1 at the high end. What is too low to show is below 0.
  double operator()(double value) const;
  std::vector<Tick> ticks() const;

 private:
  double transformed(double value) const;

  bool logarithmic_;
  double low_;  // both after the transformation
  double high_;
};

/// A number to at most `digits` significant digits, as "0.25" or "−3×10⁻⁷".
std::string number_label(double value, int digits);

}  // namespace hence::report
