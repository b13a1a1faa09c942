#include "witness/arrays.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "witness/arrays.cpp"
#include <hwy/foreach_target.h>

#include "witness/vector-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hence::witness::HWY_NAMESPACE {

HWY_INLINE Vector unless_too_large(Vector exponent, Vector term) {
  return hn::IfThenElse(hn::Gt(exponent, hn::Set(d, max_exponent)), hn::Set(d, vm::not_a_number), term);
}

void affine(double offset, double factor, const double* x, std::size_t n, double* out) {
  for (std::size_t i = 0; i < n; i += hn::Lanes(d)) {
    hn::StoreU(hn::MulAdd(hn::LoadU(d, x + i), hn::Set(d, factor), hn::Set(d, offset)), d, out + i);
  }
}

void add_scaled(const double* base, double factor, const double* x, std::size_t n, double* out) {
  for (std::size_t i = 0; i < n; i += hn::Lanes(d)) {
    hn::StoreU(hn::MulAdd(hn::LoadU(d, x + i), hn::Set(d, factor), hn::LoadU(d, base + i)), d, out + i);
  }
}

void add_product(const double* a, const double* b, std::size_t n, double* out) {
  for (std::size_t i = 0; i < n; i += hn::Lanes(d)) {
    hn::StoreU(hn::MulAdd(hn::LoadU(d, a + i), hn::LoadU(d, b + i), hn::LoadU(d, out + i)), d, out + i);
  }
}

void affine_exp(double offset, double factor, const double* x, std::size_t n, double* out) {
  for (std::size_t i = 0; i < n; i += hn::Lanes(d)) {
    hn::StoreU(hn::MulAdd(vm::exp(d, hn::LoadU(d, x + i)), hn::Set(d, factor), hn::Set(d, offset)), d, out + i);
  }
}

void logistic_map(const double* u, Interval interval, std::size_t n, double* x, double* log_from_lower,
                  double* log_to_upper, double* log_jacobian) {
  const double width = interval.upper - interval.lower;
  const auto one = hn::Set(d, 1.0), log_width = hn::Set(d, std::log(width));
  for (std::size_t i = 0; i < n; i += hn::Lanes(d)) {
    const auto at = hn::LoadU(d, u + i), size = hn::Abs(at);
    const auto odds = vm::exp(d, hn::Neg(size)), total = hn::Add(one, odds), share = hn::Div(one, total);
    const auto log_total = hn::MulAdd(hn::Sub(odds, hn::Sub(total, one)), share, vm::log_of_normal(d, total));
    const auto log_far = hn::Sub(log_width, log_total), log_near = hn::Sub(log_far, size);
    const auto is_low = hn::Lt(at, hn::Zero(d));
    hn::StoreU(hn::IfThenElse(is_low, log_near, log_far), d, log_from_lower + i);
    hn::StoreU(hn::IfThenElse(is_low, log_far, log_near), d, log_to_upper + i);
    accumulate(hn::Sub(log_near, log_total), log_jacobian + i);
    if (x == nullptr) continue;
    const auto near = hn::Mul(hn::Mul(odds, share), hn::Set(d, width));
    const auto low = hn::Add(hn::Set(d, interval.lower), near), high = hn::Sub(hn::Set(d, interval.upper), near);
    hn::StoreU(hn::IfThenElse(is_low, low, high), d, x + i);
  }
}

void from_unbounded(const double* u, std::size_t n, const Places& places, double* log_jacobian) {
  const auto [lower, upper] = places.interval;
  if (places.is_real_line()) return affine(0, 1, u, n, places.x);
  if (std::isfinite(lower) && std::isfinite(upper)) {
    return logistic_map(u, places.interval, n, places.needs_x ? places.x : nullptr, places.log_from_lower,
                        places.log_to_upper, log_jacobian);
  }
  const bool has_lower = std::isfinite(lower);
  affine_exp(has_lower ? lower : upper, has_lower ? 1 : -1, u, n, places.x);
  affine(0, 1, u, n, has_lower ? places.log_from_lower : places.log_to_upper);
  add_scaled(log_jacobian, 1, u, n, log_jacobian);
}

