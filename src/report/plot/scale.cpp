#include "report/plot/scale.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "report/escape.hpp"

namespace hence::report {
namespace {

constexpr double most_intervals = 6;
constexpr double largest_shown = 1e300;  // so that differences are finite

/// The least of 1, 2 and 5 times a power of ten that is at least `size`.
double round_step(double size) {
  const double decade = std::pow(10, std::floor(std::log10(size)));
  for (const double multiple : {1, 2, 5}) {
    if (multiple * decade >= size) return multiple * decade;
  }
  return 10 * decade;
}

std::vector<double> multiples_between(double low, double high, double step) {
  std::vector<double> values;
  const double first = std::ceil(low / step - 1e-9);
  for (int i = 0; i <= most_intervals && first + i <= high / step + 1e-9; ++i)
    values.push_back((first + i) * step + 0.0);
  return values;
}

}  // namespace

std::string number_label(double value, int digits) {
  constexpr std::array<std::string_view, 10> raised = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  const std::string text = fmt::format("{:.{}g}", value, digits);
  const std::size_t mark = text.find('e');
  std::string label = replace_all(text.substr(0, mark), "-", "−");
  if (mark == std::string::npos) return label;
  label = label == "1" ? "10" : label + "×10";
  for (const char c : std::to_string(std::stoi(text.substr(mark + 1)))) label += c == '-' ? "⁻" : raised.at(c - '0');
  return label;
}

Scale::Scale(const std::vector<double>& values, bool logarithmic, double margin)
    : logarithmic_(logarithmic), low_(std::numeric_limits<double>::infinity()), high_(-low_) {
  for (const double value : values) {
    if (!shows(value)) continue;
    low_ = std::min(low_, transformed(value));
    high_ = std::max(high_, transformed(value));
  }
  if (low_ > high_) low_ = high_ = 0;
  const double size = std::max(std::abs(low_), std::abs(high_));
  if (high_ - low_ <= std::max(1e-9 * size, 1 / largest_shown)) {
    const double reach = logarithmic || size < 1 / largest_shown ? 1 : size / 2;
    low_ -= reach;
    high_ += reach;
  }
  const double spare = margin * (high_ - low_);
  if (logarithmic || low_ != 0) low_ -= spare;
  high_ += spare;
}

bool Scale::shows(double value) const { return std::abs(value) < largest_shown && (!logarithmic_ || value > 0); }

double Scale::transformed(double value) const { return logarithmic_ ? std::log10(std::max(value, 0.0)) : value; }

double Scale::operator()(double value) const {
  return std::fmin(std::fmax((transformed(value) - low_) / (high_ - low_), -1), 2);
}

std::vector<Tick> Scale::ticks() const {
  std::vector<Tick> ticks;
  if (logarithmic_ && std::floor(high_) > std::ceil(low_)) {
    const double step = round_step(std::max(1.0, (high_ - low_) / most_intervals));
    const int digits = high_ < 5 ? 5 : 1;  // either no label has an exponent, or all but the least do
    for (const double exponent : multiples_between(low_, high_, step)) {
      const double value = std::pow(10, exponent);
      ticks.push_back({value, number_label(value, digits)});
    }
    return ticks;
  }
  const double low = logarithmic_ ? std::pow(10, low_) : low_;
  const double high = logarithmic_ ? std::pow(10, high_) : high_;
  const double step = round_step((high - low) / most_intervals);
  const int digits = std::max(std::abs(low), std::abs(high)) / step > 1e4 ? 12 : 5;
  for (const double value : multiples_between(low, high, step)) ticks.push_back({value, number_label(value, digits)});
  return ticks;
}

}  // namespace hence::report
