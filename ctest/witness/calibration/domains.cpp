#include <array>
#include <numeric>
#include <optional>

#include "forms.hpp"
#include "hence/witness/cubature.hpp"

// Integrands are written as a textbook has them, and state no rounding.

namespace hence::calibration {
namespace {

using Numbers = std::vector<double>;

/// One point of a batch.
struct At {
  const Coordinates& points;
  std::size_t i;

  double x(int k) const { return points.x(k)[i]; }
  double log_x(int k) const { return points.log_x(k)[i]; }
  double cholesky(int row, int column) const { return points.cholesky(triangle_index(row, column))[i]; }
};

/// A family's source of parameters, and the method that it is tried with.
struct Setting {
  Draw& draw;
  bool sampled = false;

  /// A number of dimensions that the method takes.
  int dimension(int most_sampled) const { return sampled ? 1 + draw.choice(most_sampled) : 2 + draw.choice(2); }

  Trial run(const Domain& domain, Truth truth, const std::function<Signed(At)>& f) const {
    const auto batched = [&](const Coordinates& points, const Values& values) {
      for (std::size_t i = 0; i < points.size(); ++i) {
        const Signed s = f({points, i});
        values.log_abs[i] = s.log_abs;
        values.sign[i] = s.sign;
      }
    };
    return {integrate(batched, domain, {.sampled = sampled, .seed = draw.seed(), .max_evaluations = 20'000'000}),
            truth};
  }
};

Truth times(Long log_abs, Long factor) {
  Truth truth = Truth::of(factor);
  truth.log_abs += log_abs;
  return truth;
}

/// A lower triangular matrix A, packed by rows, whose AᵀA has correlations and scales of all kinds.
struct Triangle {
  int rows;
  Numbers entries;

  Triangle(Draw& draw, int size) : rows(size), entries(triangle_index(size, 0)) {
    const double coupling = draw.log_uniform(0.01, size > 3 ? 1 : 10);
    for (int j = 0; j < rows; ++j) {
      const double scale = draw.log_uniform(1e-4, 1e4);
      for (int i = j; i < rows; ++i)
        entries[triangle_index(i, j)] = scale * (i == j ? 1 : coupling * draw.uniform(-1, 1));
    }
  }

  double operator()(int i, int j) const { return entries[triangle_index(i, j)]; }

  Long log_determinant() const {
    Long sum = 0;
    for (int i = 0; i < rows; ++i) sum += log(Long{(*this)(i, i)});
    return sum;
  }

