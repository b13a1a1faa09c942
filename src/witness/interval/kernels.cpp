#include "witness/interval/kernels.hpp"

#include <numbers>

#include "witness/arrays.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "witness/interval/kernels.cpp"
#include <hwy/foreach_target.h>

#include "witness/vector-inl.hpp"

#ifndef HENCE_WITNESS_PANEL_RULE
#define HENCE_WITNESS_PANEL_RULE
namespace hence::witness {
namespace {

struct PanelRule {
  PanelArray nodes{};
  PanelArray weights{};
  std::array<PanelArray, 4> null_rules{};  // Each gives one of the last Chebyshev coefficients.
};

PanelRule make_rule() {
  constexpr int degree = panel_size - 1;
  constexpr long double step = std::numbers::pi_v<long double> / degree;
  PanelRule rule;
  for (int k = 0; k <= degree; ++k) {
    const long double share = (k == 0 || k == degree ? 1.0L : 2.0L) / degree;
    long double weight = 0.5L;
    for (int j = 2; j < degree; j += 2) weight -= std::cos(j * k * step) / (j * j - 1);
    rule.nodes[k] = static_cast<double>((1 - std::cos(k * step)) / 2);
    rule.weights[k] = static_cast<double>(share * weight);
    for (int j = 0; j < 4; ++j) rule.null_rules[j][k] = static_cast<double>(share * std::cos((degree - j) * k * step));
  }
  return rule;
}

const PanelRule& panel_rule() {
  static const PanelRule rule = make_rule();
  return rule;
}

}  // namespace
}  // namespace hence::witness
#endif