void stretch(std::span<double* const> rows, double width, std::size_t n, double* log_jacobian) {
  const auto one = hn::Set(d, 1.0), half = hn::Set(d, 0.5);
  for (std::size_t i = 0; i < n; i += hn::Lanes(d)) {
    auto square = hn::Set(d, 1e-200);
    for (const double* row : rows) square = hn::MulAdd(hn::LoadU(d, row + i), hn::LoadU(d, row + i), square);
    const auto radius = hn::Mul(hn::Sqrt(square), hn::Set(d, 1 / width));
    const auto growth = vm::expm1(d, hn::Min(radius, hn::Set(d, max_exponent)));
    const auto decay = hn::Div(one, hn::Add(growth, one));
    const auto sinh = hn::Mul(half, hn::MulAdd(growth, decay, growth)), ratio = hn::Div(sinh, radius);
    for (double* row : rows) hn::StoreU(hn::Mul(hn::LoadU(d, row + i), ratio), d, row + i);
    auto term = vm::log_of_normal(d, hn::Add(sinh, decay));
    if (rows.size() > 1) term = hn::MulAdd(vm::log_of_normal(d, ratio), hn::Set(d, rows.size() - 1.0), term);
    accumulate(unless_too_large(radius, term), log_jacobian + i);
  }
}

void scale_by_exp(double rate, const double* x, std::size_t n, double* y, double* log_jacobian) {
  for (std::size_t i = 0; i < n; i += hn::Lanes(d)) {
    const auto exponent = hn::Mul(hn::LoadU(d, x + i), hn::Set(d, rate));
    hn::StoreU(hn::Mul(hn::LoadU(d, y + i), vm::exp(d, hn::Min(exponent, hn::Set(d, max_exponent)))), d, y + i);
    accumulate(unless_too_large(exponent, exponent), log_jacobian + i);
  }
}

void add_log_jacobian(const double* log_jacobian, const Values& values) {
  const auto twice_epsilon = hn::Set(d, 2 * std::numeric_limits<double>::epsilon());
  for (std::size_t i = 0; i < values.log_abs.size(); i += hn::Lanes(d)) {
    const auto term = hn::LoadU(d, log_jacobian + i);
    accumulate(term, &values.log_abs[i]);
    accumulate(hn::Mul(hn::Abs(term), twice_epsilon), &values.rounding[i]);
  }
}

std::size_t find_outside(std::span<const double> x, std::size_t first, double low, double high) {
  for (; first + hn::Lanes(d) <= x.size(); first += hn::Lanes(d)) {
    const auto v = hn::LoadU(d, &x[first]);
    if (!hn::AllFalse(d, hn::Or(hn::Lt(v, hn::Set(d, low)), hn::Gt(v, hn::Set(d, high))))) break;
  }
  while (first < x.size() && x[first] >= low && x[first] <= high) ++first;
  return first;
}

LatticeSums sum_lattice(const Values& values, const double* log_weight, double scale, double threshold, double* size) {
  const std::size_t n = values.log_abs.size();
  auto value = hn::Zero(d), magnitude = value, faint = value, rounding = value;
  for (std::size_t i = 0; i < n; i += hn::Lanes(d)) {
    const auto log_abs = hn::LoadU(d, &values.log_abs[i]);
    const auto height =
        hn::IfThenElse(hn::FirstN(d, n - i), hn::Add(log_abs, hn::LoadU(d, log_weight + i)), hn::Set(d, -vm::infinity));
    auto error = hn::LoadU(d, &values.rounding[i]);
    const auto term = size_from_height(height, log_abs, scale, error);
    hn::StoreU(term, d, size + i);
    value = hn::Add(value, hn::CopySignToAbs(term, hn::LoadU(d, &values.sign[i])));
    magnitude = hn::Add(magnitude, term);
    faint = hn::Add(faint, hn::IfThenElseZero(hn::Lt(term, hn::Set(d, threshold)), term));
    rounding = hn::MulAdd(term, error, rounding);
  }
  return {sum_of(value), sum_of(magnitude), sum_of(faint), sum_of(rounding)};
}

void log_of_size(const double* x, std::size_t n, double* out) {
  for (std::size_t i = 0; i < n; i += hn::Lanes(d)) hn::StoreU(vm::log(d, hn::Abs(hn::LoadU(d, x + i))), d, out + i);
}

