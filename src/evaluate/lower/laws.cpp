// Densities, distribution functions and expectations of named laws.
#include <array>

#include "evaluate/lower/lowering.hpp"

namespace hence::evaluate {
namespace {

using formula::Law;
using formula::make;
using formula::Support;

constexpr int not_polynomial = 1000;

// Of a node, and of its logarithm: a log density is a polynomial too, though it is built as ln(c exp(...)).
struct Degrees {
  int own = 0;
  int of_log = 0;
};

Degrees combine(Tape& tape, const Node& node, Degrees a, Degrees b) {
  switch (node.code) {
    case Code::variable: return {1, not_polynomial};
    case Code::copy: return a;
    case Code::negate:
    case Code::add:
    case Code::subtract: return {std::max(a.own, b.own), not_polynomial};
    case Code::multiply:
    case Code::weigh: return {a.own + b.own, std::max(a.of_log, b.of_log)};
    case Code::divide: return {b.own == 0 ? a.own : not_polynomial, std::max(a.of_log, b.of_log)};
    case Code::exp: return {not_polynomial, a.own};
    case Code::log: return {a.of_log, not_polynomial};
    case Code::power: {
      const double n = tape.is_constant(node.b) ? tape.value(node.b).whole().value_or(-1) : -1;
      return {n >= 0 && n < 10 ? a.own * static_cast<int>(n) : not_polynomial, b.own + a.of_log};
    }
    default: return {not_polynomial, not_polynomial};
  }
}

int degree(Tape& tape, const Tensor& body, const Variables& z) {
  std::unordered_map<Ref, Degrees> degrees;
  const auto varies = [&](Ref ref) { return (tape[ref].levels & z.level) != 0; };
  for (const Ref ref : tape.reachable({body.entries.data(), body.entries.size()}, varies)) {
    const Degrees found = combine(tape, tape[ref], degrees[tape[ref].a], degrees[tape[ref].b]);
    degrees[ref] = {std::min(found.own, not_polynomial), std::min(found.of_log, not_polynomial)};
  }
  int most = 0;
  for (const Ref entry : body.entries) most = std::max(most, degrees[entry].own);
  return most;
}

struct RulePoint {
  Ref weight;
  std::vector<Ref> z;
};

// Exact for polynomials in n standard normal variables: up to degree 3 with points on the axes alone, and up to
// degree 5 with points in each coordinate plane too (the fully symmetric rule with generator √3).
std::vector<RulePoint> gaussian_rule(Tape& tape, int n, int degree) {
  const Ref step = tape.push(Code::sqrt, tape.exact(3));
  const std::array steps = {step, tape.negate(step)};
  const auto fraction = [&](double above, double below) { return tape.divide(tape.exact(above), tape.exact(below)); };
  const bool uses_planes = degree > 3;
  const std::vector<Ref> origin(n, Tape::zero);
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

}  // namespace

const std::vector<Expr>& Lowering::expansion(const Expr& e, const std::function<std::vector<Expr>()>& build) {
  if (const auto found = expansions_.find(e.id()); found != expansions_.end()) return found->second;
  tape_.spend(300);
  return expansions_.emplace(e.id(), build()).first->second;
}

Tensor Lowering::density_or_cdf(const Expr& e) {
  return lower(expansion(e, [&] {
    const std::optional<Expr> formula = e.op() == Op::density ? density_formula(e[1], e[0]) : cdf_formula(e[1], e[0]);
    if (!formula) throw Refusal(Fault::unsupported, "the distribution function of a law of several variables");
    return std::vector{*formula};
  })[0]);
}

// Moments of Gaussians are the commonest expectations, and need no integrator in any dimension.
std::optional<Tensor> Lowering::gaussian_polynomial_mean(const Expr& e, Shape shape) {
  const Expr& law = e[2];
  const Name name = name_of(e[0]);
  const Tensor mean = lower(law[0]);
  const Tensor left = cholesky(tape_, lower(law[1]));
  const Tensor right = law.args().size() == 3 ? transposed(cholesky(tape_, lower(law[2]))) : Tensor(Tape::one);
  const Variables z = tape_.open(shape.size());
  Tensor noise(shape);
  for (int i = 0; i < z.count; ++i) noise.entries[i] = z.first + i;
  const Tensor x = operate(tape_, Op::add, std::array{mean, product(tape_, product(tape_, left, noise), right)});
  const Tensor body = lower_with(e[1], name, x, Zeros::always);
  tape_.close();

  const int order = degree(tape_, body, z);
  if (order > 5) return {};
  Tensor result(body.shape);
  for (const RulePoint& point : gaussian_rule(tape_, z.count, order)) {
    Tensor there = body;
    tape_.substitute({there.entries.data(), there.entries.size()}, z, point.z);
    result = entrywise(tape_, Code::add, result, product(tape_, point.weight, there));
  }
  return result;
}

Tensor Lowering::expectation(const Expr& e) {
  const Expr& law = e[2];
  const Support where = support(law);
  // The law's parameters are outside the variable's scope, so the variable gets a name that they cannot contain.
  const Expr x = formula::symbol("#x" + std::to_string(e.depth()));
  const std::vector<Expr>& parts = expansion(e, [&] {
    const Expr weighted = density_formula(law, x) * make(Op::let, e[0], e[1], x);
    const Expr whole = where.kind == Support::Kind::counts
                           ? make(Op::sum_over_counts, x, weighted, where.rows, where.to)
                       : where.kind == Support::Kind::integers ? make(Op::sum, x, weighted, where.from, where.to)
                                                               : make(Op::integral, x, weighted, where.from, where.to);
    return std::vector{parameter_condition(law), where.rows, where.columns, whole};
  });
  const Ref is_law = scalar(parts[0]);
  if (tape_.is_constant(is_law) && !tape_.value(is_law).is_positive()) return tape_.input(Real::undefined());
  const Shape shape{size(parts[1]), size(parts[2])};
  const Expr& whole = parts[3];

  if (family_of(law) == Law::normal || family_of(law) == Law::matrix_normal) {
    if (std::optional<Tensor> mean = gaussian_polynomial_mean(e, shape)) return *mean;
  }
  const auto over = [&](const Domain& domain) { return multiple_integral(whole[0], whole[1], domain, shape); };
  switch (where.kind) {
    case Support::Kind::interval: return shape.is_scalar() ? lower(whole) : over(Domain::reals(shape.size()));
    case Support::Kind::simplex:
      return shape.is_scalar() ? lower_with(e[1], name_of(e[0]), Tape::one, zeros_) : over(Domain::simplex(shape.rows));
    case Support::Kind::cone: return over(Domain::cone(shape.rows));
    case Support::Kind::space_and_positive: return over(Domain::reals(shape.rows - 1) * positive_reals);
    default: return lower(whole);
  }
}

}  // namespace hence::evaluate
