#include <array>
#include <unordered_set>

#include "evaluate/lower/region.hpp"

namespace hence::evaluate {
namespace {

std::vector<Ref> varying_nodes(Tape& tape, Ref body) {
  return tape.reachable({&body, 1}, [&](Ref ref) { return !tape.is_constant(ref); });
}

// The outermost integral in a body, if the body is a multiple of it.
std::optional<Ref> inner_integral(Tape& tape, Ref body) {
  const std::vector<Ref> nodes = varying_nodes(tape, body);
  const auto last = std::find_if(nodes.rbegin(), nodes.rend(), [&](Ref ref) { return is_binder(tape[ref].code); });
  if (last == nodes.rend() || tape[*last].code > Code::multiple_integral) return {};
  std::unordered_set<Ref> multiples = {*last};
  for (auto ref = last.base(); ref != nodes.end(); ++ref) {
    const Node& node = tape[*ref];
    const bool by_a = multiples.contains(node.a);
    const bool by_b = multiples.contains(node.b);
    if (!by_a && !by_b && !multiples.contains(node.c)) continue;
    const bool is_product = node.code == Code::multiply || node.code == Code::weigh;
    const bool scales = by_a ? node.code == Code::negate || node.code == Code::divide : is_guard(tape, node);
    if (by_a == by_b || !(is_product || scales)) return {};
    multiples.insert(*ref);
  }
  return *last;
}

bool is_smooth(Tape& tape, Ref body) {
  const std::vector<Ref> nodes = varying_nodes(tape, body);
  return std::none_of(nodes.begin(), nodes.end(), [&](Ref ref) {
    const Code code = tape[ref].code;
    return is_binder(code) || is_step(code) || code == Code::abs;
  });
}

// A finite interval is a simplex of two parts, so that the distances to both ends keep their digits.
Domain standard_domain(Tape& tape, const Region& region) {
  if (region.binder.domain) return *region.binder.domain;
  const int endless = static_cast<int>(tape.is_infinite(region.from)) + static_cast<int>(tape.is_infinite(region.to));
  return endless == 0 ? Domain::simplex(2) : Domain(endless == 1 ? positive_reals : real_line);
}

bool runs_backwards(Tape& tape, const Region& region) {
  return (tape.is_infinite(region.from) && tape.value(region.from).mid > 0) ||
         (tape.is_infinite(region.to) && tape.value(region.to).mid < 0);
}

// Expresses a region's variables in the coordinates of its standard domain, from `u` on. Returns the Jacobian.
Ref change_variables(Tape& tape, const Region& region, Ref u, std::unordered_map<Ref, Ref>& changes) {
  const Ref x = region.binder.variables.first;
  if (region.binder.domain || (tape.is_infinite(region.from) && tape.is_infinite(region.to))) {
    for (int i = 0; i < region.binder.variables.count; ++i) changes[x + i] = u + i;
    return one;
  }
  std::array ends = {region.from, region.to};
  tape.replace(ends, ~0U, changes);
  if (tape.is_infinite(region.from)) {
    changes[tape.subtract(region.to, x)] = u;
    changes[x] = tape.subtract(ends[1], u);
    return one;
  }
  const Ref width = tape.is_infinite(region.to) ? one : tape.subtract(ends[1], ends[0]);
  if (!tape.is_infinite(region.to)) changes[tape.subtract(region.to, x)] = tape.multiply(width, u + 1);
  changes[tape.subtract(x, region.from)] = tape.multiply(width, u);
  changes[x] = tape.add(ends[0], tape.multiply(width, u));
  return width;
}

}  // namespace

std::optional<Flat> flatten(Tape& tape, const Region& region, Ref body) {
  std::vector<Region> regions = {region};
  Domain domain = standard_domain(tape, region);
  while (const std::optional<Ref> inner = inner_integral(tape, body)) {
    const Node node = tape[*inner];
    regions.push_back({tape.binder(*inner), node.b, node.c});
    domain = domain * standard_domain(tape, regions.back());
    tape.replace({&body, 1}, ~0U, {{*inner, node.a}});
  }
  const auto is_odd = [&](const Region& r) {
    return runs_backwards(tape, r) || !is_smooth(tape, r.from) || !is_smooth(tape, r.to);
  };
  if (regions.size() == 1 || !is_smooth(tape, body) || std::any_of(regions.begin(), regions.end(), is_odd)) return {};

  const Variables u = tape.open(domain.coordinates());
  tape.close();
  std::unordered_map<Ref, Ref> changes;
  Ref jacobian = one;
  Ref next = u.first;
  for (const Region& part : regions) {
    jacobian = tape.multiply(jacobian, change_variables(tape, part, next, changes));
    next += standard_domain(tape, part).coordinates();
  }
  tape.replace({&body, 1}, ~0U, std::move(changes));
  body = tape.multiply(jacobian, body);
  return Flat{{{u, domain}}, body};
}

}  // namespace hence::evaluate
