#pragma once

#include <span>
#include <vector>

#include "hence/distributions/detail/gamma_forms.hpp"
#include "hence/distributions/matrix.hpp"
#include "hence/math/random.hpp"

namespace hence {

/// Dir(μ | α) = Γ(α₀) ∏ μ_k^(α_k - 1) / Γ(α_k), with two or more α_k > 0 that sum to α₀.
/// A point has all K coordinates; the density is with respect to the first K - 1.
class Dirichlet {
 public:
  struct Parameters {
    Vector alpha;
  };

  explicit Dirichlet(Parameters parameters);

  [[nodiscard]] Eigen::Index dimension() const { return alpha_.size(); }
  [[nodiscard]] const Vector& alpha() const { return alpha_; }

  [[nodiscard]] double log_density(const VectorView& x) const;
  [[nodiscard]] double density(const VectorView& x) const;
  void log_density(const Rows& x, std::span<double> out) const;
  void density(const Rows& x, std::span<double> out) const;

  /// ln Dir(μ), given each ln μ_k: for points that doubles cannot hold. No Jacobian is added.
  void log_density_from_log(const Rows& log_x, std::span<double> out) const;

  /// ln[Γ(α₀) / ∏ Γ(α_k)].
  [[nodiscard]] double log_normaliser() const;
  [[nodiscard]] Vector mean() const;
  [[nodiscard]] Matrix covariance() const;
  /// E[ln μ_k].
  [[nodiscard]] Vector mean_log() const;
  /// NaN unless every α_k >= 1 and some α_k > 1: otherwise no one point is highest.
  [[nodiscard]] Vector mode() const;

  Vector sample(Rng& rng) const;
  /// One draw, without allocating.
  void sample_into(Rng& rng, Eigen::Ref<Vector> out) const;
  void sample(Rng& rng, MutableRows out) const;
  /// Draws of ln μ, which stay finite where a coordinate would round to 0.
  Vector sample_log(Rng& rng) const;
  void sample_log(Rng& rng, MutableRows out) const;

 private:
  Vector alpha_;
  double total_;
  double log_total_density_;
  bool may_underflow_ = false;
  std::vector<detail::GammaDensity> densities_;
  std::vector<detail::GammaSampler> samplers_;
};

}  // namespace hence
