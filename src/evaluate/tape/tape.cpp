#include "evaluate/tape/tape.hpp"

#include <fmt/format.h>

#include <numbers>
#include <unordered_map>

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

}  // namespace

Tape::Tape(const Options& options) : options_(options) {
  nodes_.reserve(128);
  values_.reserve(128);
  nodes_.assign(2, {.is_whole = true});
  values_.assign({Real{0}, Real{1}});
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

Ref Tape::exact(double value) { return value == 0 ? zero : value == 1 ? one : input(normalized({value})); }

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

Ref Tape::push(Code code, Ref a, Ref b, Ref c) {
  if (const std::optional<Ref> same = shortcut(code, a, b, c)) return *same;
  if (is_step(code) && is_constant(a)) {
    // A branch is taken for good, so it must be the one that balls would take.
    const bool is_doubtful =
        code == Code::is_positive || code == Code::is_zero ? values_[a].may_be_zero() : values_[a].whole().has_value();
    if ((is_doubtful && values_[a].rad > 0) || values_[a].rad > 1e-6) {
      const Real step = to_real(apply(code, precise(a), Ball(), Ball()));
      if (step.rad == 0 && step.is_plain() && step.is_finite()) return exact(step.mid);
    }
  }
  spend(cost(code));
  const Node node{.code = code,
                  .is_whole = code == Code::floor || (keeps_whole(code) && nodes_[a].is_whole && nodes_[b].is_whole),
                  .levels = nodes_[a].levels | nodes_[b].levels | nodes_[c].levels,
                  .a = a,
                  .b = b,
                  .c = c};
  return append(node, apply(code, values_[a], values_[b], values_[c]));
}

Ref Tape::less(Ref a, Ref b) {
  if (values_[a].is_infinite() && values_[a].mid == values_[b].mid && is_constant(a) && is_constant(b)) return zero;
  return push(Code::is_positive, subtract(b, a));
}

Ref Tape::equal(Ref a, Ref b) {
  if (values_[a].is_infinite() && values_[a].mid == values_[b].mid && is_constant(a) && is_constant(b)) return one;
  return push(Code::is_zero, subtract(b, a));
}

Variables Tape::open(int count, bool whole) {
  if (depth_ == 31) throw Refusal(Fault::too_much_work, "integrals, series and limits are nested too deeply");
  const Variables variables{.first = size(), .count = count, .level = 1U << depth_++};
  for (int i = 0; i < count; ++i) {
    // Sample values are unrelated to each other, so that a matrix of them has good pivots.
    const double sample = 0.3 + std::fmod(std::sqrt(2.0 + i + 7 * depth_) * std::numbers::pi, 0.5);
    append({.code = Code::variable, .is_whole = whole, .levels = variables.level}, {whole ? 1 : sample});
  }
  return variables;
}

std::vector<Ref> Tape::schedule(Ref root, const Variables& variables) {
  std::vector<Ref> refs = reachable({&root, 1}, [&](Ref ref) { return (nodes_[ref].levels & variables.level) != 0; });
  // Nodes that depend on an inner variable too are for the inner binder to run.
  std::erase_if(refs, [&](Ref ref) { return is_leaf(nodes_[ref].code) || nodes_[ref].levels / 2 >= variables.level; });
  return refs;
}

Ref Tape::bind(Code code, Binder binder, Ref body, Ref from, Ref to) {
  binder.schedule = schedule(body, binder.variables);
  binder.nesting = 1;
  for (const Ref inner : binder.schedule) {
    if (is_binder(nodes_[inner].code)) binder.nesting = std::max(binder.nesting, this->binder(inner).nesting + 1);
  }
  if (binder.nesting > max_nesting) {
    throw Refusal(Fault::too_much_work,
                  fmt::format("integrals, series and limits nest more than {} deep", max_nesting));
  }
  const Node node{.code = code,
                  .levels = (nodes_[body].levels & ~binder.variables.level) | nodes_[from].levels | nodes_[to].levels,
                  .a = body,
                  .b = from,
                  .c = to,
                  .extra = static_cast<int>(binders_.size())};
  binders_.push_back(std::move(binder));
  const Ref ref = append(node, {0.7});
  if (node.levels == 0) values_[ref] = compute(ref);
  return ref;
}

void Tape::substitute(std::span<Ref> roots, const Variables& variables, std::span<const Ref> values) {
  std::unordered_map<Ref, Ref> copies;
  for (int i = 0; i < variables.count; ++i) copies[variables.first + i] = values[i];
  const auto copy_of = [&](Ref ref) {
    const auto found = copies.find(ref);
    return found == copies.end() ? ref : found->second;
  };
  for (const Ref ref : reachable(roots, [&](Ref r) { return (nodes_[r].levels & variables.level) != 0; })) {
    const Node node = nodes_[ref];
    if (is_leaf(node.code)) continue;
    copies[ref] = is_binder(node.code) ? bind(node.code, binder(ref), copy_of(node.a), copy_of(node.b), copy_of(node.c))
                                       : push(node.code, copy_of(node.a), copy_of(node.b), copy_of(node.c));
  }
  for (Ref& root : roots) root = copy_of(root);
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