  /// |A v|².
  template <class Vector>
  double squared_norm(const Vector& v) const {
    double sum = 0;
    for (int i = 0; i < rows; ++i) {
      double entry = 0;
      for (int j = 0; j <= i; ++j) entry += (*this)(i, j) * v(j);
      sum += entry * entry;
    }
    return sum;
  }
};

Trial dirichlet_kernel(Setting s, bool with_mean) {
  Numbers alpha(1 + s.dimension(19));
  for (double& a : alpha) a = shape(s.draw, 0.05, 1e4);
  Long log_mass = 0, total = alpha[0], mean = 0;
  for (std::size_t k = 1; k < alpha.size(); total += alpha[k++]) log_mass += log_beta(total, alpha[k]);
  Numbers weight;
  for (const double a : alpha) mean += weight.emplace_back(with_mean ? s.draw.uniform(0.1, 2) : 1) * Long{a} / total;
  const int parts = static_cast<int>(alpha.size());
  return s.run(Domain::simplex(parts), times(log_mass, mean), [&](At p) {
    double sum = 0, factor = 0;
    for (int k = 0; k < parts; ++k) sum += (alpha[k] - 1) * p.log_x(k), factor += weight[k] * p.x(k);
    return with_mean ? Signed(sum, factor) : Signed(sum);
  });
}

Trial dirichlet(Setting s) { return dirichlet_kernel(s, false); }
Trial dirichlet_mean(Setting s) { return dirichlet_kernel(s, true); }

/// |X|^((ν - D - 1) / 2) exp(-tr(AᵀA X) / 2), alone or times the squared deviation of zᵀXz from its mean.
Trial wishart_kernel(Setting s, bool with_square) {
  const int rows = s.sampled ? 1 + s.draw.choice(with_square ? 2 : 4) : 2;
  const double nu = rows - 1 + (s.draw.log_uniform(0.1, 1e4) + 8 - 8);
  const Triangle a(s.draw, rows);
  Long log_mass = nu * rows / 2 * log(2.0L) - nu * a.log_determinant() + rows * (rows - 1) / 4.0L * log(pi);
  for (int i = 0; i < rows; ++i) log_mass += std::lgamma((Long{nu} - i) / 2);
  // With z = Aᵀv for a unit vector v, zᵀXz is chi-square.
  const double angle = rows == 1 ? 0 : s.draw.uniform(0, 3.2);
  const std::array z{a(0, 0) * std::cos(angle) + (rows == 1 ? 0 : a(1, 0) * std::sin(angle)),
                     rows == 1 ? 0 : a(1, 1) * std::sin(angle)};
  return s.run(Domain::cone(rows), times(log_mass, with_square ? 2 * nu : 1), [&](At p) {
    double sum = 0, form = 0;
    for (int j = 0; j < rows; ++j) {
      const auto column = [&](int i) { return i < j || i >= rows ? 0 : p.cholesky(i, j); };
      sum += (nu - rows - 1) * p.log_x(triangle_index(j, j)) - a.squared_norm(column) / 2;
      form += pow(z[0] * column(0) + z[1] * column(1), 2);
    }
    return Signed(sum, with_square ? pow(form - nu, 2) : 1);
  });
}

Trial wishart(Setting s) { return wishart_kernel(s, false); }
Trial wishart_variance(Setting s) { return wishart_kernel(s, true); }

/// A function of |A (x - m)|², times x₀ - m₀ to the power 0 or 2.
Trial elliptical(Setting s, int n, int power, Truth radial, const std::function<double(double)>& log_shape) {
  const Triangle a(s.draw, n);
  Numbers m(n);
  for (int k = 0; k < n; ++k) m[k] = s.draw.signed_log_uniform(0.01, 1e3) / a(k, k);
  radial.log_abs -= a.log_determinant() + power * log(Long{a(0, 0)});
  return s.run(Domain::reals(n), radial, [&](At p) {
    return Signed(log_shape(a.squared_norm([&](int k) { return p.x(k) - m[k]; })),
                  power == 0 ? 1 : pow(p.x(0) - m[0], 2));
  });
}

Trial gaussian(Setting s) {
  const int n = s.dimension(12);
  return elliptical(s, n, 2 * s.draw.choice(2), {n * log_bell_mass(1)}, [](double square) { return -square / 2; });
}

Trial student_kernel(Setting s, double nu, int power) {
  const int n = s.dimension(5);
  const Long log_mass = n * log(nu * pi) / 2 + log_beta(nu / 2, n / 2.0L) - std::lgamma(n / 2.0L);
  const Truth truth = nu > power ? times(log_mass, power == 0 ? 1 : nu / (Long{nu} - 2)) : divergent;
  return elliptical(s, n, power, truth, [=](double square) { return -(nu + n) / 2 * log1p(square / nu); });
}

Trial student(Setting s) {
  const int power = 2 * s.draw.choice(2);
  return student_kernel(s, power + (s.draw.log_uniform(0.5, 1e4) + 8 - 8), power);
}

/// High absolute moments of generalized Gaussians, each with two narrow peaks and nothing between.
Trial twin_peaks(Setting s) {
  Numbers q(s.sampled ? s.dimension(3) : 2), power(q.size()), centre(q.size()), width(q.size());
  Long log_mass = 0;
  for (std::size_t k = 0; k < q.size(); ++k) {
    q[k] = s.draw.log_uniform(2, 100), power[k] = s.draw.log_uniform(2, 100), width[k] = s.draw.log_uniform(1e-3, 1e3);
    centre[k] = s.draw.choice(2) * s.draw.uniform(-3, 3) * width[k];
    log_mass += log(2.0L * width[k] / q[k]) + std::lgamma((power[k] + 1.0L) / q[k]);
  }
  return s.run(Domain::reals(static_cast<int>(q.size())), {log_mass}, [&](At p) {
    double sum = 0;
    for (int k = 0; k < static_cast<int>(q.size()); ++k) {
      const double log_size = log(abs(p.x(k) - centre[k]) / width[k]);
      sum += power[k] * log_size - exp(q[k] * log_size);
    }
    return sum;
  });
}

Trial gauss_gamma(Setting s) {
  const double a = shape(s.draw, 0.3, 1e6), b = s.draw.log_uniform(1e-8, 1e8), beta = s.draw.log_uniform(0.01, 100);
  const double m = s.draw.signed_log_uniform(0.01, 100) * std::sqrt(b / a / beta);
  const int power = s.draw.choice(2), mu = s.draw.choice(2), tau = 1 - mu;
  const Domain plane = mu == 0 ? Domain(real_line) * positive_reals : Domain(positive_reals) * real_line;
  const Long log_mass = log_gamma_mass(a, b) + log_bell_mass(1) - log(Long{beta}) / 2;
  return s.run(plane, times(log_mass, power == 0 ? 1 : m * Long{a} / b), [=](At p) {
    return Signed((a - 0.5 + power) * p.log_x(tau) - p.x(tau) * (b + beta / 2 * pow(p.x(mu) - m, 2)),
                  power == 0 ? 1 : p.x(mu));
  });
}

/// Gamma kernels in x₀, x₁ / x₀, x₂ / x₁ and so on, as in a hierarchy of scales.
Trial chain_of_scales(Setting s) {
  Numbers a(s.dimension(5)), b(a.size());
  Domain domain = positive_reals;
  Long log_mass = 0;
  for (std::size_t k = 0; k < a.size(); ++k) {
    a[k] = shape(s.draw, 0.5, 100), b[k] = s.draw.log_uniform(1e-3, 1e3);
    log_mass += log_gamma_mass(a[k], b[k]);
    if (k > 0) domain = domain * positive_reals;
  }
  return s.run(domain, {log_mass}, [&](At p) {
    double sum = 0, log_before = 0;
    for (int k = 0; k < static_cast<int>(a.size()); log_before = p.log_x(k++)) {
      sum += (a[k] - 1) * (p.log_x(k) - log_before) - b[k] * exp(p.log_x(k) - log_before) - log_before;
    }
    return sum;
  });
}

/// A plain function on a box.
Trial cosine_on_box(Setting s) {
  Numbers rate(s.dimension(4));
  const double phase = s.draw.uniform(0, 6);
  std::optional<Domain> box;
  Long size = 1, angle = phase;
  for (double& r : rate) {
    const double lower = s.draw.uniform(-5, 5), upper = lower + s.draw.log_uniform(0.1, 3);
    r = s.draw.uniform(0.1, s.sampled ? 1 : 4);
    size *= 2 * std::sin(r * (Long{upper} - lower) / 2) / r;
    angle += r * (Long{upper} + lower) / 2;
    box = box ? *box * Interval{lower, upper} : Domain({lower, upper});
  }
  const auto f = [&](std::span<const double> x) {
    return std::cos(std::inner_product(x.begin(), x.end(), rate.begin(), phase));
  };
  return {integrate(f, *box, {.sampled = s.sampled, .seed = s.draw.seed(), .max_evaluations = 20'000'000}),
          Truth::of(size * std::cos(angle))};
}

/// A smooth function with a jump or a kink of any height along a line.
Trial crease(Setting s) {
  const double a = s.draw.log_uniform(0.1, 10), b = s.draw.log_uniform(0.1, 10), height = s.draw.log_uniform(1e-9, 10);
  const int power = s.draw.choice(3);
  const Long above = a / (Long{a} + b) * std::tgamma(power + 1.0L) / pow(Long{b}, power);
  return s.run(Domain(positive_reals) * positive_reals, Truth::of((1 + height * above) / a / b), [=](At p) {
    const double gap = std::min(p.x(1) - p.x(0), 1e100);
    return Signed(-a * p.x(0) - b * p.x(1), 1 + (gap > 0 ? height * pow(gap, power) : 0));
  });
}

/// A Gaussian whose mean is a parabola in another Gaussian.
Trial banana(Setting s) {
  const double bend = s.draw.signed_log_uniform(0.01, 3), m = s.draw.uniform(-10, 10),
               width = s.draw.log_uniform(0.3, 3);
  const int first = s.draw.choice(2);
  return s.run(Domain::reals(2), {log_bell_mass(1) + log_bell_mass(width)}, [=](At p) {
    return bell(p.x(first), m, 1) + bell(p.x(1 - first), bend * pow(p.x(first) - m, 2), width);
  });
}

/// ∏ x^(a-1) / (1 + Σx)^(Σa + b), whose tails are heavy in every direction.
Trial inverted_dirichlet(Setting s) {
  Numbers a(s.dimension(4));
  Long total = s.draw.log_uniform(1, 100) + 1e3 - 1e3, log_mass = 0;
  std::optional<Domain> orthant;
  for (double& one : a) {
    one = s.draw.log_uniform(0.5, 100) + 1e3 - 1e3;
    log_mass += log_beta(total, one);
    total += one;
    orthant = orthant ? *orthant * positive_reals : Domain(positive_reals);
  }
  return s.run(*orthant, {log_mass}, [&](At p) {
    double sum = 0, log_total = 0;
    for (int k = 0; k < static_cast<int>(a.size()); ++k)
      sum += (a[k] - 1) * p.log_x(k), log_total = log_sum(log_total, p.log_x(k));
    return sum - static_cast<double>(total) * log_total;
  });
}

/// Two Gaussians that overlap, or nearly.
Trial mixture(Setting s) {
  Numbers m(s.dimension(4));
  for (double& one : m) one = s.draw.uniform(-4, 4);
  const double width = s.draw.log_uniform(0.5, 2), weight = s.draw.log_uniform(0.01, 100);
  const int n = static_cast<int>(m.size());
  return s.run(Domain::reals(n), times(n * log_bell_mass(1), 1 + weight * pow(Long{width}, n)), [&](At p) {
    double first = 0, second = log(weight);
    for (int k = 0; k < n; ++k) first += bell(p.x(k), 0, 1), second += bell(p.x(k), m[k], width);
    return log_sum(first, second);
  });
}

Trial divergent_integral(Setting s) {
  if (s.draw.choice(2) == 0) return student_kernel(s, s.draw.choice(2) == 0 ? 2 : s.draw.uniform(0.5, 2), 2);
  Numbers alpha(1 + s.dimension(6));
  const int parts = static_cast<int>(alpha.size());
  for (double& a : alpha) a = shape(s.draw, 0.1, 100);
  alpha[s.draw.choice(parts)] = s.draw.choice(2) == 0 ? 0 : -s.draw.log_uniform(1e-3, 2);
  return s.run(Domain::simplex(parts), divergent, [&](At p) {
    double sum = 0;
    for (int k = 0; k < parts; ++k) sum += (alpha[k] - 1) * p.log_x(k);
    return sum;
  });
}

}  // namespace

std::vector<Family> domain_families(bool sampled) {
  std::vector<Family> families;
  const auto add = [&](const std::string& name, Trial (*trial)(Setting), bool suits_sampling = true) {
    families.push_back({name + (sampled ? ", sampled" : ", by rules"),
                        [=](Draw& draw) {
                          return trial({draw, sampled});
                        },
                        sampled ? 1e-3 : 1e-6, suits_sampling || !sampled});
  };
  add("dirichlet", dirichlet);
  add("dirichlet mean", dirichlet_mean);
  add("wishart", wishart);
  add("wishart variance", wishart_variance);
  add("gaussian", gaussian);
  add("student", student);
  add("twin peaks", twin_peaks);
  add("gauss-gamma", gauss_gamma);
  add("chain of scales", chain_of_scales);
  add("cosine on a box", cosine_on_box);
  add("crease", crease);
  add("inverted dirichlet", inverted_dirichlet);
  // No product of densities comes close to these two.
  add("banana", banana, false);
  add("mixture", mixture, false);
  add("divergent", divergent_integral);
  return families;
}

}  // namespace hence::calibration
