#include "evaluate/calculus/outlook.hpp"

#include "evaluate/calculus/bounds.hpp"

namespace hence::evaluate {
namespace {

// Up to here probes are close, and neighbouring indices are different doubles.
constexpr double last_near_probe = 0x1p44;
constexpr double last_probe = 0x1p400;

struct Probe {
  double n;
  Real term;
  Real next;
  double log_size;  ///< A bound on the terms hereabouts.

  bool is_known() const { return !term.may_be_zero() || !next.may_be_zero(); }
  double log_mass() const { return log_size + std::log(n); }
};

std::vector<Probe> take_probes(const Terms& terms, double start) {
  const Body& body = terms.body;
  std::optional<Bounds> bounds;
  if (terms.are_rough() && !body.has_binders) bounds.emplace(body, body.root);
  std::vector<Probe> probes;
  // An inner sum may be as long as the index is large.
  const double last = body.has_binders ? 4 * start : last_probe;
  for (double n = start; n <= last; n *= n < 8 * start ? 2 : n < last_near_probe ? 32 : n) {
    Probe probe{n, terms(n), terms(n + 1)};
    if (!probe.term.is_finite() || !probe.next.is_finite()) break;
    probe.log_size = std::max(probe.term.log_upper(), probe.next.log_upper());
    if (probe.term.blur > 0.5 * std::abs(probe.term.log_abs())) break;
    if (bounds) probe.log_size = bounds->over(terms.index(n), terms.index(n + 8)).largest_size().log_abs();
    probes.push_back(probe);
  }
  return probes;
}

std::optional<Estimate> find_divergence(std::span<const Probe> probes) {
  if (probes.size() < 3 || probes.back().n < last_near_probe) return {};
  probes = probes.last(3);
  for (std::size_t i = 0; i < probes.size(); ++i) {
    const Real& term = probes[i].term;
    if (term.may_be_zero() || (i > 0 && term.log_abs() < probes[i - 1].term.log_abs() - 1e-12)) return {};
  }
  return Estimate::diverging("the terms do not tend to zero", NAN);
}

}  // namespace

Outlook look_ahead(const Terms& terms, double n) {
  const std::vector<Probe> probes = take_probes(terms, n);
  if (probes.empty()) return {.falls = false};
  Outlook outlook{.verdict = find_divergence(probes)};
  const bool are_rough = terms.are_rough();
  bool keeps_sign = !are_rough;
  for (std::size_t i = 0; i < probes.size(); ++i) {
    const Probe& probe = probes[i];
    // Each probe stands for the terms up to the next.
    const double reach = i + 1 < probes.size() && probe.n < last_near_probe ? probes[i + 1].n : 32 * probe.n;
    outlook.log_bound = std::max(outlook.log_bound, probe.log_size + std::log(reach) + 2);
    if (i == 0 || !probe.is_known()) continue;
    const Probe& before = probes[i - 1];
    keeps_sign &= probe.term.mid * probe.next.mid > 0;
    const double slack = are_rough ? 1 : probe.term.relative_error();
    if (probe.log_size > before.log_size + slack) {
      outlook.falls = false;
      outlook.rises_until = before.n;
    }
    const Real pair = (probe.term + probe.next) * Real{probe.n};
    if (!are_rough && probe.n >= 8 * n && probe.n <= last_near_probe && pair.relative_error() < 1e-3) {
      outlook.may_cancel &= abs(pair) < Real{0.99 * before.n} * abs(before.term + before.next);
    }
  }
  // However small they are, terms that fall about as slowly as 1/n may sum to anything.
  const Probe& last = probes.back();
  if (last.n > last_near_probe && last.is_known() && last.log_mass() > probes[probes.size() - 2].log_mass() - 3) {
    outlook.log_bound = HUGE_VAL;
  }
  outlook.may_cancel &= last.log_size < probes.front().log_size - 0.5;
  if (outlook.verdict && keeps_sign) outlook.verdict->value = last.term.mid * HUGE_VAL;
  return outlook;
}

}  // namespace hence::evaluate
