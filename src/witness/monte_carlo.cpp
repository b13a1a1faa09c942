#include "hence/witness/monte_carlo.hpp"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "hence/math/random.hpp"
#include "witness/require.hpp"
#include "witness/sampling/error_bar.hpp"
#include "witness/sampling/sobol.hpp"

namespace hence {
namespace {

using witness::Sobol;
using witness::Tally;

using Buffer = std::array<double, max_sample_batch>;

/// The block number of the draws that set a run's units. They are not counted in its mean.
constexpr std::uint64_t pilot_block = ~std::uint64_t{0};

/// FNV-1a, since std::hash may differ between standard libraries.
std::uint64_t stream_of(const std::string& claim) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const unsigned char c : claim) hash = (hash ^ c) * 0x100000001b3;
  return hash;
}

Rng stream(const MonteCarloOptions& options, std::uint64_t block) {
  return Rng{{.seed = options.seed, .stream = stream_of(options.claim), .block = block}};
}

/// Calls a caller's function on one batch, in either of its forms, and tallies the values.
template <class Source, class Output>
class Batches {
 public:
  static constexpr bool by_logarithm = !std::is_same_v<Output, std::span<double>>;

  Batches(const std::function<void(Source, Output)>& f, std::size_t size) : f_(f), size_(size) {}

  /// Chooses units from a batch. Returns false if it is all zeros.
  bool calibrate(Source source) {
    Scratch scratch;
    const std::span<double> raw = call(source, scratch).log_abs;
    double top = -HUGE_VAL;
    for (const double v : raw) top = std::max(top, by_logarithm ? v : std::logb(v));
    if (top == -HUGE_VAL) return false;
    if (top < HUGE_VAL) scale_ = by_logarithm ? top : std::max(top, -1000.0);
    const double mean = tally(scratch).sum1 / static_cast<double>(size_);
    if (std::isfinite(mean)) shift_ = mean;
    return true;
  }

  witness::Units units() const { return {by_logarithm ? Wide::from_log(scale_) : Wide(1, scale_), shift_}; }

  Tally operator()(Source source) const {
    Scratch scratch;
    call(source, scratch);
    return tally(scratch);
  }

 private:
  struct alignas(64) Scratch {
    Buffer first, sign, rounding;
  };

  Values view(Scratch& s) const {
    return {{s.first.data(), size_}, {s.sign.data(), size_}, {s.rounding.data(), size_}};
  }

  Values call(Source source, Scratch& scratch) const {
    const Values values = view(scratch);
    if constexpr (by_logarithm) {
      witness::reset(values);
      f_(source, values);
    } else {
      f_(source, values.log_abs);
    }
    return values;
  }

  Tally tally(Scratch& scratch) const {
    const Values values = view(scratch);
    if (!by_logarithm) return witness::tally_values(values.log_abs, std::ldexp(1.0, -static_cast<int>(scale_)), shift_);
    const double rounding = witness::exponentiate(values, nullptr, scale_).rounding;
    Tally result = witness::tally_values(values.log_abs, 1, shift_);
    result.rounding = rounding;
    return result;
  }

  const std::function<void(Source, Output)>& f_;
  std::size_t size_;
  double scale_ = 0;  // The logarithm of the unit: natural for logarithms, and binary for values.
  double shift_ = 0;
};

template <class Body>
void for_each_index(std::size_t n, bool parallel, const Body& body) {
  if (parallel) return tbb::parallel_for(std::size_t{0}, n, body);
  for (std::size_t i = 0; i < n; ++i) body(i);
}

void validate(const MonteCarloOptions& options) {
  witness::require_positive("tolerance", options.tolerance);
  witness::require_probability("false_alarm", options.false_alarm);
  witness::require_positive("max_draws", static_cast<double>(options.max_draws));
}

