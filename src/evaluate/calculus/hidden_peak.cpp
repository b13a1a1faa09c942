// Between two samples an integrand could do anything, but its formula can be bounded there.
#include <queue>

#include "evaluate/calculus/piece.hpp"

namespace hence::evaluate {
namespace {

constexpr int most_cells_in_a_gap = 160;
constexpr double log_reach = 340;  // Distances from 10⁻¹⁴⁸ to 10¹⁴⁸ are searched.

struct Cell {
  Sample near;
  Sample far;
  double log_bound = 0;

  double log_ends() const { return std::max(near.value.log_upper(), far.value.log_upper()); }
  double log_mass() const { return log_bound + far.log_t + std::log(-std::expm1(near.log_t - far.log_t)); }
  // The search follows the highest bound, and among equals the narrowest cell.
  bool operator<(const Cell& other) const {
    return log_bound != other.log_bound ? log_bound < other.log_bound
                                        : far.log_t - near.log_t > other.far.log_t - other.near.log_t;
  }
};

class GapSearch {
 public:
  GapSearch(Ray& ray, Bounds& bounds, double log_floor, int& cells)
      : ray_(ray), bounds_(bounds), log_floor_(log_floor), cells_(cells) {}

  Sample sample(double log_t) { return {log_t, ray_.at({std::exp(log_t)})}; }

  std::optional<Real> run(const Sample& near, const Sample& far) {
    // A smooth peak between two good samples is only a little higher than they are.
    log_expected_ = Cell{near, far}.log_ends() + 1;
    open_ = {};
    consider({near, far});
    std::optional<Sample> highest;
    for (int count = 0; count < most_cells_in_a_gap && !open_.empty() && cells_ > 0; ++count) {
      const Cell cell = open_.top();
      open_.pop();
      const Sample middle = sample((cell.near.log_t + cell.far.log_t) / 2);
      const double height = middle.value.log_abs();
      if (!middle.value.may_be_zero() && height - middle.value.relative_error() > log_expected_) {
        log_expected_ = height;
        highest = middle;
      }
      consider({cell.near, middle});
      consider({middle, cell.far});
    }
    if (!highest || highest->value.log_abs() + highest->log_t < log_floor_) return {};
    return ray_.place({std::exp(highest->log_t)}).midpoint();
  }

 private:
  void consider(Cell cell) {
    const Real from = ray_.place({std::exp(cell.near.log_t)});
    const Real to = ray_.place({std::exp(cell.far.log_t)});
    if (std::abs(to.mid - from.mid) < 1e-13 * std::abs(to.mid)) return;
    --cells_;
    cell.log_bound = bounds_.over(from, to).largest_size().log_abs();
    if (cell.log_bound > log_expected_ + 0.01 && cell.log_mass() > log_floor_) open_.push(cell);
  }

  Ray& ray_;
  Bounds& bounds_;
  double log_floor_;
  int& cells_;
  double log_expected_ = 0;
  std::priority_queue<Cell> open_;
};

}  // namespace

std::optional<Real> Piece::find_hidden_peak(Wide magnitude, int& cells) {
  // Every far crest of a wave would pass for a hidden peak, and no bound is known for an inner integral.
  if (has_waves_ || body_.has_binders) return {};
  Bounds bounds(body_, body_.root);
  const double log_end = sides_.size() == 2 ? width_.log_abs() - std::log(2) : log_reach;
  for (Side& side : sides_) {
    GapSearch search(side.ray, bounds, magnitude.log_abs() - 30, cells);
    Sample near = search.sample(-log_reach);
    for (const Sample& far : side.samples) {
      if (far.log_t <= near.log_t || far.log_t >= log_end || !far.value.is_finite()) continue;
      if (const std::optional<Real> peak = search.run(near, far)) return peak;
      near = far;
    }
    if (log_end <= near.log_t) continue;
    if (const std::optional<Real> peak = search.run(near, search.sample(log_end))) return peak;
  }
  return {};
}

}  // namespace hence::evaluate
