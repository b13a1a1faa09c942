#include <numbers>
#include <random>

#include "evaluate/calculus/solve.hpp"

namespace hence::evaluate {
namespace {

constexpr int directions = 24;  // In which to look for growth, besides the axes.

// Where each variable's value comes from. Positive ones come as logarithms, as they may underflow.
enum class Source { x, log_x, cholesky };

std::vector<Source> sources_of(const Domain& domain) {
  std::vector<Source> sources;
  for (const Domain::Factor& factor : domain.factors()) {
    if (factor.kind == Domain::Kind::interval) {
      sources.push_back(factor.interval.lower == 0 ? Source::log_x : Source::x);
      continue;
    }
    for (int i = 0; i < factor.size; ++i) {
      if (factor.kind == Domain::Kind::cone) sources.insert(sources.end(), i, Source::cholesky);
      sources.push_back(Source::log_x);
    }
  }
  return sources;
}

Real coordinate(const Coordinates& points, Source source, int k, std::size_t i) {
  if (source == Source::log_x) return exp(normalized({points.log_x(k)[i]}));
  return normalized({source == Source::x ? points.x(k)[i] : points.cholesky(k)[i]});
}

// Whether the mass fails to fall as the coordinates from `first` to before `last` grow together, from a place that is
// in no way special. A few points then show what the integrator would take many thousands to find.
bool grows_outwards(const Body& body, const std::vector<Real>& start, int first, int last, double sign) {
  double log_farther = HUGE_VAL;
  for (const double reach : {450.0, 300.0, 150.0}) {
    const Real radius = Real{sign} * exp({reach}).midpoint();
    for (int k = 0; k < body.variables.count; ++k) {
      body.tape.value(body.variables.first + k) = k >= first && k < last ? start[k] * radius : start[k];
    }
    const Real value = body.run();
    if (!value.is_finite() || value.may_be_zero()) return false;
    const double log_mass = value.log_abs() + (last - first) * reach;
    if (value.relative_error() > 1e-3 * (1 + std::abs(log_mass)) || log_mass < -1e3 || log_mass > log_farther - 1)
      return false;
    log_farther = log_mass;
  }
  return true;
}

std::optional<Estimate> find_growth(const Body& body, const Domain& domain) {
  if (body.has_binders) return {};
  std::vector<Real> start;
  std::vector<int> ways;  // In which each coordinate is unbounded.
  const std::vector<Source> sources = sources_of(domain);
  for (const Domain::Factor& factor : domain.factors()) {
    const bool is_simplex = factor.kind == Domain::Kind::simplex;
    const int count = factor.kind == Domain::Kind::cone ? triangle_index(factor.size, 0) : factor.size;
    for (int i = 0; i < count; ++i) {
      const double share = 2 * (i + std::numbers::sqrt2) / (count * (count - 1 + 2 * std::numbers::sqrt2));
      start.push_back(
          {is_simplex ? share : 0.4 + std::fmod(std::numbers::phi * (1 + ways.size()), 1), 4 * unit_roundoff});
      ways.push_back(is_simplex ? 0 : sources[ways.size()] == Source::log_x ? 1 : 2);
    }
  }
  const int count = body.variables.count;
  bool grows = false;
  for (int k = 0; k < count && !grows; ++k) {
    grows = (ways[k] > 0 && grows_outwards(body, start, k, k + 1, 1)) ||
            (ways[k] > 1 && grows_outwards(body, start, k, k + 1, -1));
  }
  const bool is_unbounded = std::count(ways.begin(), ways.end(), 0) == 0;
  std::minstd_rand random;
  for (int turn = 0; turn < directions && is_unbounded && !grows; ++turn) {
    for (int k = 0; k < count; ++k) {
      const double u = static_cast<double>(random()) / std::minstd_rand::max();
      start[k].mid = ways[k] == 1 ? u * u : 2 * u - 1;
    }
    grows = grows_outwards(body, start, 0, count, 1);
  }
  if (!grows) return {};
  return Estimate::diverging("the integrand does not fall fast enough in every direction");
}

Estimate integrate_once(const Body& body, const Domain& domain, const CubatureOptions& options) {
  const std::vector<Source> sources = sources_of(domain);
  std::optional<Estimate> failure;
  const MultiIntegrand integrand = [&](const Coordinates& points, const Values& values) {
    for (std::size_t i = 0; i < points.size(); ++i) {
      for (int k = 0; k < body.variables.count; ++k) {
        body.tape.value(body.variables.first + k) = coordinate(points, sources[k], k, i);
      }
      const Real value = body.run();
      if (!value.is_finite() && !failure) failure = body.tape.explain(body.root);
      // A value of unknown sign is passed as its bound, wholly in doubt.
      const bool is_noise = value.may_be_zero() && !value.is_zero();
      values.log_abs[i] = !value.is_finite() ? NAN : is_noise ? value.log_upper() : value.log_abs();
      values.sign[i] = value.mid < 0 ? -1 : 1;
      values.rounding[i] = is_noise ? 2 : value.relative_error();
    }
  };
  const Estimate estimate = integrate(integrand, domain, options);
  return failure && estimate.status == Status::undefined ? *failure : estimate;
}

}  // namespace

Estimate integrate_body(const Body& body, const Domain& domain) {
  if (std::optional<Estimate> growth = find_growth(body, domain)) return *growth;
  std::int64_t work_per_point = 4;
  for (const Ref ref : body.schedule) work_per_point += cost(body.tape[ref].code);
  // A wide error bar is worth more than a refusal, and other integrals may follow.
  CubatureOptions options{.max_evaluations = body.tape.work_left() / work_per_point / 4};
  if (body.tape.mode() == Mode::fast) options.tolerance = 1e-6;
  Estimate first = integrate_once(body, domain, options);
  if (body.tape.mode() != Mode::confirm || !first.has_value()) return first;

  options.seed = 1;
  options.tolerance /= 30;
  const Estimate second = integrate_once(body, domain, options);
  if (!second.has_value() || abs(second.value - first.value) > first.error + second.error) {
    return Estimate::undecided("a second run does not confirm the integral");
  }
  return second.error < first.error ? second : first;
}

}  // namespace hence::evaluate
