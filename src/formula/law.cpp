#include "hence/formula/law.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

namespace hence::formula {
namespace {

using Parameters = std::span<const Expr>;
using Kind = Support::Kind;

Expr exp(const Expr& x) { return make(Op::exp, x); }
Expr log(const Expr& x) { return make(Op::log, x); }
Expr sqrt(const Expr& x) { return make(Op::sqrt, x); }
Expr gamma(const Expr& x) { return make(Op::gamma, x); }
Expr det(const Expr& x) { return make(Op::determinant, x); }
Expr rows(const Expr& x) { return make(Op::row_count, x); }
Expr inverse(const Expr& x) { return pow(x, -Expr(1)); }
Expr half(const Expr& x) { return x / 2; }
Expr pi() { return make(Op::pi); }
Expr infinity() { return make(Op::infinity); }

Expr positive(const Expr& x) { return make(Op::less, 0, x); }
Expr definite(const Expr& x) { return make(Op::is_positive_definite, x); }
Expr at_most(const Expr& a, const Expr& b) { return make(Op::less_equal, a, b); }
Expr whole(const Expr& x) { return make(Op::is_integer, x); }
template <class... Conditions>
Expr all(const Conditions&... conditions) {
  return make(Op::logical_and, conditions...);
}
Expr probability(const Expr& p) { return all(at_most(0, p), at_most(p, 1)); }
Expr count(const Expr& n) { return all(at_most(0, n), whole(n)); }
Expr on_simplex(const Expr& p) {
  return all(at_most(0, p), at_most(make(Op::abs, make(Op::total, p) - 1), number("1e-10")));
}

// dᵀ P d, written so that for a number it is visibly a square.
Expr quadratic(const Expr& precision, const Expr& d) {
  return make(Op::total, make(Op::hadamard, precision, d * make(Op::transpose, d)));
}

// ∏ base_k^(exponent_k + shift). No document can name the index.
Expr product_of_powers(const Expr& base, const Expr& exponent, int shift) {
  const Expr k = symbol("#k");
  return make(Op::product, k, pow(make(Op::element, base, k), make(Op::element, exponent, k) + shift), 1,
              rows(make(Op::vec, base)));
}

Expr normal_density(const Expr& d, const Expr& precision) {
  return sqrt(det(precision) / pow(2 * pi(), rows(precision))) * exp(-half(quadratic(precision, d)));
}
Expr gamma_density(const Expr& x, const Expr& a, const Expr& b) {
  return pow(b, a) / gamma(a) * pow(x, a - 1) * exp(-(b * x));
}
Expr gamma_cdf(const Expr& a, const Expr& x) { return make(Op::lower_gamma, a, x) / gamma(a); }
Expr wishart_normaliser(const Expr& d, const Expr& nu) {
  return pow(2, half(nu * d)) * make(Op::multivariate_gamma, d, half(nu));
}

struct Family {
  std::string_view name;
  int parameters;
};

// In the order of the enumeration.
constexpr auto families = std::to_array<Family>({
    {"N", 2},    {"St", 3},   {"GN", 3},   {"LogN", 2}, {"Gam", 2},    {"InvGam", 2},   {"Exp", 1},  {"Chi2", 1},
    {"F", 2},    {"Beta", 2}, {"U", 2},    {"Lap", 2},  {"Cauchy", 2}, {"Logistic", 2}, {"Weib", 2}, {"Pareto", 2},
    {"Wald", 2}, {"vM", 2},   {"Bern", 1}, {"Bin", 2},  {"BetBin", 3}, {"Poiss", 1},    {"Geom", 1}, {"NegBin", 2},
    {"DU", 2},   {"Cat", 1},  {"Mult", 2}, {"Dir", 1},  {"NG", 4},     {"W", 2},        {"InvW", 2}, {"MN", 3},
});
static_assert(families.size() == static_cast<std::size_t>(Law::matrix_normal) + 1);

Expr student_t_density(const Expr& x, Parameters p) {
  const Expr d = rows(p[1]);
  const Expr& nu = p[2];
  return gamma(half(nu + d)) / (gamma(half(nu)) * sqrt(pow(nu * pi(), d) * det(p[1]))) *
         pow(1 + quadratic(inverse(p[1]), x - p[0]) / nu, -half(nu + d));
}

Expr gauss_gamma_density(const Expr& x, Parameters p) {
  const Expr k = symbol("#k");
  const Expr location = make(Op::tabulate, k, make(Op::element, x, k), 1, rows(p[1]));
  const Expr tau = make(Op::element, x, rows(p[1]) + 1);
  return normal_density(location - p[0], tau * p[1]) * gamma_density(tau, p[2], p[3]);
}

Expr matrix_normal_density(const Expr& x, Parameters p) {
  const Expr d = x - p[0];
  const Expr n = rows(p[1]);
  const Expr m = rows(p[2]);
  return exp(-half(make(Op::trace, inverse(p[2]) * make(Op::transpose, d) * inverse(p[1]) * d))) /
         sqrt(pow(2 * pi(), n * m) * pow(det(p[2]), n) * pow(det(p[1]), m));
}

Expr density_on_support(Law family, const Expr& x, Parameters p) {
  const Expr& a = p[0];
  const Expr& b = p[p.size() > 1 ? 1 : 0];
  switch (family) {
    case Law::normal: return normal_density(x - a, inverse(b));
    case Law::student_t: return student_t_density(x, p);
    case Law::generalized_gaussian: return p[2] / (2 * b * gamma(1 / p[2])) * exp(-pow(make(Op::abs, x - a) / b, p[2]));
    case Law::log_normal: return normal_density(log(x) - a, inverse(b)) / x;
    case Law::gamma: return gamma_density(x, a, b);
    case Law::inverse_gamma: return pow(b, a) / gamma(a) * pow(x, -a - 1) * exp(-(b / x));
    case Law::exponential: return a * exp(-(a * x));
    case Law::chi_squared: return gamma_density(x, half(a), half(1));
    case Law::f:
      return pow(a / b, half(a)) / make(Op::beta, half(a), half(b)) * pow(x, half(a) - 1) *
             pow(1 + a / b * x, -half(a + b));
    case Law::beta: return pow(x, a - 1) * pow(1 - x, b - 1) / make(Op::beta, a, b);
    case Law::uniform: return 1 / (b - a);
    case Law::laplace: return exp(-(make(Op::abs, x - a) / b)) / (2 * b);
    case Law::cauchy: return 1 / (pi() * b * (1 + pow((x - a) / b, 2)));
    case Law::logistic: return 1 / (4 * b * pow(make(Op::cosh, (x - a) / (2 * b)), 2));
    case Law::weibull: return a / b * pow(x / b, a - 1) * exp(-pow(x / b, a));
    case Law::pareto: return b * pow(a, b) * pow(x, -b - 1);
    case Law::wald: return b / sqrt(2 * pi() * pow(x, 3)) * exp(-(pow(b - a * x, 2) / (2 * x)));
    case Law::von_mises: return exp(b * make(Op::cos, x - a)) / (2 * pi() * make(Op::bessel_i, 0, b));
    case Law::bernoulli: return pow(a, x) * pow(1 - a, 1 - x);
    case Law::binomial: return make(Op::binomial, a, x) * pow(b, x) * pow(1 - b, a - x);
    case Law::beta_binomial:
      return make(Op::binomial, a, x) * make(Op::beta, b + x, p[2] + a - x) / make(Op::beta, b, p[2]);
    case Law::poisson: return pow(a, x) * exp(-a) / make(Op::factorial, x);
    case Law::geometric: return a * pow(1 - a, x);
    case Law::negative_binomial: return make(Op::binomial, x + a - 1, x) * pow(b, a) * pow(1 - b, x);
    case Law::discrete_uniform: return 1 / (b - a + 1);
    case Law::categorical: return product_of_powers(a, x, 0);
    case Law::multinomial: return make(Op::multinomial, a, x) * product_of_powers(b, x, 0);
    case Law::dirichlet: return product_of_powers(x, a, -1) / make(Op::beta, a);
    case Law::gauss_gamma: return gauss_gamma_density(x, p);
    case Law::wishart:
      return pow(det(x), half(b - rows(a) - 1)) * exp(-half(make(Op::trace, inverse(a) * x))) /
             (wishart_normaliser(rows(a), b) * pow(det(a), half(b)));
    case Law::inverse_wishart:
      return pow(det(x), -half(b + rows(a) + 1)) * exp(-half(make(Op::trace, a * inverse(x)))) * pow(det(a), half(b)) /
             wishart_normaliser(rows(a), b);
    case Law::matrix_normal: return matrix_normal_density(x, p);
  }
  return {};
}

// For a discrete law, x is whole.
std::optional<Expr> closed_form_cdf(Law family, const Expr& x, Parameters p) {
  const Expr& a = p[0];
  const Expr& b = p[p.size() > 1 ? 1 : 0];
  // From the mass in both tails beyond |x - a|.
  const auto symmetric = [&](const Expr& tails) {
    return make(Op::cases, make(Op::less, x, a), half(tails), 1 - half(tails));
  };
  switch (family) {
    case Law::normal: return make(Op::normal_cdf, (x - a) / sqrt(b));
    case Law::student_t:
      return symmetric(make(Op::regularized_beta, p[2] / (p[2] + pow(x - a, 2) / b), half(p[2]), half(1)));
    case Law::generalized_gaussian:
      return symmetric(make(Op::upper_gamma, 1 / p[2], pow(make(Op::abs, x - a) / b, p[2])) / gamma(1 / p[2]));
    case Law::log_normal: return make(Op::normal_cdf, (log(x) - a) / sqrt(b));
    case Law::gamma: return gamma_cdf(a, b * x);
    case Law::inverse_gamma: return make(Op::upper_gamma, a, b / x) / gamma(a);
    case Law::exponential: return 1 - exp(-(a * x));
    case Law::chi_squared: return gamma_cdf(half(a), half(x));
    case Law::f:
      return make(Op::cases, make(Op::less, x, 1), make(Op::regularized_beta, a * x / (a * x + b), half(a), half(b)),
                  1 - make(Op::regularized_beta, b / (a * x + b), half(b), half(a)));
    case Law::beta: return make(Op::regularized_beta, x, a, b);
    case Law::uniform: return (x - a) / (b - a);
    case Law::laplace: return symmetric(exp(-(make(Op::abs, x - a) / b)));
    case Law::cauchy: return half(1) + make(Op::atan, (x - a) / b) / pi();
    case Law::logistic: return 1 / (1 + exp((a - x) / b));
    case Law::weibull: return 1 - exp(-pow(x / b, a));
    case Law::pareto: return 1 - pow(a / x, b);
    case Law::poisson: return make(Op::upper_gamma, x + 1, a) / make(Op::factorial, x);
    case Law::geometric: return 1 - pow(1 - a, x + 1);
    case Law::discrete_uniform: return (x - a + 1) / (b - a + 1);
    default: return {};
  }
}

bool excludes_lower_end(Law family) {
  return family == Law::log_normal || family == Law::inverse_gamma || family == Law::wald;
}

bool is_infinite(const Expr& end) { return (end.op() == Op::negate ? end[0] : end).op() == Op::infinity; }

Expr support_condition(const Expr& law, const Expr& x) {
  const Support where = support(law);
  switch (where.kind) {
    case Kind::counts: return all(count(x), make(Op::equal, make(Op::total, x), where.to));
    case Kind::simplex: return on_simplex(x);
    case Kind::cone: return definite(x);
    case Kind::space_and_positive: return positive(make(Op::element, x, where.rows));
    default: break;
  }
  std::vector<Expr> conditions = {where.kind == Kind::integers ? whole(x) : 1};
  if (!is_infinite(where.from)) {
    conditions.push_back(make(excludes_lower_end(family_of(law)) ? Op::less : Op::less_equal, where.from, x));
  }
  if (!is_infinite(where.to)) conditions.push_back(at_most(x, where.to));
  return {Op::logical_and, std::move(conditions)};
}

}  // namespace

Expr law(Law family, std::vector<Expr> parameters) {
  const std::string name(families[static_cast<std::size_t>(family)].name);
  if (static_cast<int>(parameters.size()) != parameter_count(family)) {
    throw std::invalid_argument("the law " + name + " takes " + std::to_string(parameter_count(family)) +
                                " parameters");
  }
  return {Op::law, std::move(parameters), name};
}

Law family_of(const Expr& law) {
  const auto* found =
      std::find_if(families.begin(), families.end(), [&](const Family& family) { return family.name == law.text(); });
  if (law.op() != Op::law || found == families.end()) throw std::invalid_argument("not a named law");
  return static_cast<Law>(found - families.begin());
}

int parameter_count(Law family) { return families[static_cast<std::size_t>(family)].parameters; }

Support support(const Expr& law) {
  const Parameters p = law.args();
  const auto length = [](const Expr& vector) { return rows(make(Op::vec, vector)); };
  switch (family_of(law)) {
    case Law::normal:
    case Law::student_t: return {Kind::interval, -infinity(), infinity(), rows(p[1])};
    case Law::matrix_normal: return {Kind::interval, -infinity(), infinity(), rows(p[1]), rows(p[2])};
    case Law::generalized_gaussian:
    case Law::laplace:
    case Law::cauchy:
    case Law::logistic: return {Kind::interval, -infinity(), infinity()};
    case Law::beta: return {Kind::interval, 0, 1};
    case Law::uniform: return {Kind::interval, p[0], p[1]};
    case Law::pareto: return {Kind::interval, p[0], infinity()};
    case Law::von_mises: return {Kind::interval, 0, 2 * pi()};
    case Law::bernoulli: return {Kind::integers, 0, 1};
    case Law::binomial:
    case Law::beta_binomial: return {Kind::integers, 0, p[0]};
    case Law::poisson:
    case Law::geometric:
    case Law::negative_binomial: return {Kind::integers, 0, infinity()};
    case Law::discrete_uniform: return {Kind::integers, p[0], p[1]};
    case Law::categorical: return {Kind::counts, 0, 1, length(p[0])};
    case Law::multinomial: return {Kind::counts, 0, p[0], length(p[1])};
    case Law::dirichlet: return {Kind::simplex, 0, 1, length(p[0])};
    case Law::gauss_gamma: return {Kind::space_and_positive, -infinity(), infinity(), rows(p[1]) + 1};
    case Law::wishart:
    case Law::inverse_wishart: return {Kind::cone, -infinity(), infinity(), rows(p[0]), rows(p[0])};
    default: return {Kind::interval, 0, infinity()};
  }
}

Expr parameter_condition(const Expr& law) {
  const Parameters p = law.args();
  switch (family_of(law)) {
    case Law::normal: return definite(p[1]);
    case Law::student_t:
    case Law::generalized_gaussian: return all(definite(p[1]), positive(p[2]));
    case Law::log_normal:
    case Law::laplace:
    case Law::cauchy:
    case Law::logistic: return positive(p[1]);
    case Law::von_mises: return at_most(0, p[1]);
    case Law::uniform: return make(Op::less, p[0], p[1]);
    case Law::bernoulli: return probability(p[0]);
    case Law::binomial: return all(count(p[0]), probability(p[1]));
    case Law::beta_binomial: return all(count(p[0]), positive(p[1]), positive(p[2]));
    case Law::geometric: return all(positive(p[0]), at_most(p[0], 1));
    case Law::negative_binomial: return all(positive(p[0]), positive(p[1]), at_most(p[1], 1));
    case Law::discrete_uniform: return all(whole(p[0]), count(p[1] - p[0]));
    case Law::categorical: return on_simplex(p[0]);
    case Law::multinomial: return all(count(p[0]), on_simplex(p[1]));
    case Law::gauss_gamma: return all(definite(p[1]), positive(p[2]), positive(p[3]));
    case Law::wishart:
    case Law::inverse_wishart: return all(definite(p[0]), make(Op::less, rows(p[0]) - 1, p[1]));
    case Law::matrix_normal: return all(definite(p[1]), definite(p[2]));
    default: return all(positive(p.front()), positive(p.back()));
  }
}

Expr density_formula(const Expr& law, const Expr& x) {
  const Law family = family_of(law);
  const bool is_index = family == Law::categorical && x.shape().value_or(Shape{}).is_scalar();
  const auto at = [&](const Expr& value) {
    return make(Op::cases, support_condition(law, value), density_on_support(family, value, law.args()), 0);
  };
  Expr density = at(x);
  if (is_index)
    density = make(Op::cases, make(Op::equal, rows(make(Op::vec, x)), 1), make(Op::element, law[0], x), density);
  return make(Op::cases, parameter_condition(law), density);
}

std::optional<Expr> cdf_formula(const Expr& law, const Expr& x) {
  const Support where = support(law);
  const Law family = family_of(law);
  if (where.kind > Kind::integers || family == Law::matrix_normal) return {};
  const bool is_discrete = where.kind == Kind::integers;
  const Expr end = is_discrete ? make(Op::floor, x) : x;
  const Expr t = symbol("#t");
  const Expr inside =
      closed_form_cdf(family, end, law.args())
          .value_or(make(is_discrete ? Op::sum : Op::integral, t, density_formula(law, t), where.from, end));
  const Expr below = make(is_discrete ? Op::less : Op::less_equal, x, where.from);
  return make(Op::cases, parameter_condition(law), make(Op::cases, below, 0, at_most(where.to, x), 1, inside));
}

}  // namespace hence::formula
