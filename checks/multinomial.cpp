#include "harness/check.hpp"

namespace hence::check {
namespace {

std::vector<Point> dice(std::initializer_list<int> sizes) {
  std::vector<Point> result;
  for (const int faces : sizes) {
    for (const Point& p : ordinary_points({}, {{}}, 1))
      result.push_back(p.with("K", faces).with_shares("μ", faces).with_counts("m", faces, 12 / faces));
  }
  return result;
}

std::int64_t throws_at(const Point& p) { return std::llround(p.vector("m").sum()); }

Multinomial multinomial_at(const Point& p) {
  return Multinomial{{.trials = throws_at(p), .probabilities = p.vector("μ")}};
}

/// A sum of positive terms, each with a rounding of its own.
Witnesses enumerated(long double sum) { return found_by(method::enumeration, rounded(static_cast<double>(sum))); }

/// Σ f(c) over all counts c that extend `start` to `faces` entries, with `left` more throws.
long double sum_over_counts(const std::function<double(const Counts&)>& f, int faces, std::int64_t left,
                            Counts start = {}) {
  start.push_back(left);
  if (std::ssize(start) == faces) return f(start);
  long double sum = 0;
  for (start.back() = 0; start.back() <= left; ++start.back())
    sum += sum_over_counts(f, faces, left - start.back(), start);
  return sum;
}

/// The sum over every sequence of faces with these counts, of the product of its faces' weights.
long double sum_over_sequences(const Counts& counts, const Vector& weights) {
  std::vector<int> sequence;
  for (int face = 0; face < std::ssize(counts); ++face) sequence.insert(sequence.end(), counts[face], face);
  long double sum = 0;
  do {
    long double product = 1;
    for (const int face : sequence) product *= weights[face];
    sum += product;
  } while (std::ranges::next_permutation(sequence).found);
  return sum;
}

/// How often throws of the die show the counts. Each axis of the cube makes one throw.
Witnesses frequency(const Vector& probabilities, const Counts& counts) {
  const int throws = static_cast<int>(std::reduce(counts.begin(), counts.end()));
  return mean_over_cube(throws, [=](const CubePoints& u, std::span<double> out) {
    Eigen::Map<Array> match(out.data(), std::ssize(out));
    match.setOnes();
    double edge = 0;
    double expected = 0;
    for (int face = 0; face + 1 < probabilities.size(); ++face) {
      edge += probabilities[face];
      expected += static_cast<double>(counts[face]);
      for (Eigen::Index i = 0; i < match.size(); ++i) {
        double below = 0;
        for (int axis = 0; axis < throws; ++axis) below += static_cast<double>(u[axis][i] < edge);
        match[i] *= static_cast<double>(below == expected);
      }
    }
  });
}

}  // namespace

BOOST_FIXTURE_TEST_CASE(sums_to_one, Derivation) {
  Claim& one_throw = claim("The categorical sums to 1", 1, R"(\sum_{j=1}^K \mu_j = 1)");
  Claim& many_throws =
      claim("The multinomial sums to 1", 4, R"(\sum_{c_1 + \cdots + c_K = N} \mathrm{Mult}(c \mid \mu, N) = 1)");
  for (const Point& p : dice({2, 3, 4, 6})) {
    const Categorical die{{.probabilities = p.vector("μ")}};
    long double sum = 0;
    for (int face = 0; face < p["K"]; ++face) sum += die.density(face);
    one_throw.at(p, 1).against(enumerated(sum));

    const Multinomial law = multinomial_at(p);
    many_throws.at(p, 1).against(enumerated(
        sum_over_counts([&](const Counts& c) { return law.density(c); }, static_cast<int>(p["K"]), law.trials())));
  }
}

BOOST_FIXTURE_TEST_CASE(arrangements, Derivation) {
  Claim& count = claim("The coefficient counts the sequences", 2,
                       R"(\#\{\text{sequences with counts } m\} = \frac{N!}{\prod_{k=1}^K m_k!})");
  for (const Point& p : dice({2, 3, 4, 6})) {
    count.at(p, rounded_exp(Multinomial::log_coefficient(p.counts("m"))))
        .against(enumerated(sum_over_sequences(p.counts("m"), Vector::Ones(p.vector("m").size()))))
        .against(printed(2, p));
  }
}

BOOST_FIXTURE_TEST_CASE(probability, Derivation) {
  Claim& chance = claim("The probability of the counts", 3,
                        R"(\mathrm{Mult}(m \mid \mu, N) = \frac{N!}{\prod_{k=1}^K m_k!} \prod_{k=1}^K \mu_k^{m_k})");
  const auto enumerate = [&](const Point& p) -> Claim& {
    return chance.at(p, multinomial_at(p).density(p.counts("m")))
        .against(enumerated(sum_over_sequences(p.counts("m"), p.vector("μ"))))
        .against(printed(3, p));
  };
  for (const Point& p : dice({2, 3, 4, 6})) enumerate(p);
  // A frequency needs draws in proportion to the rarity of its event, so these have few throws.
  for (const Vector& counts : {Vector{{2, 1}}, Vector{{1, 1, 1}}}) {
    const Point p = given.with("K", static_cast<double>(counts.size()))
                        .with_shares("μ", static_cast<int>(counts.size()))
                        .with("m", counts);
    enumerate(p).against(frequency(p.vector("μ"), p.counts("m")));
  }
}

BOOST_FIXTURE_TEST_CASE(maximum_likelihood, Derivation) {
  Claim& best = claim("The most likely probabilities are the observed shares", 5, R"(\hat{\mu}_k = \frac{m_k}{N})");
  for (const Point& die : dice({2, 3, 5})) {
    const int faces = static_cast<int>(die["K"]);
    const Point p = given.with("K", faces).with("m", die.vector("m").array() + 1);
    // The search is over all the probabilities but the last, which is what they leave.
    const auto log_likelihood = [&](std::span<const double> free) -> double {
      Vector mu(faces);
      std::ranges::copy(free, mu.begin());
      mu[faces - 1] = 1 - mu.head(faces - 1).sum();
      if (mu.minCoeff() <= 0) return -INFINITY;
      return Multinomial{{.trials = throws_at(p), .probabilities = mu}}.log_density(p.counts("m"));
    };
    const Maximum found = maximize(log_likelihood, std::vector(faces - 1, 1.0 / faces));
    const Vector shares = Multinomial::maximum_likelihood(p.counts("m")).probabilities();
    for (int k = 0; k + 1 < faces; ++k) {
      const Point face = p.with("k", k + 1);
      best.at(face, shares[k]).against(found_by(method::optimum, found.location.at(k))).against(printed(5, face));
    }
  }
}

BOOST_FIXTURE_TEST_CASE(sequences_or_counts, Derivation) {
  const Point p = given.with("μ", Vector{{0.5, 0.3, 0.2}}).with("N", 5);
  const auto one_sequence = [&](const Counts& c) {
    return p.vector("μ")
        .array()
        .pow(Eigen::Map<const CountMatrix>(c.data(), std::ssize(c), 1).cast<double>().array())
        .prod();
  };
  control("The coefficient left out", 4, R"(\sum_{c_1 + \cdots + c_K = N} \prod_{k=1}^K \mu_k^{c_k} = 1)")
      .at(p, 1)
      .against(enumerated(sum_over_counts(one_sequence, 3, 5)));
}

}  // namespace hence::check