void fill(double value, std::size_t n, double* out) {
  for (std::size_t i = 0; i < n; i += hn::Lanes(d)) hn::StoreU(hn::Set(d, value), d, out + i);
}

double heights(const double* log_abs, const double* log_jacobian, std::size_t n, double* height) {
  const auto none = hn::Set(d, -vm::infinity);
  auto top = none;
  auto undefined = hn::FirstN(d, 0);
  for (std::size_t i = 0; i < n; i += hn::Lanes(d)) {
    auto h = hn::LoadU(d, log_abs + i);
    if (log_jacobian != nullptr) h = hn::Add(h, hn::LoadU(d, log_jacobian + i));
    hn::StoreU(h, d, height + i);
    if (i + hn::Lanes(d) > n) h = hn::IfThenElse(hn::FirstN(d, n - i), h, none);
    undefined = hn::Or(undefined, hn::IsNaN(h));
    top = hn::Max(top, h);
  }
  return hn::AllFalse(d, undefined) ? hn::GetLane(hn::MaxOfLanes(d, top)) : vm::not_a_number;
}

}  // namespace hence::witness::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hence::witness {

HWY_EXPORT(affine);
HWY_EXPORT(add_scaled);
HWY_EXPORT(add_product);
HWY_EXPORT(affine_exp);
HWY_EXPORT(from_unbounded);
HWY_EXPORT(stretch);
HWY_EXPORT(scale_by_exp);
HWY_EXPORT(add_log_jacobian);
HWY_EXPORT(find_outside);
HWY_EXPORT(log_of_size);
HWY_EXPORT(fill);
HWY_EXPORT(heights);
HWY_EXPORT(sum_lattice);

void affine(double offset, double factor, const double* x, std::size_t n, double* out) {
  HWY_DYNAMIC_DISPATCH(affine)(offset, factor, x, n, out);
}

void add_scaled(const double* base, double factor, const double* x, std::size_t n, double* out) {
  HWY_DYNAMIC_DISPATCH(add_scaled)(base, factor, x, n, out);
}

void add_product(const double* a, const double* b, std::size_t n, double* out) {
  HWY_DYNAMIC_DISPATCH(add_product)(a, b, n, out);
}

void affine_exp(double offset, double factor, const double* x, std::size_t n, double* out) {
  HWY_DYNAMIC_DISPATCH(affine_exp)(offset, factor, x, n, out);
}

void from_unbounded(const double* u, std::size_t n, const Places& places, double* log_jacobian) {
  HWY_DYNAMIC_DISPATCH(from_unbounded)(u, n, places, log_jacobian);
}

void stretch(std::span<double* const> rows, double width, std::size_t n, double* log_jacobian) {
  HWY_DYNAMIC_DISPATCH(stretch)(rows, width, n, log_jacobian);
}

void scale_by_exp(double rate, const double* x, std::size_t n, double* y, double* log_jacobian) {
  HWY_DYNAMIC_DISPATCH(scale_by_exp)(rate, x, n, y, log_jacobian);
}

void add_log_jacobian(const double* log_jacobian, const Values& values) {
  HWY_DYNAMIC_DISPATCH(add_log_jacobian)(log_jacobian, values);
}

std::size_t find_outside(std::span<const double> x, std::size_t first, double low, double high) {
  return HWY_DYNAMIC_DISPATCH(find_outside)(x, first, low, high);
}

LatticeSums sum_lattice(const Values& values, const double* log_weight, double scale, double threshold, double* size) {
  return HWY_DYNAMIC_DISPATCH(sum_lattice)(values, log_weight, scale, threshold, size);
}

void log_of_size(const double* x, std::size_t n, double* out) { HWY_DYNAMIC_DISPATCH(log_of_size)(x, n, out); }

void fill(double value, std::size_t n, double* out) { HWY_DYNAMIC_DISPATCH(fill)(value, n, out); }

double heights(const double* log_abs, const double* log_jacobian, std::size_t n, double* height) {
  return HWY_DYNAMIC_DISPATCH(heights)(log_abs, log_jacobian, n, height);
}

}  // namespace hence::witness
#endif
