#include "witness/interval/resolution.hpp"

#include <algorithm>

namespace hence::witness {

double grain(const Ray& ray, double distance) {
  const bool uses_logs = !ray.reads_x && distance < 0x1p-20 * std::abs(ray.anchor);
  return uses_logs ? distance : std::max(std::abs(ray.x(distance)), distance);
}

void snap_nodes(const Ray& ray, double* distance, double* log_distance) {
  for (int k = 0; k < panel_size; ++k) {
    distance[k] = ray.direction * (ray.x(distance[k]) - ray.anchor);
    log_distance[k] = std::log(distance[k]);
  }
}

void restore_nodes(const PanelArray& actual, double* values) {
  // Barycentric interpolation. The factor 4 keeps the products of differences near 1.
  PanelArray weight{}, restored{};
  for (int j = 0; j < panel_size; ++j) {
    double product = 1;
    for (int k = 0; k < panel_size; ++k) product *= k == j ? 1 : 4 * (actual[j] - actual[k]);
    if (product == 0) return;
    weight[j] = 1 / product;
  }
  for (int k = 0; k < panel_size; ++k) {
    const double node = panel_nodes()[k];
    restored[k] = values[k];
    if (node == actual[k]) continue;
    double change = 0, total = 0;
    for (int j = 0; j < panel_size; ++j) {
      const double term = weight[j] / (node - actual[j]);
      change += term * (values[j] - values[k]);
      total += term;
    }
    restored[k] += change / total;
  }
  if (std::all_of(restored.begin(), restored.end(), [](double v) { return std::isfinite(v); })) {
    std::copy(restored.begin(), restored.end(), values);
  }
}

std::optional<double> find_pole(Sampler& sampler, const Ray& ray, double distance) {
  constexpr int half = Sampler::capacity / 2, margin = 64;
  const double size = std::max(std::abs(ray.x(distance)), distance);
  const double spacing = std::nextafter(size, infinity) - size;
  if (distance <= half * spacing) return std::nullopt;

  sampler.clear();
  for (int i = 0; i < 2 * half; ++i) {
    *sampler.distance(i) = distance + (i - half) * spacing;
    *sampler.log_distance(i) = std::log(*sampler.distance(i));
  }
  sampler.add(ray, 2 * half);
  sampler.evaluate();
  const double* h = sampler.log_abs(0);
  const auto k = std::max_element(h + margin, h + 2 * half - margin) - h;
  // A pole falls as far over its first few doubles as over the next sixty; a smooth peak or a jump does not.
  const auto falls_at_once = [&](int side) {
    const double first = h[k] - h[k + 4 * side], next = h[k + 4 * side] - h[k + margin * side];
    return next > 1e-3 && next < infinity && first > 0.2 * next;
  };
  const bool is_peak = h[k] >= std::max(h[k - 1], h[k + 1]);
  if (h[k] == infinity || (is_peak && (falls_at_once(-1) || falls_at_once(1)))) return *sampler.x(k);
  return std::nullopt;
}

}  // namespace hence::witness
