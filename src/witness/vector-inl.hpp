// What this layer's vector loops share. Include it after <hwy/foreach_target.h>.

#if defined(HENCE_WITNESS_VECTOR_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef HENCE_WITNESS_VECTOR_INL
#undef HENCE_WITNESS_VECTOR_INL
#else
#define HENCE_WITNESS_VECTOR_INL
#endif

#include "math/vector-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hence::witness::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
namespace vm = math::HWY_NAMESPACE;
using Vector = hn::Vec<vm::Doubles>;
inline constexpr vm::Doubles d;

HWY_INLINE double sum_of(Vector v) { return hn::GetLane(hn::SumOfLanes(d, v)); }

HWY_INLINE void accumulate(Vector term, double* sum) { hn::StoreU(hn::Add(hn::LoadU(d, sum), term), d, sum); }

/// exp(height - scale), where height is `log_abs` plus a log weight. `error` comes in as the
/// integrand's stated rounding, and goes out as the result's whole relative error.
HWY_INLINE Vector size_from_height(Vector height, Vector log_abs, double scale, Vector& error) {
  const auto relative = hn::Sub(height, hn::Set(d, scale));
  // Subnormal values would only slow the sums. A NaN passes through.
  const auto vanishes = hn::Lt(relative, hn::Set(d, -600.0));
  const auto terms = hn::Add(hn::Add(hn::Abs(height), hn::Abs(log_abs)), hn::Set(d, 4.0));
  error = hn::IfThenZeroElse(vanishes, hn::MulAdd(terms, hn::Set(d, std::numeric_limits<double>::epsilon()), error));
  return hn::IfThenZeroElse(vanishes, vm::exp(d, hn::IfThenZeroElse(vanishes, relative)));
}

}  // namespace hence::witness::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
