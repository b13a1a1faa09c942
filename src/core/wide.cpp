#include "hence/core/wide.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

namespace hence {
namespace {

// Each constant is a double plus its remainder, so that a large multiple keeps its fraction.
constexpr double ln2_low = 2.3190468138462996e-17;
constexpr double log10_2 = 0.3010299956639812;
constexpr double log10_2_low = -2.8037281277851704e-18;

// Past this exponent a double has no digits left for the mantissa.
constexpr double largest_exact_exponent = 0x1p52;

}  // namespace

Wide Wide::from_log(double log_abs, double sign) {
  if (std::abs(log_abs) < 700 || !std::isfinite(log_abs)) return sign * std::exp(log_abs);
  const double exponent = std::round(log_abs * std::numbers::log2e);
  if (std::abs(exponent) > largest_exact_exponent) return {sign, exponent};
  const double rest = std::fma(-exponent, std::numbers::ln2, log_abs) - exponent * ln2_low;
  return {sign * std::exp(rest), exponent};
}

double Wide::log_abs() const {
  if (std::abs(exponent_) < 1000) return std::log(std::abs(to_double()));
  return std::fma(exponent_, std::numbers::ln2, std::log(std::abs(mantissa_)) + exponent_ * ln2_low);
}

std::string to_string(Wide x, int digits) {
  if (x.is_nan()) return "nan";
  if (x.sign() == 0) return "0";
  if (std::abs(x.exponent()) < 1020) return fmt::format("{:.{}g}", x.to_double(), digits);

  const double decades = std::floor(x.exponent() * log10_2);
  if (std::abs(x.exponent()) > largest_exact_exponent) return fmt::format("{}e{:+.0f}", x.sign(), decades);
  const double fraction = std::fma(x.exponent(), log10_2, -decades) + x.exponent() * log10_2_low;
  // fmt rounds the mantissa and carries into its own small exponent, which joins ours.
  const std::string text = fmt::format("{:.{}e}", x.mantissa() * std::pow(10.0, fraction), std::max(digits - 1, 0));
  const std::size_t mark = text.find('e');
  std::string mantissa = text.substr(0, mark);
  if (digits > 1) mantissa.erase(mantissa.find_last_not_of('0') + 1);
  if (mantissa.back() == '.') mantissa.pop_back();
  return fmt::format("{}e{:+.0f}", mantissa, decades + std::stoi(text.substr(mark + 1)));
}

}  // namespace hence
