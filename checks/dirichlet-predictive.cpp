#include "harness/check.hpp"

namespace hence::check {
namespace {

Update<Dirichlet, Categorical> update_at(const Point& p) {
  return update(Dirichlet{{.alpha = p.vector("α")}}, p.counts("m"));
}

/// The mean of μ_k under prior times likelihood, normalised numerically.
Witnesses average_share(const Point& p, int face) {
  const Domain simplex = Domain::simplex(static_cast<int>(p["K"]));
  const Factor joint = powers(p.vector("α").array() - 1) * powers(p.vector("m"));
  return integral(simplex, joint * power(1, face)) / integral(simplex, joint);
}

}  // namespace

BOOST_FIXTURE_TEST_CASE(next_throw, Derivation) {
  Claim& chance = claim(
      "The chance of face k", 1,
      R"(\int_{\Delta^K} \mu_k \, \mathrm{Dir}(\mu \mid \alpha + m) \, d\mu = \frac{\alpha_k + m_k}{\alpha_0 + N})");
  int turn = 0;
  for (const Point& parameters : dirichlet_points({2, 3, 4, 6})) {
    const int faces = static_cast<int>(parameters["K"]);
    const int face = turn++ % faces;
    const Point p = parameters.with_counts("m", faces, 9).with("k", face + 1);
    const auto updated = update_at(p);
    chance.at(p, updated.predictive.density(face))
        .against(average_share(p, face))
        .against(monte_carlo(law_of(updated.posterior), power(1, face)))
        .against(printed(1, p));
  }
  const Dirichlet prior{{.alpha = Vector{{2, 2, 2}}}};
  picture(density_on_triangle("The prior, with every α at 2", prior));
  picture(density_on_triangle("The posterior, after counts of 7, 2 and 1", update(prior, Counts{7, 2, 1}).posterior));
}

BOOST_FIXTURE_TEST_CASE(mode_taken_for_mean, Derivation) {
  const Point p = given.with("K", 3).with("α", Vector{{1, 1, 1}}).with("m", Vector{{3, 1, 1}});
  control("The mode taken for the mean", 1, R"(p(k \mid m) = \frac{\alpha_k + m_k - 1}{\alpha_0 + N - K})")
      .at(p, update_at(p).posterior.mode()[0])
      .against(average_share(p, 0));
}

}  // namespace hence::check
