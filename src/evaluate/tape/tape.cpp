#include "evaluate/tape/tape.hpp"

#include <fmt/format.h>

#include <numbers>

#include "evaluate/calculus/solve.hpp"

namespace hence::evaluate {
namespace {

// Whether the digits spell exactly the double that is nearest to them: "12" and "0.375", but not "0.1".
bool is_exact(const std::string& text, double nearest) {
  const std::size_t point = text.find('.');
  if (point == std::string::npos) return text.find('-') == std::string::npos && nearest < 0x1p53;
  if (text.size() > 12 || text.find_first_of("eE") != std::string::npos) return false;
  const double scaled = std::ldexp(nearest, static_cast<int>(text.size() - point - 1));
  return scaled == std::floor(scaled);
}

bool keeps_whole(Code code) { return code >= Code::negate && code <= Code::weigh; }

std::uint64_t key_of(Node node) {
  constexpr int bits = 19;
  static_assert(max_operations < 1 << bits && static_cast<int>(Code::limit) < 1 << (64 - 3 * bits));
  const bool commutes = node.code == Code::add || node.code == Code::multiply || node.code == Code::weigh;
  if (commutes && node.b < node.a) std::swap(node.a, node.b);
  auto key = static_cast<std::uint64_t>(node.code);
  for (const Ref operand : {node.a, node.b, node.c}) key = key << bits | operand;
  return key;
}

}  // namespace

Tape::Tape(const Options& options) : options_(options) {
  nodes_.reserve(128);
  values_.reserve(128);
  nodes_.assign(3, {.is_whole = true});
  values_.assign({Real{0}, Real{1}, Real{2}});
}

Ref Tape::append(const Node& node, const Real& value) {
  if (size() >= max_operations) {
    throw Refusal(Fault::too_much_work, fmt::format("the formula has more than {} operations", max_operations));
  }
  spend(2);
  nodes_.push_back(node);
  values_.push_back(value);
  return size() - 1;
}

void Tape::refuse_work() const {
  throw Refusal(Fault::too_much_work, fmt::format("it needs more than {} operations", options_.max_work));
}

Ref Tape::input(const Real& value) {
  return append({.is_whole = value.rad == 0 && value.mid == std::floor(value.mid) && value.is_plain()}, value);
}

Ref Tape::exact(double value) {
  if (value == 0 || value == 1) return value == 0 ? zero : one;
  // Squares and halves abound, and equal nodes are found only if their operands are the same.
  return value == 2 ? two : input(normalized({value}));
}

Ref Tape::decimal(const std::string& text, double nearest) {
  if (is_exact(text, nearest)) return exact(nearest);
  decimals_.push_back(text);
  const Real value = std::isnormal(nearest) ? normalized({nearest, unit_roundoff * nearest})
                                            : to_real(Ball::from_decimal(text, working_bits));
  return append({.code = Code::decimal, .extra = static_cast<int>(decimals_.size() - 1)}, value);
}

Ref Tape::constant(Code code) {
  const double value = code == Code::pi ? std::numbers::pi : std::numbers::egamma;
  return append({.code = code}, {value, unit_roundoff * value});
}

// Only rules that hold whatever the operands are, undefined included.
std::optional<Ref> Tape::shortcut(Code code, Ref a, Ref b, Ref c) {
  switch (code) {
    case Code::negate: return a == zero ? std::optional(zero) : std::nullopt;
    case Code::add: return a == zero ? b : b == zero ? std::optional(a) : std::nullopt;
    case Code::subtract: return b == zero ? std::optional(a) : std::nullopt;
    case Code::weigh:
    case Code::multiply:
      if (a == zero || b == zero) {
        const Ref other = a == zero ? b : a;
        if (code == Code::weigh || (is_constant(other) && values_[other].is_finite())) return zero;
      }
      return a == one ? b : b == one ? std::optional(a) : std::nullopt;
    case Code::divide:
    case Code::power: return b == one ? std::optional(a) : std::nullopt;
    case Code::is_whole: return nodes_[a].is_whole && !is_constant(a) ? std::optional(one) : std::nullopt;
    case Code::select:
      if (is_constant(a) && values_[a].is_finite()) return values_[a].is_zero() ? c : b;
      return {};
    default: return {};
  }
}

std::optional<Ref> Tape::settled_step(Code code, Ref a) {
  if (!is_constant(a)) {
    // Most conditions in an integrand, such as a density's support, hold throughout.
    if (code != Code::is_positive) return {};
    const Range outcomes = apply(code, range(a), {}, {});
    return outcomes.low.mid == outcomes.high.mid ? std::optional(exact(outcomes.low.mid)) : std::nullopt;
  }
  const Real x = values_[a];
  const bool is_on_edge = code == Code::is_positive || code == Code::is_zero ? x.may_be_zero() : x.whole().has_value();
  if (is_on_edge) edges_.push_back(a);
  if ((!is_on_edge || x.rad == 0) && x.rad <= 1e-6) return {};
  // A branch is taken for good, so it must be the one that balls would take.
  const Real step = to_real(apply(code, precise(a), Ball(), Ball()));
  return step.rad == 0 && step.is_plain() && step.is_finite() ? std::optional(exact(step.mid)) : std::nullopt;
}

bool Tape::is_steep(const Node& node) const {
  switch (node.code) {
    case Code::exp:
    case Code::cosh:
    case Code::gamma:
    case Code::erfc: return true;
    case Code::log: return false;
    case Code::power: return nodes_[node.a].is_steep || !is_constant(node.b) || Real{4} < abs(values_[node.b]);
    default: return nodes_[node.a].is_steep || nodes_[node.b].is_steep || nodes_[node.c].is_steep;
  }
}

Ref Tape::push(Code code, Ref a, Ref b, Ref c) {
  if (const std::optional<Ref> same = shortcut(code, a, b, c)) return *same;
  if (const std::optional<Ref> step = is_step(code) ? settled_step(code, a) : std::nullopt) return *step;
  spend(cost(code));
  Node node{.code = code,
            .is_whole = code == Code::floor || (keeps_whole(code) && nodes_[a].is_whole && nodes_[b].is_whole),
            .levels = nodes_[a].levels | nodes_[b].levels | nodes_[c].levels,
            .a = a,
            .b = b,
            .c = c};
  if (node.levels != 0) {
    node.is_steep = is_steep(node);
    spend(4);
    if (code != Code::copy) {
      if (const auto [place, is_new] = varying_.try_emplace(key_of(node), size()); !is_new) return place->second;
    }
  }
  return append(node, apply(code, values_[a], values_[b], values_[c]));
}

Range Tape::range(Ref root) {
  const auto known = [&](Ref ref) {
    return is_constant(ref) ? Range::between(values_[ref], values_[ref]) : ranges_.at(ref);
  };
  for (const Ref ref : reachable({&root, 1}, [&](Ref r) { return !is_constant(r) && !ranges_.contains(r); })) {
    const Node& node = nodes_[ref];
    spend(range_cost(node.code));
    ranges_[ref] = range_of(node, known);
  }
  return known(root);
}

Ref Tape::less(Ref a, Ref b) {
  if (is_infinite(a) && is_infinite(b) && values_[a].mid == values_[b].mid) return zero;
  return push(Code::is_positive, subtract(b, a));
}

Ref Tape::equal(Ref a, Ref b) {
  if (is_infinite(a) && is_infinite(b) && values_[a].mid == values_[b].mid) return one;
  return push(Code::is_zero, subtract(b, a));
}

Variables Tape::open(int count, const Range& range, bool whole) {
  if (depth_ == 31) throw Refusal(Fault::too_much_work, "integrals, series and limits are nested too deeply");
  const Variables variables{.first = size(), .count = count, .level = 1U << depth_++};
  for (int i = 0; i < count; ++i) {
    // Sample values are unrelated to each other, so that a matrix of them has good pivots.
    const double sample = 0.3 + std::fmod(std::sqrt(2.0 + i + 7 * depth_) * std::numbers::pi, 0.5);
    ranges_[size()] = range;
    append({.code = Code::variable, .is_whole = whole, .levels = variables.level}, {whole ? 1 : sample});
  }
  return variables;
}

std::vector<Ref> Tape::schedule(Ref root, const Variables& variables) {
  std::vector<Ref> refs = reachable({&root, 1}, [&](Ref ref) { return depends(ref, variables); });
  // Nodes that depend on an inner variable too are for the inner binder to run.
  std::erase_if(refs, [&](Ref ref) { return is_leaf(nodes_[ref].code) || nodes_[ref].levels / 2 >= variables.level; });
  return refs;
}

Ref Tape::bind(Code code, Binder binder, Ref body, Ref from, Ref to) {
  // A body that uses the variables also says whose they are.
  const std::uint64_t key = key_of({.code = code, .a = body, .b = from, .c = to});
  const bool can_be_shared = depends(body, binder.variables);
  if (can_be_shared && varying_.contains(key)) return varying_[key];
  binder.schedule = schedule(body, binder.variables);
  binder.nesting = 1;
  for (const Ref inner : binder.schedule) {
    if (is_binder(nodes_[inner].code)) binder.nesting = std::max(binder.nesting, this->binder(inner).nesting + 1);
  }
  if (binder.nesting > max_nesting) {
    throw Refusal(Fault::too_much_work,
                  fmt::format("integrals, series and limits nest more than {} deep", max_nesting));
  }
  const std::uint32_t levels =
      (nodes_[body].levels & ~binder.variables.level) | nodes_[from].levels | nodes_[to].levels;
  const Node node{.code = code,
                  .is_steep = levels != 0 && nodes_[body].is_steep,
                  .levels = levels,
                  .a = body,
                  .b = from,
                  .c = to,
                  .extra = static_cast<int>(binders_.size())};
  binders_.push_back(std::move(binder));
  const Ref ref = append(node, {0.7});
  if (can_be_shared) varying_[key] = ref;
  if (node.levels == 0) values_[ref] = compute(ref);
  return ref;
}

void Tape::substitute(std::span<Ref> roots, const Variables& variables, std::span<const Ref> values) {
  std::unordered_map<Ref, Ref> replacements;
  for (int i = 0; i < variables.count; ++i) replacements[variables.first + i] = values[i];
  replace(roots, variables.level, std::move(replacements));
}

void Tape::replace(std::span<Ref> roots, std::uint32_t levels, std::unordered_map<Ref, Ref> replacements) {
  const auto replaced = [&](Ref ref) {
    const auto found = replacements.find(ref);
    return found == replacements.end() ? ref : found->second;
  };
  const auto may_change = [&](Ref ref) { return (nodes_[ref].levels & levels) != 0 && !replacements.contains(ref); };
  for (const Ref ref : reachable(roots, may_change)) {
    const Node node = nodes_[ref];
    const Ref a = replaced(node.a);
    const Ref b = replaced(node.b);
    const Ref c = replaced(node.c);
    spend(4);
    if (a == node.a && b == node.b && c == node.c) continue;
    replacements[ref] = is_binder(node.code) ? bind(node.code, binder(ref), a, b, c) : push(node.code, a, b, c);
  }
  for (Ref& root : roots) root = replaced(root);
}

Real Tape::compute(Ref ref) {
  const Node& node = nodes_[ref];
  if (!is_binder(node.code)) {
    spend(cost(node.code));
    return apply(node.code, values_[node.a], values_[node.b], values_[node.c]);
  }
  const Estimate& outcome = binder(ref).outcome = solve(*this, ref);
  if (outcome.has_value()) return Real::from(outcome.value, outcome.error);
  return outcome.status == Status::undefined ? Real::undefined() : Real::lost();
}

void Tape::run(std::span<const Ref> schedule) {
  for (const Ref ref : schedule) values_[ref] = compute(ref);
}

Ball Tape::leaf_ball(Ref ref, int bits) const {
  switch (nodes_[ref].code) {
    case Code::decimal: return Ball::from_decimal(decimals_[nodes_[ref].extra], bits);
    case Code::pi: return Ball::pi(bits);
    case Code::euler_gamma: return Ball::euler_gamma(bits);
    default: return to_ball(values_[ref], bits);
  }
}

const Ball& Tape::precise(Ref root, int bits) {
  balls_.resize(nodes_.size());
  const auto is_stale = [&](Ref ref) { return is_constant(ref) && (!balls_[ref] || balls_[ref]->bits() < bits); };
  if (!is_stale(root)) return *balls_[root];
  for (const Ref ref : reachable({&root, 1}, is_stale)) {
    const Node& node = nodes_[ref];
    spend(ball_cost(node.code, bits));
    balls_[ref] = is_leaf(node.code) || is_binder(node.code)
                      ? leaf_ball(ref, bits)
                      : apply(node.code, *balls_[node.a], *balls_[node.b], *balls_[node.c]);
  }
  return *balls_[root];
}

const Real& Tape::sharpen(Ref ref) {
  if (is_constant(ref) && values_[ref].may_be_zero() && !values_[ref].is_zero()) values_[ref] = to_real(precise(ref));
  return values_[ref];
}

}  // namespace hence::evaluate
