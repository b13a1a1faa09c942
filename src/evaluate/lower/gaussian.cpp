#include "evaluate/lower/gaussian.hpp"

#include "evaluate/tape/tangent.hpp"

namespace hence::evaluate {
namespace {

constexpr int highest_degree = 5;
constexpr int not_polynomial = 1000;

// A polynomial of the given degree, times the exponential of another.
struct Form {
  int degree = 0;
  Ref exponent = zero;
  int exponent_degree = 0;
};

constexpr Form shapeless{not_polynomial};

Form power_form(Tape& tape, const Form& base, Ref power) {
  const double n = tape.is_constant(power) ? tape.value(power).whole().value_or(-1) : -1;
  if (base.degree != 0 && (n < 0 || n > highest_degree)) return shapeless;
  return {base.degree * static_cast<int>(std::min<double>(n, highest_degree)),
          tape.push(Code::weigh, power, base.exponent), base.exponent_degree};
}

Form combine(Tape& tape, const Node& node, const Variables& x, const Form& a, const Form& b) {
  const int exponent_degree = std::max(a.exponent_degree, b.exponent_degree);
  switch (node.code) {
    case Code::variable: return {1};
    case Code::copy:
    case Code::negate: return a;
    case Code::add:
    case Code::subtract:
      return a.exponent == b.exponent ? Form{std::max(a.degree, b.degree), a.exponent, exponent_degree} : shapeless;
    case Code::multiply:
    case Code::weigh: return {a.degree + b.degree, tape.add(a.exponent, b.exponent), exponent_degree};
    case Code::divide:
      return b.degree == 0 ? Form{a.degree, tape.subtract(a.exponent, b.exponent), exponent_degree} : shapeless;
    case Code::exp: return a.exponent == zero ? Form{0, node.a, a.degree} : shapeless;
    case Code::log: return a.degree == 0 ? Form{a.exponent_degree} : shapeless;
    case Code::sqrt: return power_form(tape, a, tape.exact(0.5));
    case Code::power: return tape.depends(node.b, x) ? shapeless : power_form(tape, a, node.b);
    case Code::select: return is_guard(tape, node) && !tape.depends(node.a, x) ? b : shapeless;
    default: return shapeless;
  }
}

// The form of every entry but the zeros, with the highest degree among them.
Form common_form(Tape& tape, const Tensor& body, const Variables& x) {
  std::unordered_map<Ref, Form> forms;
  for (const Ref ref : tape.reachable(body.refs(), [&](Ref r) { return tape.depends(r, x); })) {
    const Node node = tape[ref];
    const Form form = combine(tape, node, x, forms[node.a], forms[node.b]);
    if (form.degree > highest_degree) return shapeless;
    forms[ref] = form;
  }
  std::optional<Form> common;
  for (const Ref entry : body.entries) {
    if (entry == zero) continue;
    if (common && common->exponent != forms[entry].exponent) return shapeless;
    if (!common || common->degree < forms[entry].degree) common = forms[entry];
  }
  return common.value_or(Form{});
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

}  // namespace

std::optional<Tensor> standard_normal_mean(Tape& tape, const Tensor& body, const Variables& z) {
  const Form form = common_form(tape, body, z);
  if (form.degree > highest_degree || form.exponent != zero) return {};
  Tensor result(body.shape);
  for (const RulePoint& point : gaussian_rule(tape, z.count, form.degree)) {
    result = entrywise(tape, Code::add, result, product(tape, point.weight, value_at(tape, body, z, point.z)));
  }
  return result;
}

std::optional<Tensor> gaussian_integral(Tape& tape, const Tensor& body, const Variables& x) {
  const Form form = common_form(tape, body, x);
  if (form.degree > highest_degree || form.exponent_degree != 2) return {};
  const std::optional<Tensor> slope = jacobian(tape, form.exponent, x);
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
  Tensor sum(body.shape);
  for (const RulePoint& point : gaussian_rule(tape, x.count, form.degree)) {
    Tensor z(Shape{x.count, 1});
    z.entries.assign(point.z.begin(), point.z.end());
    const Ref bell = tape.push(Code::exp, tape.divide(product(tape, transposed(z), z).scalar(), two));
    const Tensor place = entrywise(tape, Code::add, mode, product(tape, spread, z));
    const Tensor height = value_at(tape, body, x, place.refs());
    sum = entrywise(tape, Code::add, sum, product(tape, tape.multiply(point.weight, bell), height));
  }
  Ref volume = tape.push(Code::power, tape.multiply(two, tape.constant(Code::pi)), tape.exact(x.count / 2.0));
  for (int i = 0; i < x.count; ++i) volume = tape.divide(volume, factor.at(i, i));
  return product(tape, tape.push(Code::select, converges, volume, tape.input(Real::lost())), sum, Code::weigh);
}

}  // namespace hence::evaluate
