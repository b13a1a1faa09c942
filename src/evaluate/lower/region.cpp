#include "evaluate/lower/region.hpp"

#include "evaluate/lower/gaussian.hpp"

namespace hence::evaluate {
namespace {

constexpr std::size_t most_components = 16;

bool is_all_of_space(Tape& tape, const Region& region) {
  if (!region.binder.domain) {
    return tape.is_infinite(region.from) && tape.is_infinite(region.to) &&
           tape.value(region.from) < tape.value(region.to);
  }
  const std::vector<Domain::Factor>& factors = region.binder.domain->factors();
  return std::all_of(factors.begin(), factors.end(), [](const Domain::Factor& factor) {
    return factor.kind == Domain::Kind::interval && std::isinf(factor.interval.lower);
  });
}

bool has_fixed_ends(Tape& tape, const Region& region) {
  return tape.is_constant(region.from) && tape.is_constant(region.to);
}

bool depends_on_others(Tape& tape, const Region& region, Ref body) {
  return (tape[body].levels & ~region.binder.variables.level) != 0;
}

// An integral of one variable, on its own, is cheap, and is best left to an integrator that knows no closed form.
bool is_costly(Tape& tape, const Region& region, Ref body) {
  return region.binder.domain || depends_on_others(tape, region, body);
}

// The steep terms of a body, multiplied out, each of which may have a peak of its own. Unless `any_signs` is set, only
// sums of positive terms are split, whose parts converge if they do.
std::vector<Ref> components(Tape& tape, Ref body, const Variables& x, bool any_signs) {
  std::unordered_map<Ref, std::vector<Ref>> split;
  const auto is_positive = [&](Ref ref) { return tape.range(ref).low.mid >= 0; };
  const auto parts = [&](Ref ref) { return split.contains(ref) ? split[ref] : std::vector{ref}; };
  for (const Ref ref : tape.reachable({&body, 1}, [&](Ref r) { return tape.depends(r, x) && tape[r].is_steep; })) {
    const Node node = tape[ref];
    const bool is_product = node.code == Code::multiply || node.code == Code::weigh;
    std::vector<Ref> found;
    const bool adds = node.code == Code::add;
    if (any_signs ? adds || node.code == Code::subtract : adds && is_positive(node.a) && is_positive(node.b)) {
      found = parts(node.a);
      for (const Ref part : parts(node.b)) found.push_back(adds ? part : tape.negate(part));
    } else if (is_product || node.code == Code::negate || node.code == Code::divide || is_guard(tape, node)) {
      for (const Ref a : node.code == Code::select ? std::vector{node.a} : parts(node.a)) {
        for (const Ref b : node.code == Code::divide ? std::vector{node.b} : parts(node.b)) {
          found.push_back(tape.push(node.code, a, b, node.c));
        }
      }
    }
    if (found.size() > 1 && found.size() <= most_components) split[ref] = std::move(found);
  }
  return parts(body);
}

Ref bind(Tape& tape, const Region& region, Ref body) {
  const Code code = region.binder.domain ? Code::multiple_integral : Code::integral;
  return tape.bind(code, region.binder, body, region.from, region.to);
}

std::optional<Ref> integrate_by_components(Tape& tape, const Region& region, Ref body, bool any_signs) {
  const std::vector<Ref> parts = components(tape, body, region.binder.variables, any_signs);
  if (parts.size() == 1) return {};
  Ref sum = zero;
  for (const Ref part : parts) {
    const std::optional<Tensor> exact =
        is_all_of_space(tape, region) ? gaussian_integral(tape, part, region.binder.variables) : std::nullopt;
    sum = tape.add(sum, exact ? exact->scalar() : bind(tape, region, part));
    if (any_signs && !tape.value(sum).is_finite()) return {};
  }
  return sum;
}

std::optional<Ref> integrate_separately(Tape& tape, const Region& region, Ref body) {
  if (!depends_on_others(tape, region, body) || !has_fixed_ends(tape, region)) return {};
  const auto terms = separate(tape, body, region.binder.variables);
  if (!terms) return {};
  Ref sum = zero;
  for (const SeparatedTerm& term : *terms) {
    const Ref integral = integrate_over(tape, region, term.inner).scalar();
    // Terms may diverge although their sum does not.
    if (!tape.value(integral).is_finite()) return {};
    sum = tape.add(sum, tape.push(Code::weigh, term.outer, integral));
  }
  return sum;
}

std::optional<Ref> integrate_flat(Tape& tape, const Region& region, Ref body) {
  if (depends_on_others(tape, region, body) || !has_fixed_ends(tape, region)) return {};
  const std::optional<Flat> flat = flatten(tape, region, body);
  if (!flat) return {};
  const Ref integral = integrate_over(tape, flat->region, flat->body).scalar();
  // In two dimensions the slower way is still within reach, and copes with more.
  const Real& value = tape.value(integral);
  const bool is_good =
      value.is_finite() && (value.relative_error() < 1e-5 || (value.may_be_zero() && value.error() < 1e-5));
  return is_good || flat->region.binder.domain->dimension() > 2 ? std::optional(integral) : std::nullopt;
}

Ref integrate_entry(Tape& tape, const Region& region, Ref body) {
  // The entries of a matrix are often multiples of one integrand.
  if (const Node node = tape[body]; region.binder.domain && (node.code == Code::multiply || node.code == Code::weigh)) {
    const auto [factor, rest] = tape.is_constant(node.a) ? std::pair(node.a, node.b) : std::pair(node.b, node.a);
    if (tape.is_constant(factor) && !tape.is_constant(rest)) {
      return tape.push(node.code, factor, integrate_over(tape, region, rest).scalar());
    }
  }
  if (const std::optional<Ref> sum = integrate_separately(tape, region, body)) return *sum;
  if (region.binder.domain && !depends_on_others(tape, region, body)) {
    if (const std::optional<Ref> sum = integrate_by_components(tape, region, body, true)) return *sum;
  }
  if (is_costly(tape, region, body)) {
    if (const std::optional<Ref> sum = integrate_by_components(tape, region, body, false)) return *sum;
  }
  if (const std::optional<Ref> whole = integrate_flat(tape, region, body)) return *whole;
  return bind(tape, region, body);
}

}  // namespace

Tensor integrate_over(Tape& tape, const Region& region, Tensor body) {
  const auto costs = [&](Ref entry) { return is_costly(tape, region, entry); };
  if (is_all_of_space(tape, region) && std::any_of(body.entries.begin(), body.entries.end(), costs)) {
    if (std::optional<Tensor> exact = gaussian_integral(tape, body, region.binder.variables)) return *exact;
  }
  return map_linear(std::move(body), [&](Ref entry) { return integrate_entry(tape, region, entry); });
}

}  // namespace hence::evaluate
