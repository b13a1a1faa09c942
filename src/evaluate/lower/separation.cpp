#include "evaluate/lower/region.hpp"

namespace hence::evaluate {
namespace {

constexpr std::size_t most_terms = 24;
constexpr int highest_power = 6;

// Empty for a node that cannot be separated.
using Terms = std::vector<SeparatedTerm>;

class Separator {
 public:
  Separator(Tape& tape, const Variables& variables) : tape_(tape), variables_(variables) {}

  Terms run(Ref body) {
    for (const Ref ref : tape_.reachable({&body, 1}, [&](Ref r) { return is_mixed(r); })) {
      Terms terms = combine(Node(tape_[ref]));
      if (terms.empty() || terms.size() > most_terms) return {};
      mixed_[ref] = std::move(terms);
    }
    return of(body);
  }

 private:
  bool is_mixed(Ref ref) const { return tape_.depends(ref, variables_) && tape_[ref].levels != variables_.level; }

  Terms of(Ref ref) const {
    if (is_mixed(ref)) return mixed_.at(ref);
    return {tape_.depends(ref, variables_) ? SeparatedTerm{one, ref} : SeparatedTerm{ref, one}};
  }

  void include(Terms& terms, const SeparatedTerm& term) {
    for (SeparatedTerm& like : terms) {
      if (like.inner != term.inner) continue;
      like.outer = tape_.add(like.outer, term.outer);
      return;
    }
    terms.push_back(term);
  }

  Terms times(Code code, const Terms& a, const Terms& b) {
    Terms result;
    for (const SeparatedTerm& x : a) {
      for (const SeparatedTerm& y : b) {
        include(result, {tape_.push(code, x.outer, y.outer), tape_.push(code, x.inner, y.inner)});
      }
    }
    return result;
  }

  Terms sum(const Node& node) {
    Terms result = node.code == Code::negate ? Terms{} : of(node.a);
    for (const SeparatedTerm& term : of(node.code == Code::negate ? node.a : node.b)) {
      include(result, {node.code == Code::add ? term.outer : tape_.negate(term.outer), term.inner});
    }
    return result;
  }

  Terms exponential(const Terms& exponent) {
    Ref outer = zero;
    Ref inner = zero;
    for (const SeparatedTerm& term : exponent) {
      if (term.inner != one && !tape_.is_constant(term.outer)) return {};
      Ref& part = term.inner == one ? outer : inner;
      part = tape_.add(part, tape_.multiply(term.outer, term.inner));
    }
    return {{tape_.push(Code::exp, outer), tape_.push(Code::exp, inner)}};
  }

  Terms power(const Node& node) {
    const double n = tape_.is_constant(node.b) ? tape_.value(node.b).whole().value_or(0) : 0;
    if (n < 1 || n > highest_power) return {};
    Terms result = of(node.a);
    for (int i = 1; i < n && result.size() <= most_terms; ++i) result = times(Code::multiply, result, of(node.a));
    return result;
  }

  Terms guarded(const Node& node) {
    if (!is_guard(tape_, node) || is_mixed(node.a)) return {};
    Terms result = of(node.b);
    for (SeparatedTerm& term : result) {
      Ref& part = tape_.depends(node.a, variables_) ? term.inner : term.outer;
      part = tape_.push(Code::select, node.a, part, node.c);
    }
    return result;
  }

  Terms combine(const Node& node) {
    switch (node.code) {
      case Code::negate:
      case Code::add:
      case Code::subtract: return sum(node);
      case Code::multiply:
      case Code::weigh: return times(node.code, of(node.a), of(node.b));
      case Code::divide: return of(node.b).size() == 1 ? times(Code::divide, of(node.a), of(node.b)) : Terms{};
      case Code::power: return power(node);
      case Code::exp: return exponential(of(node.a));
      case Code::select: return guarded(node);
      default: return {};
    }
  }

  Tape& tape_;
  Variables variables_;
  std::unordered_map<Ref, Terms> mixed_;
};

}  // namespace

std::optional<std::vector<SeparatedTerm>> separate(Tape& tape, Ref body, const Variables& variables) {
  Terms terms = Separator(tape, variables).run(body);
  return terms.empty() ? std::nullopt : std::optional(std::move(terms));
}

}  // namespace hence::evaluate
