// Functions of numbers, in terms of the tape's operations.
#include <array>

#include "evaluate/lower/operations.hpp"

namespace hence::evaluate {
namespace {

using formula::Op;

std::optional<Code> code_for(Op op) {
  switch (op) {
    case Op::exp: return Code::exp;
    case Op::sin: return Code::sin;
    case Op::cos: return Code::cos;
    case Op::asin: return Code::asin;
    case Op::acos: return Code::acos;
    case Op::atan: return Code::atan;
    case Op::sinh: return Code::sinh;
    case Op::cosh: return Code::cosh;
    case Op::tanh: return Code::tanh;
    case Op::asinh: return Code::asinh;
    case Op::acosh: return Code::acosh;
    case Op::atanh: return Code::atanh;
    case Op::floor: return Code::floor;
    case Op::gamma: return Code::gamma;
    case Op::log_gamma: return Code::log_gamma;
    case Op::zeta: return Code::zeta;
    case Op::erf: return Code::erf;
    case Op::erfc: return Code::erfc;
    case Op::normal_quantile: return Code::normal_quantile;
    case Op::polygamma: return Code::polygamma;
    case Op::lower_gamma: return Code::lower_gamma;
    case Op::upper_gamma: return Code::upper_gamma;
    case Op::regularized_beta: return Code::regularized_beta;
    case Op::bessel_i: return Code::bessel_i;
    case Op::bessel_k: return Code::bessel_k;
    default: return {};
  }
}

Ref factorial(Tape& t, Ref n) { return t.push(Code::gamma, t.add(n, one)); }
Ref root_two(Tape& t) { return t.push(Code::sqrt, t.exact(2)); }

Ref beta(Tape& t, std::span<const Ref> args) {
  Ref gammas = one;
  Ref sum = zero;
  for (const Ref a : args) {
    gammas = t.multiply(gammas, t.push(Code::gamma, a));
    sum = t.add(sum, a);
  }
  return t.divide(gammas, t.push(Code::gamma, sum));
}

Ref multinomial(Tape& t, Ref n, std::span<const Ref> counts) {
  Ref result = factorial(t, n);
  for (const Ref k : counts) result = t.divide(result, factorial(t, k));
  return result;
}

Ref binomial(Tape& t, Ref n, Ref k) {
  const auto by_factorials = [&](Ref top) { return multinomial(t, top, std::array{k, t.subtract(top, k)}); };
  // A short product is exact, and holds for every n.
  if (t[k].code == Code::input && t[k].is_whole && t.value(k).mid >= 0 && t.value(k).mid <= 4) {
    Ref result = one;
    for (int i = 0; i < t.value(k).mid; ++i) {
      result = t.divide(t.multiply(result, t.subtract(n, t.exact(i))), t.exact(i + 1));
    }
    return result;
  }
  if (!t.is_constant(n) || !t.value(n).is_negative() || !t.value(n).whole()) return by_factorials(n);
  // (n choose k) = (-1)^k (k - n - 1 choose k), where n! has a pole.
  return t.multiply(t.push(Code::power, t.exact(-1), k), by_factorials(t.subtract(t.subtract(k, n), one)));
}

Ref multivariate_gamma(Tape& t, Ref dimension, Ref a) {
  const int p = whole_number(t, dimension, "a dimension");
  Ref result = t.push(Code::power, t.constant(Code::pi), t.exact(p * (p - 1.0) / 4));
  for (int i = 0; i < p; ++i) result = t.multiply(result, t.push(Code::gamma, t.subtract(a, t.exact(i / 2.0))));
  return result;
}

// The logarithm of a density is taken factor by factor: that is cheaper, and keeps its digits in the far tails.
Ref logarithm(Tape& t, Ref x, int depth = 0) {
  constexpr int deepest = 16;
  const Node node = t[x];
  const auto of = [&](Ref operand) { return logarithm(t, operand, depth + 1); };
  const auto is_signless = [&](Ref operand) { return t.range(operand).low.mid >= 0 && !t.value(operand).is_zero(); };
  if (!node.is_steep || depth == deepest) return t.push(Code::log, x);
  if (node.code == Code::exp) return node.a;
  if (node.code == Code::power && is_signless(node.a)) return t.push(Code::weigh, node.b, of(node.a));
  const bool is_product = node.code == Code::multiply || node.code == Code::weigh;
  if ((!is_product && node.code != Code::divide) || !is_signless(node.a) || !is_signless(node.b))
    return t.push(Code::log, x);
  const Ref first = of(node.a);
  return t.push(is_product ? Code::add : Code::subtract, first, of(node.b));
}

Ref extreme(Tape& t, Op op, std::span<const Ref> args) {
  Ref best = args[0];
  for (const Ref x : args.subspan(1)) {
    best = t.push(Code::select, op == Op::min ? t.less(x, best) : t.less(best, x), x, best);
  }
  return best;
}

}  // namespace

Ref complement(Tape& t, Ref p) {
  const Node node = t[p];
  if (t.is_constant(p)) return t.subtract(one, p);
  if (node.code == Code::subtract && node.a == one) return node.b;
  if (node.code == Code::regularized_beta) return t.push(node.code, complement(t, node.a), node.c, node.b);
  if (node.code == Code::erf) return t.push(Code::erfc, node.a);
  if (node.code == Code::select &&
      (t.is_constant(node.b) || t.is_constant(node.c) || t[node.c].code == Code::subtract)) {
    const Ref first = complement(t, node.b);
    return t.push(Code::select, node.a, first, complement(t, node.c));
  }
  const Node above = t[node.a];
  if (node.code == Code::divide && above.code == Code::erfc && node.b == two) {
    return t.divide(t.push(Code::erfc, t.negate(above.a)), node.b);
  }
  const bool is_incomplete = above.code == Code::lower_gamma || above.code == Code::upper_gamma;
  if (node.code == Code::divide && is_incomplete && t[node.b].code == Code::gamma && t[node.b].a == above.a) {
    const Code other = above.code == Code::lower_gamma ? Code::upper_gamma : Code::lower_gamma;
    return t.divide(t.push(other, above.a, above.b), node.b);
  }
  return t.subtract(one, p);
}

Ref scalar_function(Tape& t, Op op, std::span<const Ref> args) {
  const Ref a = args[0];
  const Ref b = args.size() > 1 ? args[1] : zero;
  if (const std::optional<Code> code = code_for(op)) return t.push(*code, a, b, args.size() > 2 ? args[2] : zero);
  switch (op) {
    case Op::log: return logarithm(t, a);
    case Op::tan: return t.divide(t.push(Code::sin, a), t.push(Code::cos, a));
    case Op::sign: return t.subtract(t.less(zero, a), t.less(a, zero));
    case Op::ceil: return t.negate(t.push(Code::floor, t.negate(a)));
    case Op::factorial: return factorial(t, a);
    case Op::digamma: return t.push(Code::polygamma, zero, a);
    case Op::erf_inverse:
      return t.divide(t.push(Code::normal_quantile, t.divide(t.add(one, a), t.exact(2))), root_two(t));
    case Op::normal_cdf: return t.divide(t.push(Code::erfc, t.divide(t.negate(a), root_two(t))), t.exact(2));
    case Op::multivariate_gamma: return multivariate_gamma(t, a, b);
    case Op::beta: return beta(t, args);
    case Op::incomplete_beta:
      return t.multiply(t.push(Code::regularized_beta, a, b, args[2]), beta(t, args.subspan(1)));
    case Op::binomial: return binomial(t, a, b);
    case Op::multinomial: return multinomial(t, a, args.subspan(1));
    case Op::min:
    case Op::max: return extreme(t, op, args);
    default: throw Refusal(Fault::unsupported, std::string(info(op).name) + " has no value of its own");
  }
}

}  // namespace hence::evaluate