HWY_BEFORE_NAMESPACE();
namespace hence::witness::HWY_NAMESPACE {

void spread_nodes(double from, double to, bool linear, double* distance, double* log_distance) {
  const double* nodes = panel_rule().nodes.data();
  for (std::size_t i = 0; i < panel_size; i += hn::Lanes(d)) {
    const auto node = hn::MulAdd(hn::LoadU(d, nodes + i), hn::Set(d, to - from), hn::Set(d, from));
    hn::StoreU(linear ? node : vm::exp(d, node), d, distance + i);
    hn::StoreU(linear ? vm::log_of_normal(d, node) : node, d, log_distance + i);
  }
}

void log_offset(double offset, double direction, const double* distance, const double* log_distance, std::size_t n,
                double* out) {
  if (std::isinf(offset)) return witness::fill(offset, n, out);
  const auto base = hn::Set(d, offset);
  for (std::size_t i = 0; i < n; i += hn::Lanes(d)) {
    auto result = hn::LoadU(d, log_distance + i);
    if (offset != 0) {
      const auto step = hn::Mul(hn::LoadU(d, distance + i), hn::Set(d, direction));
      const auto sum = hn::Add(base, step);
      const auto lost = hn::Div(hn::Sub(step, hn::Sub(sum, base)), sum);
      result = hn::IfThenElse(hn::IsFinite(sum), hn::Add(vm::log_of_normal(d, sum), lost), result);
    }
    hn::StoreU(result, d, out + i);
  }
}

PanelSums sum_values(const double* value) {
  const PanelRule& rule = panel_rule();
  auto sum = hn::Zero(d), magnitude = sum, last0 = sum, last1 = sum, last2 = sum, last3 = sum;
  for (std::size_t i = 0; i < panel_size; i += hn::Lanes(d)) {
    const auto v = hn::LoadU(d, value + i);
    const auto weight = hn::LoadU(d, rule.weights.data() + i);
    sum = hn::MulAdd(weight, v, sum);
    magnitude = hn::MulAdd(weight, hn::Abs(v), magnitude);
    last0 = hn::MulAdd(hn::LoadU(d, rule.null_rules[0].data() + i), v, last0);
    last1 = hn::MulAdd(hn::LoadU(d, rule.null_rules[1].data() + i), v, last1);
    last2 = hn::MulAdd(hn::LoadU(d, rule.null_rules[2].data() + i), v, last2);
    last3 = hn::MulAdd(hn::LoadU(d, rule.null_rules[3].data() + i), v, last3);
  }
  const double last =
      std::abs(sum_of(last0)) + std::abs(sum_of(last1)) + std::abs(sum_of(last2)) + std::abs(sum_of(last3));
  // Under noise the four add up to less than its scatter, and its bias may be as large again.
  return {.value = sum_of(sum), .magnitude = sum_of(magnitude), .error = 3 * last};
}

PanelSums sum_panel(const double* height, const double* log_abs, const double* sign, const double* rounding,
                    double scale, double* value) {
  const double* weights = panel_rule().weights.data();
  auto noise = hn::Zero(d);
  for (std::size_t i = 0; i < panel_size; i += hn::Lanes(d)) {
    auto error = hn::LoadU(d, rounding + i);
    const auto size = size_from_height(hn::LoadU(d, height + i), hn::LoadU(d, log_abs + i), scale, error);
    hn::StoreU(hn::CopySignToAbs(size, hn::LoadU(d, sign + i)), d, value + i);
    noise = hn::MulAdd(hn::Mul(size, hn::LoadU(d, weights + i)), error, noise);
  }
  PanelSums sums = sum_values(value);
  sums.rounding = sum_of(noise);
  return sums;
}

int find_spike(const double* height, int first, int n) {
  if (first == 0 && height[0] - height[1] > spike_drop) return 0;
  for (int i = std::max(first, 1); i < n - 1; i += static_cast<int>(hn::Lanes(d))) {
    const auto before = hn::LoadU(d, height + i - 1), h = hn::LoadU(d, height + i),
               after = hn::LoadU(d, height + i + 1);
    const auto spike =
        hn::And(hn::Ge(h, hn::Max(before, after)), hn::Gt(hn::Sub(h, hn::Min(before, after)), hn::Set(d, spike_drop)));
    const auto lane = hn::FindFirstTrue(d, hn::And(spike, hn::FirstN(d, n - 1 - i)));
    if (lane >= 0) return i + static_cast<int>(lane);
  }
  return first < n && height[n - 1] - height[n - 2] > spike_drop ? n - 1 : n;
}

double cell_masses(const double* position, const double* height, int n, double* mass) {
  const hn::RebindToUnsigned<vm::Doubles> words;
  const auto none = hn::Set(d, -vm::infinity);
  auto top = none;
  for (int i = 0; i < n - 1; i += static_cast<int>(hn::Lanes(d))) {
    const auto width = hn::Sub(hn::LoadU(d, position + i + 1), hn::LoadU(d, position + i));
    // A double's bits, read as a fixed-point number, are its base-2 logarithm to within 0.09.
    const auto big = hn::Set(d, 0x1p52);
    const auto bits = hn::Sub(hn::Or(hn::BitCast(d, hn::ShiftRight<12>(hn::BitCast(words, width))), big), big);
    const auto log_width =
        hn::MulAdd(bits, hn::Set(d, 0x1p-40 * std::numbers::ln2), hn::Set(d, (0.09 - 1023) * std::numbers::ln2));
    const auto cell = hn::Add(hn::Max(hn::LoadU(d, height + i), hn::LoadU(d, height + i + 1)), log_width);
    hn::StoreU(cell, d, mass + i);
    top = hn::Max(top, hn::IfThenElse(hn::FirstN(d, n - 1 - i), cell, none));
  }
  return hn::GetLane(hn::MaxOfLanes(d, top));
}

int find_top(const double* height, int n) {
  const auto none = hn::Set(d, -vm::infinity);
  const int lanes = static_cast<int>(hn::Lanes(d));
  auto top = none;
  for (int i = 0; i < n; i += lanes)
    top = hn::Max(top, hn::IfThenElse(hn::FirstN(d, n - i), hn::LoadU(d, height + i), none));
  top = hn::MaxOfLanes(d, top);
  int i = 0;
  while (hn::AllFalse(d, hn::Eq(hn::LoadU(d, height + i), top))) i += lanes;
  return i + static_cast<int>(hn::FindFirstTrue(d, hn::Eq(hn::LoadU(d, height + i), top)));
}

void sinh_nodes(double first, double step, double centre, double scale, std::size_t n, double* u, double* weight) {
  const auto t = hn::MulAdd(hn::Iota(d, 0), hn::Set(d, step), hn::Set(d, first));
  const auto stride = hn::Set(d, static_cast<double>(hn::Lanes(d)) * step);
  // As increments, the ratios lose nothing to rounding.
  const auto gain = hn::Expm1(d, stride), loss = hn::Div(gain, hn::Add(gain, hn::Set(d, 1.0)));
  const auto growth = hn::Exp(d, t), half = hn::Set(d, scale / 2);
  auto rising = hn::Mul(half, growth), falling = hn::Div(half, growth);
  for (std::size_t i = 0; i < n; i += hn::Lanes(d)) {
    hn::StoreU(hn::Add(hn::Sub(rising, falling), hn::Set(d, centre)), d, u + i);
    hn::StoreU(hn::Add(rising, falling), d, weight + i);
    rising = hn::MulAdd(rising, gain, rising);
    falling = hn::NegMulAdd(falling, loss, falling);
  }
}

void sinh_map(double origin, double unit, std::size_t n, double* u, double* weight) {
  const auto half = hn::Set(d, unit / 2);
  for (std::size_t i = 0; i < n; i += hn::Lanes(d)) {
    const auto growth = hn::Exp(d, hn::LoadU(d, u + i)), rising = hn::Mul(half, growth),
               falling = hn::Div(half, growth);
    hn::StoreU(hn::Add(hn::Sub(rising, falling), hn::Set(d, origin)), d, u + i);
    hn::StoreU(hn::Mul(hn::Add(rising, falling), hn::LoadU(d, weight + i)), d, weight + i);
  }
}

ResidueSums sum_residues(const Values& values, const double* log_weight, const double* weight, double scale) {
  ResidueSums sums;
  auto magnitude = hn::Zero(d), rounding = magnitude;
  for (std::size_t i = 0; i < values.log_abs.size(); i += hn::Lanes(d)) {
    const auto log_abs = hn::LoadU(d, &values.log_abs[i]), height = hn::Add(log_abs, hn::LoadU(d, log_weight + i));
    auto error = hn::LoadU(d, &values.rounding[i]);
    const auto size = hn::Mul(size_from_height(height, log_abs, scale, error), hn::LoadU(d, weight + i));
    accumulate(hn::CopySignToAbs(size, hn::LoadU(d, &values.sign[i])), &sums.value[i % residues]);
    magnitude = hn::Add(magnitude, size);
    rounding = hn::MulAdd(size, error, rounding);
  }
  sums.magnitude = sum_of(magnitude);
  sums.rounding = sum_of(rounding);
  return sums;
}

}  // namespace hence::witness::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hence::witness {

