#include "harness/check.hpp"

namespace hence::check {
namespace {

/// ν = D - 1 + spare. The witnesses' Monte Carlo error grows with D and as `spare` shrinks.
const Parameter spare{"ν - D + 1", {4, 12}, {0.1, 1e4}};

Point with_prior(const Point& p, int rows) {
  return p.with("D", rows).with("ν", rows - 1 + p[spare.name]).with_positive_definite("W", rows);
}

/// Each observation is a row of x. They lie within the Gaussian's typical width of its mean.
Point with_data(const Point& p, int count) {
  const int rows = static_cast<int>(p["D"]);
  const double width = 0.8 / std::sqrt(p["ν"]);
  const Point centred = p.with_random("μ", rows, {-1, 1});
  const Matrix offsets = p.with_random("x", count, rows, {-width, width}).matrix("x");
  return centred.with("N", count).with("x", offsets.rowwise() + centred.vector("μ").transpose());
}

std::vector<Point> points(std::initializer_list<int> sizes) {
  std::vector<Point> result;
  for (const int rows : sizes) {
    for (const Point& p : sweep({spare}, {{3.5}}, 1)) result.push_back(with_prior(p, rows));
  }
  return result;
}

Wishart prior_at(const Point& p) { return Wishart{{.scale = p.matrix("W"), .dof = p["ν"]}}; }

Domain cone_at(const Point& p) { return Domain::cone(static_cast<int>(p["D"])); }

/// exp(-tr(AΛ) / 2).
Factor trace_decay(const Matrix& a) {
  return exp_of([=](const Batch& at) -> Array { return -trace_with(at, a) / 2; });
}

Factor kernel(const Point& p) {
  return determinant_power(static_cast<int>(p["D"]), (p["ν"] - p["D"] - 1) / 2) * trace_decay(inverse(p.matrix("W")));
}

/// zᵀΛz = |Lᵀz|², which owes nothing to the trace identity.
Array quadratic_form(const Batch& at, const Vector& z) {
  Array sum = Array::Zero(at.size());
  for (int k = 0; k < z.size(); ++k) {
    Array entry = Array::Zero(at.size());
    for (int i = k; i < z.size(); ++i) entry += z[i] * at.cholesky(triangle_index(i, k));
    sum += entry.square();
  }
  return sum;
}

/// ∏ N(x_n | μ, Λ⁻¹), as a function of Λ.
Factor likelihood(const Point& p) {
  Factor product = constant_exp(-p["N"] * p["D"] / 2 * std::log(2 * std::numbers::pi)) *
                   determinant_power(static_cast<int>(p["D"]), p["N"] / 2);
  for (const auto& x : p.matrix("x").rowwise()) {
    const Vector z = x.transpose() - p.vector("μ");
    product = product * exp_of([z](const Batch& at) -> Array { return -quadratic_form(at, z) / 2; });
  }
  return product;
}

Update<Wishart, MultivariateT> update_at(const Point& p) { return update(prior_at(p), p.vector("μ"), p.matrix("x")); }

}  // namespace

BOOST_FIXTURE_TEST_CASE(normaliser, Derivation) {
  Claim& constant = claim(
      "The normaliser", 1,
      R"(B(W, \nu)^{-1} = \int_{\Lambda \succ 0} |\Lambda|^{(\nu - D - 1)/2} \exp\left( -\frac{1}{2} \mathrm{tr}(W^{-1} \Lambda) \right) d\Lambda)");
  std::vector<Point> all = points({1, 2, 3});
  all.push_back(with_prior(given.with(spare.name, 6), 4));
  for (const Point& p : all) {
    constant.at(p, rounded_exp(prior_at(p).log_normaliser()))
        .against(Estimate::exact(1) / integral(cone_at(p), kernel(p)))
        .against(printed(1, p));
  }
}

BOOST_FIXTURE_TEST_CASE(trace_identity, Derivation) {
  Claim& average = claim("The trace identity, on average over the prior", 3,
                         R"(\mathbb{E}[z^\top \Lambda z] = \mathrm{tr}(z z^\top \, \mathbb{E}[\Lambda]))");
  Claim& pointwise =
      claim("The trace identity, at one matrix", 3, R"(z^\top \Lambda z = \mathrm{tr}(z z^\top \Lambda))");
  for (const Point& parameters : points({2})) {
    const Point p = parameters.with_random("z", 2, {0.5, 2});
    const Vector z = p.vector("z");
    average.at(p, (z * z.transpose() * prior_at(p).mean()).trace())
        .against(expectation(law_of(prior_at(p)), value_of([z](const Batch& at) { return quadratic_form(at, z); })));
  }
  for (const int rows : {1, 2, 3, 7}) {
    for (const Point& parameters : ordinary_points({}, {{}}, 1)) {
      const Point p = parameters.with("D", rows).with_positive_definite("Λ", rows).with_random("z", rows, {-2, 2});
      const Vector z = p.vector("z");
      pointwise
          .at(p, MultivariateGaussian{{.mean = Vector::Zero(rows), .precision = p.matrix("Λ")}}.squared_distance(z))
          .against(found_by(method::direct, rounded((z * z.transpose() * p.matrix("Λ")).trace())))
          .against(printed(3, p));
    }
  }
}

BOOST_FIXTURE_TEST_CASE(conjugacy, Derivation) {
  Claim& density = claim("The posterior is a Wishart", 6,
                         R"(p(\Lambda \mid x_1, \ldots, x_N) = \mathcal{W}(\Lambda \mid W_N, \nu_N))");
  Claim& dof = claim("Its degrees of freedom", 4, R"(\nu_N = \nu + N)");
  Claim& scale = claim("Its scale, along a direction z", 5, R"(z^\top W_N z = z^\top (W^{-1} + S)^{-1} z)");
  for (const Point& parameters : points({1, 2})) {
    const int rows = static_cast<int>(parameters["D"]);
    const Point p = with_data(parameters, 3).with_random("z", rows, {0.5, 2});
    const Wishart posterior = update_at(p).posterior;
    const Law found{cone_at(p), kernel(p) * likelihood(p)};
    const Witnesses mass = integral(found.domain, found.density);
    const Matrix lambda = 0.9 * p["ν"] * p.matrix("W");
    density.at(p, rounded_exp(posterior.log_density(lambda))).against(found.density.at_matrix(lambda) / mass);

    // Under a Wishart, zᵀΛz is zᵀWz times a chi-square, so its mean and variance tell both parameters.
    const Vector z = p.vector("z");
    const Factor form = value_of([z](const Batch& at) { return quadratic_form(at, z); });
    const double centre = mean_by_quadrature(found, form);
    const Witnesses first = quadrature(found.domain, found.density * form);
    const Witnesses second = quadrature(found.domain, found.density * value_of([=](const Batch& at) -> Array {
                                                        return (quadratic_form(at, z) - centre).square() / 2;
                                                      }));
    dof.at(p, posterior.dof()).against((first / Witnesses{mass.front()}) * (first / second)).against(printed(4, p));
    scale.at(p, z.dot(posterior.scale() * z)).against(second / first).against(printed(5, p, z * z.transpose()));
  }
}

BOOST_FIXTURE_TEST_CASE(evidence, Derivation) {
  Claim& evidence =
      claim("The evidence", 7, R"(p(x_1, \ldots, x_N) = \frac{B(W, \nu)}{(2\pi)^{ND/2} \, B(W_N, \nu_N)})");
  for (const Point& parameters : points({1, 2, 3})) {
    const Point p = with_data(parameters, 2);
    evidence.at(p, rounded_exp(update_at(p).log_marginal_likelihood))
        .against(expectation(law_of(prior_at(p)), likelihood(p)))
        .against(printed(7, p));
  }
}

BOOST_FIXTURE_TEST_CASE(sign_inside_the_bracket, Derivation) {
  Claim& slip = control(
      "The prior's trace subtracted", 6,
      R"(p(x_1, \ldots, x_N) = \frac{B(W, \nu)}{(2\pi)^{ND/2}} \int_{\Lambda \succ 0} |\Lambda|^{(\nu + N - D - 1)/2} \exp\left( -\frac{1}{2} \left[ \mathrm{tr}(S \Lambda) - \mathrm{tr}(W^{-1} \Lambda) \right] \right) d\Lambda)");
  const auto try_at = [&](const Matrix& x) {
    const Matrix identity = Matrix::Identity(x.cols(), x.cols());
    const Point p = given.with("D", x.cols())
                        .with("ν", 3)
                        .with("W", identity)
                        .with("μ", Vector::Zero(x.cols()))
                        .with("N", x.rows())
                        .with("x", x);
    const Factor slipped =
        constant_exp(prior_at(p).log_normaliser() - p["N"] * p["D"] / 2 * std::log(2 * std::numbers::pi)) *
        determinant_power(x.cols(), (p["ν"] + p["N"] - p["D"] - 1) / 2) * trace_decay(x.transpose() * x - identity);
    slip.at(p, rounded_exp(update_at(p).log_marginal_likelihood)).against(quadrature(cone_at(p), slipped));
  };
  try_at(Matrix{{0.5}});             // The scatter is the smaller term, and the integral diverges.
  try_at(Matrix{{2, 0}, {0.5, 2}});  // The scatter is the larger, and the value is wrong.
}

}  // namespace hence::check
