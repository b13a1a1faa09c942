#include "evaluate/tape/tangent.hpp"

namespace hence::evaluate {
namespace {

class Differentiator {
 public:
  Differentiator(Tape& tape, Ref variable) : t_(tape), variable_(variable), tangents_(tape.size() - variable, zero) {
    tangents_[0] = one;
  }

  Ref of(Ref ref) const { return ref < variable_ ? zero : tangents_[ref - variable_]; }
  bool has_failed() const { return has_failed_; }

  void visit(Ref ref) {
    const Node node = t_[ref];
    if (is_leaf(node.code) || (of(node.a) == zero && of(node.b) == zero && of(node.c) == zero)) return;
    const Ref tangent = is_binder(node.code) ? binder_tangent(ref, node) : operation_tangent(ref, node);
    tangents_[ref - variable_] = tangent;
  }

 private:
  // A term of the chain rule. It is not even built if the operand is constant, for the slope may be undefined.
  template <class Slope>
  Ref term(Ref operand, Slope slope) {
    return of(operand) == zero ? zero : t_.multiply(slope(), of(operand));
  }

  Ref call(Code code, Ref a, Ref b = zero) { return t_.push(code, a, b); }
  Ref reciprocal(Ref a) { return t_.divide(one, a); }
  Ref power_below(Ref base, Ref exponent) { return call(Code::power, base, t_.subtract(exponent, one)); }

  Ref operation_tangent(Ref ref, const Node& n) {
    switch (n.code) {
      case Code::copy: return of(n.a);
      case Code::negate:
      case Code::add:
      case Code::subtract: return t_.push(n.code, of(n.a), of(n.b));
      case Code::multiply:
      case Code::weigh: {
        const Ref first = of(n.a) == zero ? zero : t_.push(n.code, n.b, of(n.a));
        return t_.add(first, of(n.b) == zero ? zero : t_.push(n.code, n.a, of(n.b)));
      }
      case Code::divide: return t_.divide(t_.subtract(of(n.a), term(n.b, [&] { return ref; })), n.b);
      case Code::power: {
        const Ref by_base = term(n.a, [&] { return call(Code::weigh, n.b, power_below(n.a, n.b)); });
        return t_.add(by_base, term(n.b, [&] { return call(Code::weigh, ref, call(Code::log, n.a)); }));
      }
      case Code::select: return t_.push(Code::select, n.a, of(n.b), of(n.c));
      default: break;
    }
    if (is_step(n.code)) {
      // A jump that moves within an integral adds a term that the chain rule does not see.
      if ((n.levels & ~t_[variable_].levels) != 0) return give_up();
      return zero;
    }
    const bool is_second = n.code >= Code::polygamma && n.code != Code::zeta && n.code != Code::regularized_beta;
    if (of(is_second ? n.a : n.b) != zero || of(n.c) != zero) return give_up();
    return term(is_second ? n.b : n.a, [&] { return is_second ? second_slope(n) : slope(ref, n); });
  }

  Ref slope(Ref ref, const Node& n) {
    const Ref x = n.a;
    switch (n.code) {
      case Code::sqrt: return reciprocal(t_.add(ref, ref));
      case Code::abs: return t_.subtract(t_.less(zero, x), t_.less(x, zero));
      case Code::exp: return ref;
      case Code::log: return reciprocal(x);
      case Code::sin: return call(Code::cos, x);
      case Code::cos: return t_.negate(call(Code::sin, x));
      case Code::asin: return reciprocal(call(Code::sqrt, t_.subtract(one, t_.square(x))));
      case Code::acos: return t_.negate(reciprocal(call(Code::sqrt, t_.subtract(one, t_.square(x)))));
      case Code::atan: return reciprocal(t_.add(one, t_.square(x)));
      case Code::sinh: return call(Code::cosh, x);
      case Code::cosh: return call(Code::sinh, x);
      case Code::tanh: return reciprocal(t_.square(call(Code::cosh, x)));
      case Code::asinh: return reciprocal(call(Code::sqrt, t_.add(t_.square(x), one)));
      case Code::acosh: return reciprocal(call(Code::sqrt, t_.subtract(t_.square(x), one)));
      case Code::atanh: return reciprocal(t_.subtract(one, t_.square(x)));
      case Code::gamma: return t_.multiply(ref, call(Code::polygamma, zero, x));
      case Code::log_gamma: return call(Code::polygamma, zero, x);
      case Code::erf: return erf_slope(x);
      case Code::erfc: return t_.negate(erf_slope(x));
      case Code::normal_quantile: {
        const Ref root = call(Code::sqrt, t_.multiply(two, t_.constant(Code::pi)));
        return t_.multiply(root, call(Code::exp, t_.divide(t_.square(ref), two)));
      }
      case Code::regularized_beta: {
        const Ref kernel = t_.multiply(power_below(x, n.b), power_below(t_.subtract(one, x), n.c));
        const Ref gammas = t_.multiply(call(Code::gamma, n.b), call(Code::gamma, n.c));
        return t_.divide(t_.multiply(kernel, call(Code::gamma, t_.add(n.b, n.c))), gammas);
      }
      default: return give_up();
    }
  }

  Ref erf_slope(Ref x) {
    const Ref bell = call(Code::exp, t_.negate(t_.square(x)));
    return t_.divide(t_.add(bell, bell), call(Code::sqrt, t_.constant(Code::pi)));
  }

  // For a function of an order a and an argument b.
  Ref second_slope(const Node& n) {
    if (n.code == Code::polygamma) return call(n.code, t_.add(n.a, one), n.b);
    if (n.code == Code::bessel_i || n.code == Code::bessel_k) {
      const Ref sum = t_.add(call(n.code, t_.subtract(n.a, one), n.b), call(n.code, t_.add(n.a, one), n.b));
      return t_.divide(sum, t_.exact(n.code == Code::bessel_i ? 2 : -2));
    }
    const Ref kernel = t_.multiply(power_below(n.b, n.a), call(Code::exp, t_.negate(n.b)));
    return n.code == Code::lower_gamma ? kernel : t_.negate(kernel);
  }

  // Leibniz's rule.
  Ref binder_tangent(Ref ref, const Node& n) {
    if (n.code == Code::limit) return give_up();
    if (n.code == Code::series && (of(n.b) != zero || of(n.c) != zero)) return give_up();
    const Binder binder = t_.binder(ref);
    const Ref inside = of(n.a) == zero ? zero : t_.bind(n.code, binder, of(n.a), n.b, n.c);
    if (n.code != Code::integral) return inside;
    const auto at_end = [&](Ref end) {
      if (t_.is_infinite(end)) return zero;
      return term(end, [&] {
        Ref body = n.a;
        t_.substitute({&body, 1}, binder.variables, {&end, 1});
        return body;
      });
    };
    const Ref upper = at_end(n.c);
    return t_.add(inside, t_.subtract(upper, at_end(n.b)));
  }

  Ref give_up() {
    has_failed_ = true;
    return zero;
  }

  Tape& t_;
  Ref variable_;
  std::vector<Ref> tangents_;
  bool has_failed_ = false;
};

}  // namespace

std::optional<std::vector<Ref>> tangents(Tape& tape, std::span<const Ref> outputs, Ref variable) {
  Differentiator differentiator(tape, variable);
  for (const Ref ref : tape.reachable(outputs, [&](Ref r) { return r > variable; })) {
    differentiator.visit(ref);
    if (differentiator.has_failed()) return {};
  }
  std::vector<Ref> result;
  result.reserve(outputs.size());
  for (const Ref output : outputs) result.push_back(differentiator.of(output));
  return result;
}

}  // namespace hence::evaluate