template <class Output>
Estimate independent_mean(const std::function<void(Rng&, Output)>& draw, const MonteCarloOptions& options) {
  validate(options);
  Batches<Rng&, Output> batches(draw, max_sample_batch);
  Rng pilot = stream(options, pilot_block);
  for (int i = 0; i < 64 && !batches.calibrate(pilot);) ++i;

  // A round is cut into a fixed number of shares, which are added in order. So memory is flat, and
  // the sum does not depend on which thread took which.
  constexpr std::int64_t block_size = 8 * max_sample_batch, max_shares = 512;
  const std::int64_t max_blocks = (options.max_draws - 1) / block_size + 1;
  std::vector<Tally> shares;
  witness::StoppingRule rule(options, batches.units());
  Tally total;
  for (std::int64_t done = 0, goal = std::min<std::int64_t>(2, max_blocks); done < goal;) {
    const std::int64_t blocks = goal - done, count = std::min(blocks, max_shares);
    shares.assign(count, {});
    for_each_index(count, options.parallel, [&](std::int64_t share) {
      Tally sum;
      for (std::int64_t block = done + share; block < goal; block += count) {
        Rng rng = stream(options, block);
        for (std::int64_t i = 0; i < block_size; i += max_sample_batch) sum += batches(rng);
      }
      shares[share] = sum;
    });
    for (const Tally& share : shares) total += share;
    done = goal;
    const double shortfall = rule.shortfall(total, witness::independent_spread(total));
    if (shortfall <= 1) break;
    const double growth = std::clamp(shortfall * shortfall, 1.05, 4.0);
    goal = std::min(static_cast<std::int64_t>(std::ceil(growth * static_cast<double>(done))), max_blocks);
  }
  return rule.result();
}

/// One scrambling of the Sobol sequence, and the tally of its points so far.
struct Replicate {
  std::vector<std::uint64_t> keys;
  Tally tally;

  Replicate(int dimension, Rng& rng) : keys(dimension) { rng.bits(keys); }
};

witness::Spread spread_between(const std::vector<Replicate>& replicates, const Tally& total) {
  const auto n = static_cast<double>(replicates.size());
  double squares = 0;
  for (const Replicate& r : replicates) squares += std::pow(r.tally.sum1 / r.tally.count - total.sum1 / total.count, 2);
  return {std::sqrt(squares / (n * (n - 1))), n - 1};
}

template <class Output>
Estimate scrambled_mean(int dimension, const std::function<void(const CubePoints&, Output)>& f,
                        const MonteCarloOptions& options) {
  validate(options);
  witness::require_between("dimension", dimension, 1, Sobol::max_dimension);
  const Sobol sobol(dimension);
  Batches<const CubePoints&, Output> batches(f, Sobol::batch_size);
  Rng rng = stream(options, 0);
  std::vector<double> pilot_points(dimension * Sobol::batch_size);
  const Replicate pilot(dimension, rng);
  for (std::uint32_t batch = 0; batch < 256; ++batch) {
    sobol.fill(batch, pilot.keys, pilot_points);
    if (batches.calibrate({pilot_points, Sobol::batch_size})) break;
  }

  constexpr int replicate_count = 32;
  std::vector<Replicate> replicates;
  replicates.reserve(replicate_count);
  for (int i = 0; i < replicate_count; ++i) replicates.emplace_back(dimension, rng);
  const std::int64_t max_batches =
      std::clamp<std::int64_t>(options.max_draws / (replicate_count * Sobol::batch_size), 1, 1 << 22);

  // Sobol points are balanced only in whole powers of two.
  witness::StoppingRule rule(options, batches.units());
  for (std::uint32_t done = 0, goal = 1; goal <= max_batches; done = goal, goal *= 2) {
    for_each_index(replicate_count, options.parallel && goal >= 16, [&](std::size_t i) {
      std::vector<double> points(dimension * Sobol::batch_size);
      Tally sum;
      for (std::uint32_t batch = done; batch < goal; ++batch) {
        sobol.fill(batch, replicates[i].keys, points);
        sum += batches({points, Sobol::batch_size});
      }
      replicates[i].tally += sum;
    });
    Tally total;
    for (const Replicate& replicate : replicates) total += replicate.tally;
    if (rule.shortfall(total, spread_between(replicates, total)) <= 1) break;
  }
  return rule.result();
}

}  // namespace

Estimate monte_carlo(const std::function<void(Rng&, std::span<double>)>& draw, const MonteCarloOptions& options) {
  return independent_mean(draw, options);
}

Estimate monte_carlo_exp(const std::function<void(Rng&, const Values&)>& draw, const MonteCarloOptions& options) {
  return independent_mean(draw, options);
}

Estimate sobol_mean(int dimension, const std::function<void(const CubePoints&, std::span<double>)>& f,
                    const MonteCarloOptions& options) {
  return scrambled_mean(dimension, f, options);
}

Estimate sobol_mean_exp(int dimension, const std::function<void(const CubePoints&, const Values&)>& f,
                        const MonteCarloOptions& options) {
  return scrambled_mean(dimension, f, options);
}

}  // namespace hence
