#include "harness/check.hpp"

namespace hence::check {
namespace {

Dirichlet prior_at(const Point& p) { return Dirichlet{{.alpha = p.vector("α")}}; }

Domain simplex_at(const Point& p) { return Domain::simplex(static_cast<int>(p["K"])); }

Factor kernel(const Point& p) { return powers(p.vector("α").array() - 1); }

/// Mult(m | μ, N), as a function of μ.
Factor likelihood(const Point& p) {
  double log_orders = std::lgamma(p.vector("m").sum() + 1);
  for (const double count : p.vector("m")) log_orders -= std::lgamma(count + 1);
  return constant_exp(log_orders) * powers(p.vector("m"));
}

Point symmetric(double alpha) { return given.with("K", 3).with("α", Vector::Constant(3, alpha)); }

}  // namespace

BOOST_FIXTURE_TEST_CASE(normalization, Derivation) {
  Claim& mass = claim("The density integrates to 1, from 2 to 20 parts and at α = 0.1, 1 and 10", 2,
                      R"(\int_{\Delta^K} \mathrm{Dir}(\mu \mid \alpha) \, d\mu = 1)");
  std::vector<Point> points = dirichlet_points({2, 3, 4});
  for (const double alpha : {0.1, 1.0, 10.0}) {
    points.push_back(symmetric(alpha));
    picture(density_on_triangle(fmt::format("Dirichlet with every α at {}", alpha), prior_at(points.back())));
  }
  points.push_back(Point(0, true).with("K", 20).with_random("α", 20, {1, 10}));
  for (const Point& p : points) mass.at(p, 1).against(integral(simplex_at(p), law_of(prior_at(p)).density));
}

BOOST_FIXTURE_TEST_CASE(density, Derivation) {
  Claim& value = claim(
      "The density is its kernel over the kernel's mass", 1,
      R"(\mathrm{Dir}(\mu \mid \alpha) = \frac{\Gamma(\alpha_0)}{\prod_{k=1}^K \Gamma(\alpha_k)} \prod_{k=1}^K \mu_k^{\alpha_k - 1})");
  for (const Point& parameters : dirichlet_points({2, 3})) {
    const Point p = parameters.with_shares("μ", static_cast<int>(parameters["K"]));
    value.at(p, rounded_exp(prior_at(p).log_density(p.vector("μ"))))
        .against(kernel(p).at(p.vector("μ")) / quadrature(simplex_at(p), kernel(p)))
        .against(printed(1, p));
  }
}

BOOST_FIXTURE_TEST_CASE(posterior, Derivation) {
  Claim& value = claim("The posterior is a Dirichlet", 4, R"(p(\mu \mid m) = \mathrm{Dir}(\mu \mid \alpha + m))");
  for (const Point& parameters : dirichlet_points({2, 3, 4})) {
    const int faces = static_cast<int>(parameters["K"]);
    const Point p = parameters.with_counts("m", faces, 9).with_shares("μ", faces);
    const Factor joint = kernel(p) * likelihood(p);
    value.at(p, rounded_exp(update(prior_at(p), p.counts("m")).posterior.log_density(p.vector("μ"))))
        .against(joint.at(p.vector("μ")) / integral(simplex_at(p), joint));
  }
}

BOOST_FIXTURE_TEST_CASE(evidence, Derivation) {
  Claim& evidence = claim(
      "The evidence", 3,
      R"(p(m) = \frac{N!}{\prod_{k=1}^K m_k!} \, \frac{\Gamma(\alpha_0)}{\Gamma(\alpha_0 + N)} \prod_{k=1}^K \frac{\Gamma(\alpha_k + m_k)}{\Gamma(\alpha_k)})");
  for (const Point& parameters : dirichlet_points({2, 3, 4})) {
    const int faces = static_cast<int>(parameters["K"]);
    // Few throws: the likelihood must not be much narrower than the prior that is sampled.
    const Point p = parameters.with_counts("m", faces, faces == 2 ? 3 : 1);
    evidence.at(p, rounded_exp(update(prior_at(p), p.counts("m")).log_marginal_likelihood))
        .against(expectation(law_of(prior_at(p)), likelihood(p)))
        .against(printed(3, p));
  }
}

BOOST_FIXTURE_TEST_CASE(counts_or_a_sequence, Derivation) {
  const Point p = symmetric(10).with("m", Vector{{2, 2, 1}});
  control("The evidence of counts taken for that of one sequence", 3,
          R"(Z = \int_{\Delta^K} \mathrm{Dir}(\mu \mid \alpha) \prod_{k=1}^K \mu_k^{m_k} \, d\mu)")
      .at(p, rounded_exp(update(prior_at(p), p.counts("m")).log_marginal_likelihood))
      .against(expectation(law_of(prior_at(p)), powers(p.vector("m"))));
}

}  // namespace hence::check
