#include "witness/sampling/kernels.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "witness/sampling/kernels.cpp"
#include <hwy/foreach_target.h>

#include "witness/vector-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hence::witness::HWY_NAMESPACE {

Tally tally_values(std::span<const double> values, double factor, double shift) {
  auto sum1 = hn::Zero(d), sum2 = sum1, sum3 = sum1, sum4 = sum1, magnitude = sum1;
  auto least = hn::Set(d, vm::infinity), greatest = hn::Neg(least);
  for (std::size_t i = 0; i < values.size(); i += hn::Lanes(d)) {
    const auto v = hn::Mul(hn::LoadU(d, &values[i]), hn::Set(d, factor));
    const auto deviation = hn::Sub(v, hn::Set(d, shift));
    const auto square = hn::Mul(deviation, deviation);
    sum1 = hn::Add(sum1, deviation);
    sum2 = hn::Add(sum2, square);
    sum3 = hn::MulAdd(square, deviation, sum3);
    sum4 = hn::MulAdd(square, square, sum4);
    magnitude = hn::Add(magnitude, hn::Abs(v));
    least = hn::Min(least, deviation);
    greatest = hn::Max(greatest, deviation);
  }
  return {.count = static_cast<double>(values.size()),
          .sum1 = sum_of(sum1),
          .sum2 = sum_of(sum2),
          .sum3 = sum_of(sum3),
          .sum4 = sum_of(sum4),
          .magnitude = sum_of(magnitude),
          .least = hn::GetLane(hn::MinOfLanes(d, least)),
          .greatest = hn::GetLane(hn::MaxOfLanes(d, greatest))};
}

Sizes exponentiate(const Values& values, const double* log_weight, double scale) {
  auto magnitude = hn::Zero(d), rounding = magnitude;
  for (std::size_t i = 0; i < values.log_abs.size(); i += hn::Lanes(d)) {
    const auto log_abs = hn::LoadU(d, &values.log_abs[i]);
    const auto height = log_weight == nullptr ? log_abs : hn::Add(log_abs, hn::LoadU(d, log_weight + i));
    auto error = hn::LoadU(d, &values.rounding[i]);
    const auto size = size_from_height(height, log_abs, scale, error);
    hn::StoreU(hn::CopySignToAbs(size, hn::LoadU(d, &values.sign[i])), d, &values.log_abs[i]);
    magnitude = hn::Add(magnitude, size);
    rounding = hn::MulAdd(size, error, rounding);
  }
  return {sum_of(magnitude), sum_of(rounding)};
}

void reset(const Values& values) {
  for (std::size_t i = 0; i < values.sign.size(); i += hn::Lanes(d)) {
    hn::StoreU(hn::Set(d, 1.0), d, &values.sign[i]);
    hn::StoreU(hn::Zero(d), d, &values.rounding[i]);
  }
}

template <int Shift, class Words>
HWY_INLINE hn::Vec<Words> swap_bits(Words words, hn::Vec<Words> x, std::uint32_t low_mask) {
  const auto mask = hn::Set(words, low_mask);
  return hn::Or(hn::ShiftLeft<Shift>(hn::And(x, mask)), hn::And(hn::ShiftRight<Shift>(x), mask));
}

void scramble(const std::uint32_t* reversed, std::uint32_t high, std::uint64_t key, std::span<double> out) {
  const hn::Rebind<std::uint32_t, vm::Doubles> words;
  const hn::RebindToSigned<decltype(words)> integers;
  const auto offset = hn::Set(words, static_cast<std::uint32_t>(key));
  const auto factor = hn::Set(words, static_cast<std::uint32_t>(key >> 32) | 1U);
  for (std::size_t i = 0; i < out.size(); i += hn::Lanes(d)) {
    // Sums and products carry upwards only, so each digit is flipped by a hash of the digits before
    // it (Laine and Karras; the multipliers are Vegdahl's). The random offset makes every point uniform.
    auto x = hn::Xor(hn::LoadU(words, reversed + i), hn::Set(words, high));
    x = hn::Xor(x, hn::Mul(x, hn::Set(words, 0x3d20adeaU)));
    x = hn::Mul(hn::Add(x, offset), factor);
    x = hn::Xor(x, hn::Mul(x, hn::Set(words, 0x05526c56U)));
    x = hn::Xor(x, hn::Mul(x, hn::Set(words, 0x53a22864U)));
    x = hn::RotateRight<16>(x);
    x = swap_bits<8>(words, x, 0x00ff00ffU);
    x = swap_bits<4>(words, x, 0x0f0f0f0fU);
    x = swap_bits<2>(words, x, 0x33333333U);
    x = swap_bits<1>(words, x, 0x55555555U);
    const auto centred = hn::PromoteTo(d, hn::BitCast(integers, x));
    hn::StoreU(hn::MulAdd(centred, hn::Set(d, 0x1p-32), hn::Set(d, 0.5 + 0x1p-33)), d, &out[i]);
  }
}

}  // namespace hence::witness::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hence::witness {

HWY_EXPORT(tally_values);
HWY_EXPORT(exponentiate);
HWY_EXPORT(reset);
HWY_EXPORT(scramble);

Tally& Tally::operator+=(const Tally& other) {
  count += other.count;
  sum1 += other.sum1, sum2 += other.sum2, sum3 += other.sum3, sum4 += other.sum4;
  magnitude += other.magnitude;
  rounding += other.rounding;
  least = std::min(least, other.least);
  greatest = std::max(greatest, other.greatest);
  return *this;
}

Tally tally_values(std::span<const double> values, double factor, double shift) {
  return HWY_DYNAMIC_DISPATCH(tally_values)(values, factor, shift);
}

Sizes exponentiate(const Values& values, const double* log_weight, double scale) {
  return HWY_DYNAMIC_DISPATCH(exponentiate)(values, log_weight, scale);
}

void reset(const Values& values) { HWY_DYNAMIC_DISPATCH(reset)(values); }

void scramble(const std::uint32_t* reversed, std::uint32_t high, std::uint64_t key, std::span<double> out) {
  HWY_DYNAMIC_DISPATCH(scramble)(reversed, high, key, out);
}

}  // namespace hence::witness
#endif
