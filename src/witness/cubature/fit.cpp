#include "witness/cubature/fit.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "hence/math/random.hpp"
#include "witness/cubature/slice.hpp"
#include "witness/doubles.hpp"

namespace hence::witness {
namespace {

/// Powell's conjugate directions, with bends in place of maxima: an axis is tilted until moving
/// along it leaves the bends of the axes before it in place.
class Fitter {
 public:
  explicit Fitter(Field& field)
      : field_(field), frame_(field.frame()), base_(generic_point(field.dimension())), order_(field.dimension()) {
    std::iota(order_.begin(), order_.end(), 0);
    std::stable_partition(order_.begin(), order_.end(), [&](int k) { return is_real(k); });
  }

  void run() {
    if (!sweep(false).has_peak && find_support()) sweep(false);
    settle();
    if (has_coupling_ && !field_.chart().has_cone()) try_reverse_order();
    stretch_heavy_tails();
  }

 private:
  struct Progress {
    bool has_peak = false;
    bool is_still = true;
  };

  bool is_real(int k) const { return field_.chart().axes()[k].is_real_line(); }

  void settle() {
    for (int round = 0; round < 24 && !field_.undefined(); ++round) {
      straighten_cones();
      if (sweep(true).is_still) break;
    }
  }

  /// A hierarchy becomes a product only if each variable comes before the ones that it depends on.
  void try_reverse_order() {
    const double before = total_coupling();
    if (before < 0.02) return;
    const Frame first = frame_;
    frame_ = Frame(field_.dimension());
    for (int k = 0; k < field_.dimension(); ++k) move(k, {first.centre[k], first.width(k)});
    const auto scales = std::partition_point(order_.begin(), order_.end(), [&](int k) { return is_real(k); });
    std::reverse(order_.begin(), scales);
    std::reverse(scales, order_.end());
    sweep(false);
    settle();
    if (!(total_coupling() < before)) frame_ = first;
  }

  /// How far the field is from a product in two axes, by its fourth root on a square around the centre.
  double coupling(int j, int k) {
    for (int axis = 0; axis < field_.dimension(); ++axis) fill(base_[axis], 9, field_.z(axis));
    constexpr std::array offsets{0.0, -2.0, 2.0};
    for (int i = 0; i < 9; ++i) {
      field_.z(j)[i] += offsets[i % 3];
      field_.z(k)[i] += offsets[i / 3];
    }
    const std::span<const double> h = field_.evaluate(9).log_abs;
    double sum = 0;
    for (const int i : {4, 5, 7, 8}) {
      const double actual = std::exp((h[i] - h[0]) / 4), product = std::exp((h[i % 3] + h[i - i % 3] - 2 * h[0]) / 4);
      sum += std::fmin(std::abs(actual - product), 1);
    }
    return sum;
  }

  double total_coupling() {
    double sum = 0;
    for (int k = 1; k < field_.dimension(); ++k) {
      for (int j = 0; j < k; ++j) sum += coupling(j, k);
    }
    return sum;
  }

  Progress sweep(bool tilting) {
    Progress progress;
    for (std::size_t place = 0; place < order_.size(); ++place) {
      const int k = order_[place];
      if (tilting && tilt(k, std::span(order_).first(place))) progress.is_still = false;
      const auto bend = find_bend(field_, k, base_);
      if (!bend) continue;
      progress.has_peak = true;
      if (std::abs(bend->centre) > 0.5 || bend->width < 0.6 || bend->width > 1.6) progress.is_still = false;
      move(k, *bend);
    }
    return progress;
  }

  void move(int k, Bend bend) {
    const std::span<double> direction = frame_.direction(k);
    for (std::size_t j = 0; j < direction.size(); ++j) {
      frame_.centre[j] += bend.centre * direction[j];
      direction[j] *= bend.width;
    }
    for (Frame::Funnel& funnel : frame_.funnels) {
      if (funnel.by != k) continue;
      const double factor = std::exp(std::clamp(funnel.rate * bend.centre, -100.0, 100.0));
      for (double& entry : frame_.direction(funnel.axis)) entry *= factor;
      funnel.rate *= bend.width;
    }
  }

  /// The axes among `others` whose shape changes with axis k.
  std::vector<int> coupled_to(int k, std::span<const int> others) {
    const std::size_t n = 2 * others.size() + 2;
    for (int j = 0; j < field_.dimension(); ++j) fill(base_[j], n, field_.z(j));
    for (std::size_t i = 1; i < n; i += 2) field_.z(k)[i] += 1;
    for (std::size_t i = 2; i < n; ++i) field_.z(others[i / 2 - 1])[i] += 1;
    const std::span<const double> h = field_.evaluate(n).log_abs;
    std::vector<int> coupled;
    for (std::size_t i = 2; i < n; i += 2) {
      if (!(std::abs((h[i + 1] - h[i]) - (h[1] - h[0])) < 0.01)) coupled.push_back(others[i / 2 - 1]);
    }
    return coupled;
  }

  /// How axis j's bend moves and widens for each unit along axis k, and its mean width.
  struct Drift {
    double centre = 0;
    double log_width = 0;
    double width = 1;
  };

  std::optional<Drift> drift(int j, int k, double from, double to) {
    std::vector<double> point = base_;
    point[k] = from;
    const auto first = find_bend(field_, j, point);
    point[k] = to;
    const auto last = find_bend(field_, j, point);
    if (!first || !last) return std::nullopt;
    return Drift{(last->centre - first->centre) / (to - from), std::log(last->width / first->width) / (to - from),
                 std::sqrt(first->width * last->width)};
  }

