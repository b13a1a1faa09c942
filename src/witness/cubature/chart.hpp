#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "hence/witness/cubature.hpp"
#include "witness/arrays.hpp"
#include "witness/cubature/rows.hpp"

namespace hence::witness {

/// An integrand, seen over a box. A simplex's axes are the shares that break a stick, and a cone's
/// are the entries of the Cholesky factor.
class Chart {
 public:
  /// A `plain` integrand reads x alone.
  Chart(const MultiIntegrand& f, const Domain& domain, bool plain);

  std::span<const Places> axes() const { return axes_; }
  int dimension() const { return static_cast<int>(axes_.size()); }
  bool is_plain() const { return plain_; }
  bool has_cone() const;
  std::int64_t evaluations() const { return evaluations_; }

  /// The caller writes the log Jacobian of its own map here, before each evaluation.
  double* log_jacobian() const { return scratch_[0]; }

  /// The integrand times the Jacobians, at the first n places written to the axes.
  Values evaluate(std::size_t n);

  /// Point i of the last batch, in the integrand's coordinates: "(0.5, 2)".
  std::string describe(std::size_t i) const;

  /// Shears each cone so that point i of the last batch has a diagonal matrix of axes, which makes a
  /// Wishart that is centred there a product. Returns the axes that are now zero at that point.
  std::vector<int> straighten_cones(std::size_t i);

 private:
  /// A factor of the domain, and where its axes and coordinates begin.
  struct Part {
    Domain::Factor factor;
    int axis = 0;
    int coordinate = 0;
    std::vector<double> shear;  // A cone's factor is this unit triangle times the triangle of axes.
  };

  double* x(int k) const { return storage_[3 * k]; }
  double* log_x(int k) const { return storage_[3 * k + 1]; }
  double* companion(int k) const { return storage_[3 * k + 2]; }

  void add_axes(const Part& part);
  void break_stick(const Part& part, std::size_t n);
  void multiply_out(const Part& part, std::size_t n);

  const MultiIntegrand& f_;
  bool plain_;
  std::vector<Part> parts_;
  std::vector<Places> axes_;
  Rows storage_, scratch_;
  std::vector<const double*> rows_;
  std::int64_t evaluations_ = 0;
};

}  // namespace hence::witness
