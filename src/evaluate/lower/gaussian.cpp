#include "evaluate/lower/gaussian.hpp"

#include "evaluate/tape/tangent.hpp"

namespace hence::evaluate {
namespace {

constexpr int highest_degree = 5;

// polynomial · exp(exponent), where the exponent is a polynomial too.
struct Form {
  Ref polynomial = zero;
  int degree = 0;
  Ref exponent = zero;
  int exponent_degree = 0;
};

constexpr Form shapeless{zero, highest_degree + 1};

Form power_form(Tape& tape, const Node& node, const Form& base) {
  const Ref power = node.code == Code::sqrt ? tape.exact(0.5) : node.b;
  const double n = tape.is_constant(power) ? tape.value(power).whole().value_or(-1) : -1;
  if (base.degree != 0 && (n < 0 || n > highest_degree)) return shapeless;
  return {tape.push(node.code, base.polynomial, node.b), base.degree == 0 ? 0 : base.degree * static_cast<int>(n),
          tape.push(Code::weigh, power, base.exponent), base.exponent_degree};
}

Form combine(Tape& tape, const Node& node, const Variables& x, const Form& a, const Form& b) {
  const auto joined = [&](int degree, Ref exponent) {
    return Form{tape.push(node.code, a.polynomial, b.polynomial), degree, exponent,
                std::max(a.exponent_degree, b.exponent_degree)};
  };
  switch (node.code) {
    case Code::copy: return a;
    case Code::negate: return joined(a.degree, a.exponent);
    case Code::add:
    case Code::subtract: return a.exponent == b.exponent ? joined(std::max(a.degree, b.degree), a.exponent) : shapeless;
    case Code::multiply:
    case Code::weigh: return joined(a.degree + b.degree, tape.add(a.exponent, b.exponent));
    case Code::divide: return b.degree == 0 ? joined(a.degree, tape.subtract(a.exponent, b.exponent)) : shapeless;
    case Code::exp: return a.exponent == zero ? Form{one, 0, a.polynomial, a.degree} : shapeless;
    case Code::log:
      if (a.degree != 0) return shapeless;
      return {tape.add(tape.push(Code::log, a.polynomial), a.exponent), a.exponent_degree};
    case Code::sqrt:
    case Code::power: return tape.depends(node.b, x) ? shapeless : power_form(tape, node, a);
    case Code::select:
      if (!is_guard(tape, node) || tape.depends(node.a, x)) return shapeless;
      return {tape.push(Code::select, node.a, b.polynomial, node.c), b.degree, b.exponent, b.exponent_degree};
    default: return shapeless;
  }
}

// A body whose entries, zeros aside, have one exponent.
struct Factored {
  Tensor polynomials;
  Form highest;  ///< Of the entry with the highest degree.
};

std::optional<Factored> factor_out_exponential(Tape& tape, const Tensor& body, const Variables& x) {
  std::unordered_map<Ref, Form> forms;
  const auto form_of = [&](Ref ref) { return tape.depends(ref, x) ? forms.at(ref) : Form{ref}; };
  for (const Ref ref : tape.reachable(body.refs(), [&](Ref r) { return tape.depends(r, x); })) {
    const Node node = tape[ref];
    const Form form = is_leaf(node.code) ? Form{ref, 1} : combine(tape, node, x, form_of(node.a), form_of(node.b));
    if (form.degree > highest_degree) return {};
    forms[ref] = form;
  }
  Tensor polynomials(body.shape);
  std::optional<Form> highest;
  for (std::size_t i = 0; i < body.entries.size(); ++i) {
    if (body.entries[i] == zero) continue;
    const Form form = form_of(body.entries[i]);
    if (highest && highest->exponent != form.exponent) return {};
    if (!highest || highest->degree < form.degree) highest = form;
    polynomials.entries[i] = form.polynomial;
  }
  return Factored{polynomials, highest.value_or(Form{})};
}

struct RulePoint {
  Ref weight;
  std::vector<Ref> z;
};

// Exact for polynomials in n standard normal variables: up to degree 3 with points on the axes alone, and up to
// degree 5 with points in each coordinate plane too (the fully symmetric rule with generator √3).
std::vector<RulePoint> gaussian_rule(Tape& tape, int n, int degree) {
  const std::vector<Ref> origin(n, zero);
  if (degree <= 1) return {{one, origin}};
  const Ref step = tape.push(Code::sqrt, tape.exact(3));
  const std::array steps = {step, tape.negate(step)};
  const auto fraction = [&](double above, double below) { return tape.divide(tape.exact(above), tape.exact(below)); };
  const bool uses_planes = degree > 3;
  std::vector<RulePoint> rule = {{uses_planes ? fraction(n * (n - 7.0) + 18, 18) : fraction(3 - n, 3), origin}};
  for (int i = 0; i < n; ++i) {
    for (const Ref first : steps) {
      std::vector<Ref> z = origin;
      z[i] = first;
      rule.push_back({uses_planes ? fraction(4 - n, 18) : fraction(1, 6), z});
      for (int j = 0; uses_planes && j < i; ++j) {
        for (const Ref second : steps) {
          rule.push_back({fraction(1, 36), z});
          rule.back().z[j] = second;
        }
      }
    }
  }
  return rule;
}

Tensor value_at(Tape& tape, Tensor body, const Variables& x, std::span<const Ref> values) {
  tape.substitute(body.refs(), x, values);
  return body;
}

// The derivatives of a column, with a column for each variable.
std::optional<Tensor> jacobian(Tape& tape, const Tensor& column, const Variables& x) {
  Tensor result(Shape{column.shape.rows, x.count});
  for (int k = 0; k < x.count; ++k) {
    const std::optional<std::vector<Ref>> slopes = tangents(tape, column.refs(), x.first + k);
    if (!slopes) return {};
    for (int i = 0; i < column.shape.rows; ++i) result.at(i, k) = (*slopes)[i];
  }
  return result;
}

// The mean of the polynomials where x = centre + spread · z, for standard normal z.
Tensor mean_of(Tape& tape, const Factored& body, const Variables& x, const Tensor& centre, const Tensor& spread) {
  Tensor sum(body.polynomials.shape);
  for (const RulePoint& point : gaussian_rule(tape, x.count, body.highest.degree)) {
    Tensor z(Shape{x.count, 1});
    z.entries.assign(point.z.begin(), point.z.end());
    const Tensor place = entrywise(tape, Code::add, centre, product(tape, spread, z));
    const Tensor height = value_at(tape, body.polynomials, x, place.refs());
    sum = entrywise(tape, Code::add, sum, product(tape, point.weight, height));
  }
  return sum;
}

}  // namespace

std::optional<Tensor> standard_normal_mean(Tape& tape, const Tensor& body, const Variables& z) {
  const std::optional<Factored> factored = factor_out_exponential(tape, body, z);
  if (!factored || factored->highest.exponent != zero) return {};
  return mean_of(tape, *factored, z, zero, one);
}

std::optional<Tensor> gaussian_integral(Tape& tape, const Tensor& body, const Variables& x) {
  const std::optional<Factored> factored = factor_out_exponential(tape, body, x);
  if (!factored || factored->highest.exponent_degree != 2) return {};
  const Ref exponent = factored->highest.exponent;
  const std::optional<Tensor> slope = jacobian(tape, exponent, x);
  const std::optional<Tensor> curvature = slope ? jacobian(tape, transposed(*slope), x) : std::nullopt;
  if (!curvature) return {};
  const std::vector<Ref> origin(x.count, zero);
  Tensor precision = entrywise(tape, Code::negate, value_at(tape, *curvature, x, origin), zero);
  mirror_lower_triangle(precision);
  const Ref converges = is_positive_definite(tape, precision);
  if (tape.is_constant(converges) && !tape.value(converges).is_positive()) return {};

  const Tensor factor = cholesky(tape, precision);
  const Tensor spread = transposed(inverse(tape, factor));
  const Tensor mode = product(tape, spread, transposed(product(tape, value_at(tape, *slope, x, origin), spread)));
  Ref volume = tape.push(Code::power, tape.multiply(two, tape.constant(Code::pi)), tape.exact(x.count / 2.0));
  for (int i = 0; i < x.count; ++i) volume = tape.divide(volume, factor.at(i, i));
  const Ref mass = tape.multiply(volume, tape.push(Code::exp, value_at(tape, exponent, x, mode.refs()).scalar()));
  const Ref weight = tape.push(Code::select, converges, mass, tape.input(Real::lost()));
  return product(tape, weight, mean_of(tape, *factored, x, mode, spread), Code::weigh);
}

}  // namespace hence::evaluate