HWY_EXPORT(spread_nodes);
HWY_EXPORT(log_offset);
HWY_EXPORT(sum_panel);
HWY_EXPORT(sum_values);
HWY_EXPORT(find_spike);
HWY_EXPORT(find_top);
HWY_EXPORT(sinh_nodes);
HWY_EXPORT(sinh_map);
HWY_EXPORT(sum_residues);
HWY_EXPORT(cell_masses);

const PanelArray& panel_nodes() { return panel_rule().nodes; }

void spread_nodes(double from, double to, bool linear, double* distance, double* log_distance) {
  HWY_DYNAMIC_DISPATCH(spread_nodes)(from, to, linear, distance, log_distance);
}

void log_offset(double offset, double direction, const double* distance, const double* log_distance, std::size_t n,
                double* out) {
  HWY_DYNAMIC_DISPATCH(log_offset)(offset, direction, distance, log_distance, n, out);
}

PanelSums sum_panel(const double* height, const double* log_abs, const double* sign, const double* rounding,
                    double scale, double* value) {
  return HWY_DYNAMIC_DISPATCH(sum_panel)(height, log_abs, sign, rounding, scale, value);
}

PanelSums sum_values(const double* value) { return HWY_DYNAMIC_DISPATCH(sum_values)(value); }

int find_spike(const double* height, int first, int n) { return HWY_DYNAMIC_DISPATCH(find_spike)(height, first, n); }

double cell_masses(const double* position, const double* height, int n, double* mass) {
  return HWY_DYNAMIC_DISPATCH(cell_masses)(position, height, n, mass);
}

int find_top(const double* height, int n) { return HWY_DYNAMIC_DISPATCH(find_top)(height, n); }

void sinh_nodes(double first, double step, double centre, double scale, std::size_t n, double* u, double* weight) {
  HWY_DYNAMIC_DISPATCH(sinh_nodes)(first, step, centre, scale, n, u, weight);
}

void sinh_map(double origin, double unit, std::size_t n, double* u, double* weight) {
  HWY_DYNAMIC_DISPATCH(sinh_map)(origin, unit, n, u, weight);
}

ResidueSums sum_residues(const Values& values, const double* log_weight, const double* weight, double scale) {
  return HWY_DYNAMIC_DISPATCH(sum_residues)(values, log_weight, weight, scale);
}

}  // namespace hence::witness
#endif
