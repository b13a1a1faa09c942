#include "witness/cubature/sampled.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "hence/math/random.hpp"
#include "witness/arrays.hpp"
#include "witness/sampling/kernels.hpp"

namespace hence::witness {
namespace {

constexpr int cells = 128;
using Cells = std::array<double, cells>;

/// Edges that are equally spaced in t. Where there are islands, half of the edges go to them.
std::vector<double> choose_edges(const Reach& reach) {
  const int on_islands = static_cast<int>(std::min<std::size_t>(reach.islands.size(), cells / 2)),
            even = cells - on_islands;
  std::vector<double> edges = Grid(reach.lower, (reach.upper - reach.lower) / even, even + 1).z;
  edges.resize(even + 1);
  for (int i = 0; i < on_islands; ++i)
    edges.push_back(reach.islands[i * (reach.islands.size() - 1) / (on_islands - 1)]);
  std::sort(edges.begin(), edges.end());
  return edges;
}

/// The mass between each two edges along an axis, by the trapezoid rule and in any unit.
Cells weigh_cells(Field& field, int axis, std::span<const double> edges) {
  const std::span<double> h = field.along(axis, generic_point(field.dimension()), edges).log_abs;
  std::ranges::replace_if(
      h, [](double height) { return !(height < HUGE_VAL); }, -HUGE_VAL);
  const double top = std::ranges::max(h);
  for (double& height : h) height = top == -HUGE_VAL ? 1 : std::exp(height - top);
  Cells mass{};
  for (int i = 0; i < cells; ++i) mass[i] = (h[i] + h[i + 1]) * (edges[i + 1] - edges[i]);
  return mass;
}

/// A density for one axis that is constant between each two edges.
class Histogram {
 public:
  Histogram(std::vector<double> edges, const Cells& mass, double caution)
      : edges_(std::move(edges)), caution_(caution) {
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

  /// The quantiles below the first and above the second lie in the few outermost cells.
  std::pair<double, double> rims() const { return {pieces_[3].end, pieces_[cells - 4].start}; }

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

/// Gives a share of the total to the masses' cube roots.
void fatten(Cells& mass, double share) {
  Cells roots{};
  std::ranges::transform(mass, roots.begin(), [](double m) { return std::cbrt(m); });
  const double ratio =
      std::accumulate(mass.begin(), mass.end(), 0.0) / std::accumulate(roots.begin(), roots.end(), 0.0);
  for (int i = 0; i < cells; ++i) mass[i] = std::lerp(mass[i], ratio * roots[i], share);
}

class Proposal {
 public:
  Proposal(Field& field, std::span<const Reach> reaches) : field_(field) {
    for (int k = 0; k < field.dimension(); ++k) {
      const std::vector<double> edges = choose_edges(reaches[k]);
      axes_.emplace_back(edges, weigh_cells(field, k, edges), 0.1 / (field.dimension() + 1));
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

  /// Adds the weights of a batch's points in the outermost cells to `rims`, which has two entries for each axis.
  void add_rims(const CubePoints& points, const Values& values, std::span<Wide> rims) const {
    for (int k = 0; k < field_.dimension(); ++k) {
      const auto [low, high] = axes_[k].rims();
      const std::span<const double> p = points[k];
      for (std::size_t i = find_outside(p, 0, low, high); i < p.size(); i = find_outside(p, i + 1, low, high)) {
        rims[2 * k + (p[i] < low ? 0 : 1)] += Wide::from_log(values.log_abs[i]);
      }
    }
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
      // Tails that are joint, and not a product, need each axis's to be fatter than its own.
      if (mean < 1.0 / 16) fatten(mass, std::min(0.3, 0.8 / static_cast<double>(n)));
      axes_[k].set_mass(mass);
    }
    return true;
  }

 private:
  Field& field_;
  std::vector<Histogram> axes_;
  Rows scratch_{1};
};

/// The integral over the box of reaches, and the mass in its rims.
Estimate sample_box(Field& field, std::span<const Reach> reaches, const MonteCarloOptions& options,
                    std::span<Wide> rims) {
  Proposal proposal(field, reaches);
  // These draws only shape the proposal, so the estimate is unbiased whatever they are.
  Rng rng{{.seed = options.seed, .stream = 1}};
  for (const std::size_t batches : {4, 8, 16, 32}) {
    if (static_cast<std::int64_t>(8 * batches * Rows::capacity) > options.max_draws) break;
    if (!proposal.adapt(rng, batches)) break;
  }
  const double jitter = field.jitter();
  double count = 0;
  const auto weigh = [&](const CubePoints& points, const Values& out) {
    const Values values = proposal.weigh(points);
    proposal.add_rims(points, values, rims);
    count += static_cast<double>(points.size());
    std::ranges::copy(values.log_abs, out.log_abs.begin());
    std::ranges::copy(values.sign, out.sign.begin());
    affine(jitter, 1, values.rounding.data(), points.size(), out.rounding.data());
  };
  Estimate result = sobol_mean_exp(field.dimension(), weigh, options);
  for (Wide& rim : rims) rim /= count;
  return result;
}

}  // namespace

Estimate integrate_by_sampling(Field& field, std::vector<Reach> reaches, MonteCarloOptions options) {
  // Away from the lines that the reaches were found on, mass may go further. Then the box has to grow.
  for (int attempt = 0; attempt < 4 && options.max_draws > 0; ++attempt) {
    std::vector<Wide> rims(2 * reaches.size());
    Estimate result = sample_box(field, reaches, options, rims);
    if (result.status == Status::undefined) {
      return field.undefined().value_or(
          Estimate::undecided("the integrand is NaN at a remote point that may have mass"));
    }
    if (!result.has_value()) return result;
    bool holds_all = true;
    for (std::size_t k = 0; k < rims.size(); ++k) {
      if (rims[k] < 1e-3 * std::min(result.error, options.tolerance * result.magnitude)) continue;
      holds_all = false;
      (k % 2 == 0 ? reaches[k / 2].lower : reaches[k / 2].upper) += k % 2 == 0 ? -3 : 3;
    }
    if (holds_all) return result;
    options.max_draws -= result.evaluations / 2;
  }
  return Estimate::undecided("the mass reaches beyond every box that was sampled");
}

}  // namespace hence::witness
