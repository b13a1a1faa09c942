#include "witness/cubature/sampled.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "hence/math/random.hpp"
#include "witness/cubature/kernels.hpp"
#include "witness/interval/kernels.hpp"
#include "witness/sampling/kernels.hpp"

namespace hence::witness {
namespace {

constexpr int cells = 128;
using Cells = std::array<double, cells>;

/// A density for one axis that is constant in each of its cells, which are equal in t.
class Histogram {
 public:
  Histogram(Reach reach, const Cells& mass, double caution)
      : edges_(Grid(reach.lower, (reach.upper - reach.lower) / cells, cells + 1).z), caution_(caution) {
    set_mass(mass);
  }

  const Cells& mass() const { return mass_; }

  /// A share of the draws is spread evenly, so that mass that the fit has missed is still seen.
  void set_mass(const Cells& mass) {
    const double total = std::accumulate(mass.begin(), mass.end(), 0.0);
    double below = 0;
    for (int i = 0, next = 0; i < cells; ++i) {
      mass_[i] = (1 - caution_) * mass[i] / total + caution_ / cells;
      const double slope = (edges_[i + 1] - edges_[i]) / mass_[i];
      pieces_[i] = {below, i + 1 < cells ? below + mass_[i] : 1, slope, std::log(slope)};
      below = pieces_[i].end;
      for (; next < guides && next < below * guides; ++next) guide_[next] = static_cast<std::uint8_t>(i);
    }
  }

  int cell_of(double p) const {
    int i = guide_[static_cast<int>(p * guides)];
    while (p > pieces_[i].end) ++i;
    return i;
  }

  /// Writes the quantiles of p, and adds their log weights.
  void draw(std::span<const double> p, double* z, double* log_weight) const {
    for (std::size_t i = 0; i < p.size(); ++i) {
      const int cell = cell_of(p[i]);
      const Piece& piece = pieces_[cell];
      z[i] = edges_[cell] + (p[i] - piece.start) * piece.slope;
      log_weight[i] += piece.log_slope;
    }
  }

 private:
  struct Piece {
    double start, end, slope, log_slope;
  };
  static constexpr int guides = 4096;

  std::vector<double> edges_;
  double caution_;
  Cells mass_{};
  std::array<Piece, cells> pieces_{};
  std::array<std::uint8_t, guides> guide_{};  // The first cell that each small range of p meets.
};

void smooth(Cells& values, int passes) {
  for (int pass = 0; pass < passes; ++pass) {
    double before = values[0];
    for (int i = 0; i < cells; ++i) {
      const double mean = (before + 2 * values[i] + values[std::min(i + 1, cells - 1)]) / 4;
      before = std::exchange(values[i], mean);
    }
  }
}

class Proposal {
 public:
  Proposal(Field& field, std::span<const Reach> reaches) : field_(field) {
    for (int k = 0; k < field.dimension(); ++k) {
      const AxisProfile profile = take_profile(field, k, reaches[k], cells);
      Cells mass{};
      for (int i = 0; i < cells; ++i) mass[i] = std::isfinite(profile.value[i]) ? std::abs(profile.value[i]) : 1;
      // Mass may reach further away from the line that the profile was taken on.
      axes_.emplace_back(reaches[k], mass, 0.1 / (field.dimension() + 1));
    }
  }

  /// The field over the proposal's density, at the points that have these quantiles.
  Values weigh(const CubePoints& points) {
    double* log_weight = scratch_[0];
    fill(0, points.size(), log_weight);
    for (int k = 0; k < field_.dimension(); ++k) axes_[k].draw(points[k], field_.z(k), log_weight);
    const Values values = field_.evaluate(points.size());
    add_log_jacobian(log_weight, values);
    return values;
  }

  /// One step of VEGAS (Lepage, 1978): each cell's mass is scaled by the root mean square of its
  /// weights. Returns false, having changed nothing, if the weights are even enough.
  bool adapt(Rng& rng, std::size_t batches) {
    constexpr std::size_t batch = Rows::capacity;
    const std::size_t n = field_.dimension();
    std::vector<double> uniforms(batches * n * batch), weights(batches * batch);
    rng.uniforms(uniforms);
    const auto points = [&](std::size_t b) {
      return CubePoints(std::span(uniforms).subspan(b * n * batch, n * batch), batch);
    };
    for (std::size_t b = 0; b < batches; ++b) std::ranges::copy(weigh(points(b)).log_abs, &weights[b * batch]);
    const double top = heights(weights.data(), nullptr, weights.size(), weights.data());
    if (!std::isfinite(top)) return false;
    affine(-top, 1, weights.data(), weights.size(), weights.data());
    affine_exp(0, 1, weights.data(), weights.size(), weights.data());
    const Tally tally = tally_values(weights, 1, 0);
    const double mean = tally.sum1 / tally.count, mean_square = tally.sum2 / tally.count;
    if (mean_square < 1.25 * mean * mean && 1 < 2.5 * mean) return false;

    for (std::size_t k = 0; k < n; ++k) {
      Cells squares{}, counts{}, mass = axes_[k].mass();
      for (std::size_t i = 0; i < weights.size(); ++i) {
        const int cell = axes_[k].cell_of(points(i / batch)[static_cast<int>(k)][i % batch]);
        squares[cell] += weights[i] * weights[i];
        counts[cell] += 1;
      }
      smooth(squares, 8);
      smooth(counts, 8);
      for (int i = 0; i < cells; ++i) mass[i] *= std::sqrt((squares[i] + 0.3 * mean_square) / (counts[i] + 0.3));
      smooth(mass, 1);
      axes_[k].set_mass(mass);
    }
    return true;
  }

 private:
  Field& field_;
  std::vector<Histogram> axes_;
  Rows scratch_{1};
};

}  // namespace

Estimate integrate_by_sampling(Field& field, std::span<const Reach> reaches, const MonteCarloOptions& options) {
  Proposal proposal(field, reaches);
  // These draws only shape the proposal, so the estimate is unbiased whatever they are.
  Rng rng{{.seed = options.seed, .stream = 1}};
  for (const std::size_t batches : {4, 8, 16, 32}) {
    if (static_cast<std::int64_t>(8 * batches * Rows::capacity) > options.max_draws || !proposal.adapt(rng, batches))
      break;
  }
  const double jitter = field.jitter();
  const auto weigh = [&](const CubePoints& points, const Values& out) {
    const Values values = proposal.weigh(points);
    std::ranges::copy(values.log_abs, out.log_abs.begin());
    std::ranges::copy(values.sign, out.sign.begin());
    affine(jitter, 1, values.rounding.data(), points.size(), out.rounding.data());
  };
  return sobol_mean_exp(field.dimension(), weigh, options);
}

}  // namespace hence::witness