  /// The drift far out on the side with more mass. There a polynomial factor, which mimics one near the peak, has none.
  Drift lasting_drift(int j, int k) {
    const std::span<const double> h = field_.along(k, base_, std::array{-8.0, 8.0}).log_abs;
    const double side = h[1] > h[0] ? 1 : -1;
    return drift(j, k, 4 * side, 12 * side).value_or(Drift{});
  }

  /// Returns whether anything changed much.
  bool tilt(int k, std::span<const int> earlier) {
    if (earlier.empty()) return false;
    bool changed = false;
    for (const int j : coupled_to(k, earlier)) {
      has_coupling_ = true;
      const auto near = drift(j, k, -1, 1);
      if (!near) continue;
      if (is_real(j) && !is_real(k) && std::abs(near->log_width) > 0.02 &&
          adjust_funnel(j, k, lasting_drift(j, k).log_width)) {
        changed = true;
        continue;
      }
      const double shear = near->centre, size = std::abs(shear) / near->width;
      if (size < 0.02) continue;
      // A weak coupling seldom lasts into a logarithm's long tail, where a shear would do harm.
      // Only the rules go that deep, and past three dimensions there are none.
      const bool must_last = size < 0.8 && !is_real(k) && field_.dimension() <= 3;
      if (must_last && !(lasting_drift(j, k).centre / shear > 0.5)) continue;
      const double before = size < 0.8 ? coupling(j, k) : infinity;
      const std::vector<double> untilted(frame_.direction(k).begin(), frame_.direction(k).end());
      for (int i = 0; i < field_.dimension(); ++i) frame_.direction(k)[i] += shear * frame_.direction(j)[i];
      if (coupling(j, k) < (is_real(k) ? 1 : 0.5) * before) {
        changed = changed || size > 0.3;
      } else {
        std::ranges::copy(untilted, frame_.direction(k).begin());
      }
    }
    return changed;
  }

  /// Widths go as whole or half powers of a scale, so other rates are taken for noise.
  bool adjust_funnel(int axis, int by, double rate) {
    const double half_power = frame_.width(by) / 2;
    if (std::abs(rate) < std::max(0.6 * half_power, 0.02)) return false;
    const double change = std::round(rate / half_power) * half_power;
    const auto known = std::find_if(frame_.funnels.begin(), frame_.funnels.end(), [&](const Frame::Funnel& funnel) {
      return funnel.axis == axis && funnel.by == by;
    });
    if (known == frame_.funnels.end()) {
      frame_.funnels.push_back({axis, by, change});
    } else {
      known->rate += change;
    }
    return true;
  }

  void straighten_cones() {
    if (!field_.chart().has_cone()) return;
    for (int k = 0; k < field_.dimension(); ++k) *field_.z(k) = 0;
    field_.evaluate(1);
    for (const int axis : field_.chart().straighten_cones(0)) {
      frame_.centre[axis] = 0;
      for (int k = 0; k < field_.dimension(); ++k) frame_.direction(k)[axis] *= k == axis ? 1 : 0;
    }
  }

  /// Centres the frame on a point where the integrand is not zero, if random points at several scales find one.
  bool find_support() {
    Rng rng({});
    for (const double spread : {1.0, 2.0, 2.0, 4.0, 4.0, 8.0, 16.0, 100.0}) {
      std::vector<double> points(field_.dimension() * Rows::capacity);
      rng.normals(points);
      for (double& z : points) z *= spread;
      for (int k = 0; k < field_.dimension(); ++k)
        std::copy_n(&points[k * Rows::capacity], Rows::capacity, field_.z(k));
      const std::span<const double> h = field_.evaluate(Rows::capacity).log_abs;
      const auto found = std::find_if(h.begin(), h.end(), [](double v) { return std::isfinite(v); });
      if (found == h.end()) continue;
      for (int k = 0; k < field_.dimension(); ++k)
        move(k, {points[k * Rows::capacity + (found - h.begin())] - base_[k], 1});
      return true;
    }
    return false;
  }

  /// How far the height falls from 100 widths out to 10,000, along the sum of the given axes, on its higher side.
  double far_fall(std::span<const int> axes) {
    for (int j = 0; j < field_.dimension(); ++j) fill(base_[j], 4, field_.z(j));
    for (const int k : axes) {
      const std::array places{1e2, 1e4, -1e2, -1e4};
      for (int i = 0; i < 4; ++i) field_.z(k)[i] = places[i] * (1 + base_[k]);
    }
    const std::span<const double> h = field_.evaluate(4).log_abs;
    const double fall = std::fmin(h[0] - h[1], h[2] - h[3]);
    return std::isnan(fall) ? infinity : fall;
  }

  /// Two heavy tails share a radius if the height falls no faster between them than along each, as
  /// an elliptical law's does. A product's falls by the sum.
  void stretch_heavy_tails() {
    std::vector<std::vector<int>> groups;
    for (const int k : order_) {
      const double fall = is_real(k) ? far_fall({&k, 1}) : infinity;
      if (fall > 150) continue;
      const auto shares_radius = [&](const std::vector<int>& group) {
        const double other = far_fall({group.data(), 1});
        return far_fall(std::array{group[0], k}) < std::max(fall, other) + 0.5 * std::min(fall, other);
      };
      if (const auto group = std::find_if(groups.begin(), groups.end(), shares_radius); group != groups.end()) {
        group->push_back(k);
      } else {
        groups.push_back({k});
      }
    }
    frame_.stretched = std::move(groups);
  }

  Field& field_;
  Frame& frame_;
  std::vector<double> base_;
  bool has_coupling_ = false;
  std::vector<int> order_;  // Real axes come first, so that they follow the scales.
};

}  // namespace

void fit_frame(Field& field) { Fitter(field).run(); }

}  // namespace hence::witness
