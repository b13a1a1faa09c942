#include "harness/law.hpp"

#include "hence/math/kernels.hpp"

namespace hence::check {
namespace {

/// A density, given a function that writes its logarithms.
template <class Write>
Factor density_from(Write write) {
  return exp_of([write](const Batch& at) {
    Array out(at.size());
    write(at, entries(out));
    return out;
  });
}

template <class Column>
Matrix gather(const Batch& batch, Eigen::Index columns, Column column) {
  Matrix rows(batch.size(), columns);
  for (int k = 0; k < columns; ++k) rows.col(k) = column(k);
  return rows;
}

template <class Scalar>
Law law_on_the_line(const Scalar& scalar) {
  return {real_line,
          density_from([=](const Batch& at, std::span<double> out) { scalar.log_density(entries(at.x()), out); }),
          [=](Rng& rng, Draws& draws) { scalar.sample(rng, entries(draws.x)); }};
}

/// Fills X = L Lᵀ and L from a batch in log-Cholesky form, which arrives in `log_x`.
void expand_cholesky(Draws& draws, int rows) {
  draws.cholesky = draws.log_x;
  draws.x.setZero();
  for (int i = 0; i < rows; ++i) {
    math::exp(entries(draws.log_x.col(triangle_index(i, i))), entries(draws.cholesky.col(triangle_index(i, i))));
    for (int j = 0; j <= i; ++j) {
      for (int k = 0; k <= j; ++k) {
        draws.x.col(triangle_index(i, j)) +=
            draws.cholesky.col(triangle_index(i, k)).cwiseProduct(draws.cholesky.col(triangle_index(j, k)));
      }
    }
  }
}

Array logistic_log_density(const Batch::Column& x, double centre, double width) {
  const Array distance = ((x - centre) / width).abs();
  Array tail = -distance;
  math::exp(entries(tail), entries(tail));
  math::log1p(entries(tail), entries(tail));
  return -distance - 2 * tail - std::log(width);
}

void draw_logistic(Rng& rng, Matrix& out, double centre, double width) {
  rng.uniforms(entries(out));
  out = out.array() / (1 - out.array());
  math::log(entries(out), entries(out));
  out = centre + width * out.array();
}

}  // namespace

Law law_of(const Gamma& gamma) {
  return {positive_reals, density_from([=](const Batch& at, std::span<double> out) {
            gamma.log_density_from_log(entries(at.log_x()), out);
          }),
          [=](Rng& rng, Draws& draws) {
            gamma.sample_log(rng, entries(draws.log_x));
            math::exp(entries(draws.log_x), entries(draws.x));
          }};
}

Law law_of(const Gaussian& gaussian) { return law_on_the_line(gaussian); }
Law law_of(const GeneralizedGaussian& generalized) { return law_on_the_line(generalized); }
Law law_of(const StudentT& student) { return law_on_the_line(student); }

Law law_of(const MultivariateT& student) {
  return {Domain::reals(static_cast<int>(student.dimension())),
          density_from([=](const Batch& at, std::span<double> out) {
            student.log_density(gather(at, student.dimension(), [&](int k) { return at.x(k); }), out);
          }),
          [=](Rng& rng, Draws& draws) { student.sample(rng, draws.x); }};
}

Law law_of(const GaussGamma& gauss_gamma) {
  return {Domain(real_line) * positive_reals, density_from([=](const Batch& at, std::span<double> out) {
            gauss_gamma.log_density_from_log(entries(at.x(0)), entries(at.log_x(1)), out);
          }),
          [=](Rng& rng, Draws& draws) {
            gauss_gamma.sample_log(rng, entries(draws.x.col(0)), entries(draws.log_x.col(1)));
            math::exp(entries(draws.log_x.col(1)), entries(draws.x.col(1)));
          }};
}

Law law_of(const Dirichlet& dirichlet) {
  return {Domain::simplex(static_cast<int>(dirichlet.dimension())),
          density_from([=](const Batch& at, std::span<double> out) {
            dirichlet.log_density_from_log(gather(at, dirichlet.dimension(), [&](int k) { return at.log_x(k); }), out);
          }),
          [=](Rng& rng, Draws& draws) {
            dirichlet.sample_log(rng, draws.log_x);
            math::exp(entries(draws.log_x), entries(draws.x));
          }};
}

Law law_of(const Wishart& wishart) {
  const int rows = static_cast<int>(wishart.dimension());
  return {Domain::cone(rows), density_from([=](const Batch& at, std::span<double> out) {
            Matrix factors = gather(at, rows * (rows + 1) / 2, [&](int k) { return at.cholesky(k); });
            for (int i = 0; i < rows; ++i) factors.col(triangle_index(i, i)) = at.log_x(triangle_index(i, i));
            wishart.log_density_from_log_cholesky(factors, out);
          }),
          [=](Rng& rng, Draws& draws) {
            wishart.sample_log_cholesky(rng, draws.log_x);
            expand_cholesky(draws, rows);
          }};
}

Law logistic(double centre, double width) {
  return {real_line, exp_of([=](const Batch& at) { return logistic_log_density(at.x(), centre, width); }),
          [=](Rng& rng, Draws& draws) { draw_logistic(rng, draws.x, centre, width); }};
}

Law log_logistic(double centre, double width) {
  return {positive_reals,
          exp_of([=](const Batch& at) { return logistic_log_density(at.log_x(), centre, width); }) * power(-1),
          [=](Rng& rng, Draws& draws) {
            draw_logistic(rng, draws.log_x, centre, width);
            math::exp(entries(draws.log_x), entries(draws.x));
          }};
}

Witnesses monte_carlo(const Law& law, const Factor& f) {
  return mean_of_draws([law, f](Rng& rng, const Values& values) {
    const std::size_t size = values.log_abs.size();
    const int columns = law.domain.coordinates();
    Draws draws{Matrix(size, columns), Matrix(size, columns), Matrix(size, columns)};
    law.draw(rng, draws);
    std::vector<const double*> rows;
    for (int k = 0; k < columns; ++k)
      rows.insert(rows.end(), {&draws.x(0, k), &draws.log_x(0, k), &draws.cholesky(0, k)});
    f(Coordinates(rows, size), values);
  });
}

Witnesses importance_sampling(const Factor& f, const Law& proposal) {
  return monte_carlo(proposal, f / proposal.density);
}

Witnesses integral(const Law& law, const Factor& f) { return integral(law.domain, law.density * f); }

Witnesses expectation(const Law& law, const Factor& f) {
  Witnesses witnesses = integral(law, f);
  witnesses.push_back(monte_carlo(law, f).front());
  return witnesses;
}

double mean_by_quadrature(const Law& law, const Factor& f) {
  const Witness mean = (quadrature(law.domain, law.density * f) / quadrature(law.domain, law.density)).front();
  return mean.testify({.accuracy = mean.method.tolerance}).value.to_double();
}

double mean_by_quadrature(const Law& law, int k) { return mean_by_quadrature(law, deviation(0, 1, k)); }

}  // namespace hence::check
