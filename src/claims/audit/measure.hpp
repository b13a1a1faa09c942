#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "hence/claims/audit.hpp"

namespace hence::audit_detail {

/// f(), or nothing if f is empty or throws.
template <class F, class... Arguments>
std::optional<double> attempt(const F& f, Arguments... arguments) {
  if (!f) return std::nullopt;
  try {
    return f(arguments...);
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

/// The far end of a density's reach, past which it is taken to go on as the power law that it ends with.
struct Tail {
  double distance = 0;  ///< From the bulk. Zero if the support ends first.
  double density = 0;
  double exponent = 0;   ///< The density falls like distance^-exponent.
  bool settled = false;  ///< Whether the exponent has stopped changing.

  /// From the last three of a row of (distance, density) with ever larger distances.
  static Tail from(const std::vector<std::pair<double, double>>& probes);
};

/// A distribution as its density alone describes it.
class Measure {
 public:
  /// `weight(x, density)` grows like |x|^degree.
  using Weight = std::function<Wide(double, double)>;

  virtual ~Measure() = default;

  /// The integral or sum of the weight times the density, which is not normalised.
  Estimate total(const Weight& weight, int degree) const;

  /// The mass up to and including x, and the mass past it.
  virtual Estimate below(double x) const = 0;
  virtual Estimate above(double x) const = 0;

  /// The point with this much mass below it, or above it. The search starts at `near`. Where several
  /// points qualify, the answer is the one nearest to `near`; `either_rounding` admits both integers
  /// around a jump.
  virtual Estimate point_with(double mass, bool mass_is_above, double near, bool either_rounding) const = 0;

  /// A point of highest density: of several, the one nearest to `near`.
  virtual Estimate peak(double near) const = 0;

  /// A point in the bulk.
  virtual double centre() const = 0;

 protected:
  virtual Estimate total_within_reach(const Weight& weight) const = 0;

  Tail lower_tail_;
  Tail upper_tail_;
};

/// `landmarks` are places to look for mass. They save searching, and cannot change a value.
/// The result is null if no mass is found.
std::unique_ptr<Measure> measure_on_reals(const AuditSubject& subject, const std::vector<double>& landmarks,
                                          double accuracy);
std::unique_ptr<Measure> measure_on_integers(const AuditSubject& subject, const std::vector<double>& landmarks);

}  // namespace hence::audit_detail
