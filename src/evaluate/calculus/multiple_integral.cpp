#include "evaluate/calculus/scouting.hpp"

namespace hence::evaluate {
namespace {

Real coordinate(const Coordinates& points, Source source, int k, std::size_t i) {
  if (source == Source::log_x) return exp(normalized({points.log_x(k)[i]}));
  return normalized({source == Source::x ? points.x(k)[i] : points.cholesky(k)[i]});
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
  if (std::optional<Estimate> trouble = scout(body, domain)) return *trouble;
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
