#include "witness/differences.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "witness/doubles.hpp"

namespace hence::witness {

double measure_noise(const std::function<double(double)>& f, double x, double step) {
  // To one side, so that a kink at x is not taken for noise; and by an odd step, whose multiples round.
  std::array<double, 12> v{};
  for (std::size_t i = 0; i < v.size(); ++i) v[i] = f(x + 0.0371 * step * static_cast<double>(i + 15));
  double noise = 0;
  for (std::size_t i = 4; i < v.size(); ++i) {
    noise = std::max(noise, std::abs((v[i] + v[i - 4]) - 4 * (v[i - 1] + v[i - 3]) + 6 * v[i - 2]) / 4);
  }
  return noise;
}

std::optional<Term> differentiate(const std::function<double(double)>& f, double x, double step, int order,
                                  double least_noise) {
  const double least = 64 * epsilon * std::abs(x);
  step = std::ldexp(1.0, std::ilogb(step));
  const double centre = f(x), scatter = least_noise + measure_noise(f, x, std::max(0x1p-26 * step, least));

  // `gaps` holds the right-hand difference less the left-hand one, which vanishes unless there is a kink.
  std::vector<Term> differences, gaps;
  double wider_odd = std::nan("");
  for (int level = 0; level < 32 && step > least; ++level, step /= 2) {
    const double right = f(x + step), left = f(x - step);
    const double odd = right - left, even = (right - centre) + (left - centre);
    const double noise = scatter + epsilon * (std::abs(right) + std::abs(left) + std::abs(x * odd / step));
    if (!std::isfinite(even)) {
      differences.clear();
      gaps.clear();
    } else if (order == 1) {
      differences.push_back({odd / (2 * step), noise / step});
      gaps.push_back({even / step, 4 * noise / step});
    } else if (std::isfinite(wider_odd)) {
      const double square = step * step;
      differences.push_back({even / square, 4 * noise / square});
      gaps.push_back({(wider_odd - 2 * odd) / square, 8 * noise / square});
    }
    wider_odd = odd;
  }
  auto result = richardson(differences, 2);
  const auto gap = extrapolate_sequence(gaps);
  if (!result || !gap || std::abs(gap->value) > 2 * gap->error) return std::nullopt;
  return result;
}

}  // namespace hence::witness
