#include "hence/math/kernels.hpp"

#include "math/sizes.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "math/kernels.cpp"
#include <hwy/foreach_target.h>

#include "math/vector-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hence::math::HWY_NAMESPACE {

void exp_array(std::span<const double> x, std::span<double> out) {
  transform(x, out, [](auto d, auto v) HWY_ATTR { return exp(d, v); });
}

void expm1_array(std::span<const double> x, std::span<double> out) {
  transform(x, out, [](auto d, auto v) HWY_ATTR { return expm1(d, v); });
}

void log_array(std::span<const double> x, std::span<double> out) {
  transform(x, out, [](auto d, auto v) HWY_ATTR { return log(d, v); });
}

void log1p_array(std::span<const double> x, std::span<double> out) {
  transform(x, out, [](auto d, auto v) HWY_ATTR { return log1p(d, v); });
}

void normal_quantile_array(std::span<const double> p, std::span<double> out) {
  transform(p, out, [](auto d, auto v) HWY_ATTR { return normal_quantile(d, v); });
}

const char* target_name() { return hwy::TargetName(HWY_TARGET); }

}  // namespace hence::math::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hence::math {

HWY_EXPORT(exp_array);
HWY_EXPORT(expm1_array);
HWY_EXPORT(log_array);
HWY_EXPORT(log1p_array);
HWY_EXPORT(normal_quantile_array);
HWY_EXPORT(target_name);

void exp(std::span<const double> x, std::span<double> out) {
  require_output_size(x.size(), out.size());
  HWY_DYNAMIC_DISPATCH(exp_array)(x, out);
}

void expm1(std::span<const double> x, std::span<double> out) {
  require_output_size(x.size(), out.size());
  HWY_DYNAMIC_DISPATCH(expm1_array)(x, out);
}

void log(std::span<const double> x, std::span<double> out) {
  require_output_size(x.size(), out.size());
  HWY_DYNAMIC_DISPATCH(log_array)(x, out);
}

void log1p(std::span<const double> x, std::span<double> out) {
  require_output_size(x.size(), out.size());
  HWY_DYNAMIC_DISPATCH(log1p_array)(x, out);
}

void normal_quantile(std::span<const double> p, std::span<double> out) {
  require_output_size(p.size(), out.size());
  HWY_DYNAMIC_DISPATCH(normal_quantile_array)(p, out);
}

const char* vector_target() { return HWY_DYNAMIC_DISPATCH(target_name)(); }

}  // namespace hence::math
#endif
