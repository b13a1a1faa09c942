// A pole, kink or jump is a zero of some operand: a divisor, a base, a condition. So is the centre of most peaks.
#include <array>
#include <bit>
#include <deque>

#include "evaluate/calculus/bounds.hpp"

namespace hence::evaluate {
namespace {

constexpr std::size_t most_landmarks = 256;
constexpr int most_cells_for_zeros = 400;                   // In the search for one operand's zeros.
constexpr std::int64_t most_doubt = std::int64_t{1} << 38;  // About a zero's place, in steps between doubles.

// c[0] + c[1] x + c[2] x². A degree past 2 stands for anything else.
struct Polynomial {
  int degree = 3;
  std::array<Real, 3> c{};
};

Polynomial times(const Polynomial& a, const Polynomial& b) {
  Polynomial result{a.degree + b.degree};
  if (result.degree > 2) return {};
  for (int i = 0; i <= a.degree; ++i) {
    for (int j = 0; j <= b.degree; ++j) result.c[i + j] = result.c[i + j] + a.c[i] * b.c[j];
  }
  return result;
}

Polynomial combine(Code code, Polynomial a, const Polynomial& b) {
  if (a.degree > 2 || b.degree > 2) return {};
  switch (code) {
    case Code::copy:
    case Code::negate:
    case Code::add:
    case Code::subtract:
      for (int i = 0; i < 3; ++i) a.c[i] = apply(code, a.c[i], b.c[i]);
      return {std::max(a.degree, b.degree), a.c};
    case Code::multiply:
    case Code::weigh: return times(a, b);
    case Code::divide: return b.degree == 0 ? times(a, {0, {Real{1} / b.c[0]}}) : Polynomial{};
    case Code::power: return b.degree == 0 && b.c[0].whole() == 2 ? times(a, a) : Polynomial{};
    default: return {};
  }
}

int sign(const Real& x) { return static_cast<int>(x.is_positive()) - static_cast<int>(x.is_negative()); }

template <class Predicate>
std::int64_t first_where(std::int64_t low, std::int64_t high, Predicate holds) {
  while (high - low > 1) {
    const std::int64_t probe = low + (high - low) / 2;
    (holds(probe) ? high : low) = probe;
  }
  return high;
}

// The zero between two places where the signs differ. Lost if it is only where rounding takes over.
Real crossing(Bounds& bounds, std::int64_t low, std::int64_t high) {
  const auto value = [&](std::int64_t n) { return bounds.at(from_ordinal(n)).mid; };
  const double start = value(low);
  const std::int64_t place = start == 0 ? low : first_where(low, high, [&](auto n) { return value(n) * start <= 0; });
  const auto is_clear = [&](std::int64_t n) { return !bounds.at(from_ordinal(n)).may_be_zero(); };
  std::int64_t doubt = 2;
  while (doubt < most_doubt && !(is_clear(place - doubt) && is_clear(place + doubt))) doubt *= 4;
  const bool is_real = doubt < most_doubt && (value(place) == 0 || value(place - doubt) * value(place + doubt) < 0);
  return is_real ? from_ordinal(place) * Real{1, 2 * doubt * unit_roundoff} : Real::lost();
}

class Search {
 public:
  Search(const Body& body, const Real& from, const Real& to)
      : body_(body), tape_(body.tape), from_(from), to_(to), polynomials_(body.slots()), searched_(body.slots()) {
    polynomials_[0] = {1, {Real{}, Real{1}}};
    for (const Ref ref : body.schedule) {
      const Node& node = tape_[ref];
      if (!is_binder(node.code)) polynomials_[body.slot(ref)] = combine(node.code, form(node.a), form(node.b));
    }
    tape_.spend(8 * static_cast<std::int64_t>(body.schedule.size()));
  }

  std::vector<Real> run() {
    bool has_terms = false;
    for (const Ref ref : body_.schedule) {
      const Node& node = tape_[ref];
      if (form(ref).degree <= 2 || is_binder(node.code)) continue;
      has_terms |= node.code == Code::add || node.code == Code::subtract;
      visit(node);
    }
    // Many factors make one peak, which the integrator finds unaided. Terms may each have their own.
    if (has_terms || centres_.size() <= 2) {
      for (const Real& centre : centres_) add(singular_, centre);
    }
    return singular_;
  }

 private:
  Polynomial form(Ref ref) const {
    return body_.varies(ref) ? polynomials_[body_.slot(ref)] : Polynomial{0, {tape_.value(ref)}};
  }

  void add(std::vector<Real>& places, const Real& x) {
    const bool is_inside = x.is_finite() && (x - from_).is_positive() && (to_ - x).is_positive();
    if (is_inside && places.size() < most_landmarks && x.log_upper() < 600) insert_place(places, x);
  }

  void visit(const Node& node) {
    for (const Ref operand : {node.a, node.b}) {
      const Polynomial p = form(operand);
      const bool is_factor = node.code == Code::multiply || node.code == Code::weigh;
      if (p.degree == 2 && !is_factor) add(centres_, -p.c[1] / (p.c[2] + p.c[2]));
    }
    switch (node.code) {
      case Code::divide: return zeros(node.b, singular_);
      case Code::power: {
        const bool is_smooth = !body_.varies(node.b) && tape_.value(node.b).whole().value_or(-1) >= 0;
        return zeros(node.a, is_smooth ? centres_ : singular_);
      }
      case Code::multiply:
      case Code::weigh:
        if (node.a == node.b) zeros(node.a, centres_);
        return;
      case Code::cosh:
      case Code::tanh:
      case Code::atan:
      case Code::erf:
      case Code::erfc: return zeros(node.a, centres_);
      case Code::sqrt:
      case Code::abs:
      case Code::log:
      case Code::is_positive:
      case Code::is_zero: return zeros(node.a, singular_);
      default: return;
    }
  }

  void zeros(Ref root, std::vector<Real>& places) {
    const int kind = &places == &singular_ ? 2 : 1;
    for (std::vector<Ref> pending = {root}; !pending.empty();) {
      const Ref ref = pending.back();
      pending.pop_back();
      if (!body_.varies(ref) || searched_[body_.slot(ref)] >= kind) continue;
      searched_[body_.slot(ref)] = kind;
      const Node& node = tape_[ref];
      switch (node.code) {
        case Code::multiply:
        case Code::weigh: pending.push_back(node.b); [[fallthrough]];
        case Code::copy:
        case Code::negate:
        case Code::divide:
        case Code::power:
        case Code::sqrt:
        case Code::abs: pending.push_back(node.a); break;
        case Code::exp:
        case Code::gamma:
        case Code::select: break;
        default: form(ref).degree <= 2 ? roots(form(ref), places) : isolate(ref, places);
      }
    }
  }

  void roots(const Polynomial& p, std::vector<Real>& places) {
    if (p.c[2].may_be_zero()) return add(places, -p.c[0] / p.c[1]);
    const Real discriminant = p.c[1] * p.c[1] - Real{4} * p.c[2] * p.c[0];
    const Real root = discriminant.may_be_zero() ? Real{} : sqrt(discriminant);
    const Real q = Real{-0.5} * (p.c[1].mid < 0 ? p.c[1] - root : p.c[1] + root);
    add(places, q / p.c[2]);
    add(places, p.c[0] / q);
  }

  // Discards the intervals over which the operand is bounded away from zero, and bisects the changes of sign.
  void isolate(Ref ref, std::vector<Real>& places) {
    const std::vector<Ref> parts = tape_.schedule(ref, body_.variables);
    if (std::any_of(parts.begin(), parts.end(), [&](Ref part) { return is_binder(tape_[part].code); })) return;
    Bounds bounds(body_, ref);
    const auto sign_at = [&](std::int64_t n) { return sign(bounds.at(from_ordinal(n))); };
    if (bounds.at({}).may_be_zero()) add(places, {});
    std::deque<std::array<std::int64_t, 2>> cells = {
        {ordinal(std::max(from_.to_double(), -1.1e100)), ordinal(std::min(to_.to_double(), 1.3e100))}};
    for (int count = 0; count < most_cells_for_zeros && !cells.empty(); ++count, cells.pop_front()) {
      auto [low, high] = cells.front();
      if (!bounds.over(from_ordinal(low), from_ordinal(high)).contains_zero()) continue;
      const std::int64_t middle = low / 2 + high / 2;
      const int low_sign = sign_at(low);
      const int high_sign = sign_at(high);
      if (high / 2 - low / 2 > std::int64_t{1} << 44) {
        const bool is_noise = low_sign == 0 && high_sign == 0 && sign_at(middle) == 0;
        if (!is_noise) cells.insert(cells.end(), {{low, middle}, {middle, high}});
      } else if (low_sign != high_sign) {
        add(places, crossing(bounds, low, high));
      } else if (low_sign != 0) {
        look_for_dip(bounds, low, high, places);
      }
    }
  }

  // Within a narrow cell, an operand may touch zero, or cross it and come back.
  void look_for_dip(Bounds& bounds, std::int64_t low, std::int64_t high, std::vector<Real>& places) {
    const Real side{bounds.at(from_ordinal(low)).mid};
    const auto rises = [&](std::int64_t n) {
      const Real x = from_ordinal(n);
      const Real step = Real{4e-6} * abs(x);
      return (side * (bounds.at(x + step) - bounds.at(x - step))).mid > 0;
    };
    if (rises(low) || !rises(high)) return;
    const std::int64_t bottom = first_where(low, high, rises);
    const Real least = side * bounds.at(from_ordinal(bottom));
    if (least.is_negative()) {
      add(places, crossing(bounds, low, bottom));
      add(places, crossing(bounds, bottom, high));
    } else if (least <
               Real{0.1} * std::max(side * bounds.at(from_ordinal(low)), side * bounds.at(from_ordinal(high)))) {
      add(places, from_ordinal(bottom) * Real{1, least.may_be_zero() ? 1e-10 : 0});
    }
  }

  const Body& body_;
  Tape& tape_;
  Real from_;
  Real to_;
  std::vector<Polynomial> polynomials_;
  std::vector<int> searched_;
  std::vector<Real> singular_;
  std::vector<Real> centres_;
};

}  // namespace

std::vector<Real> find_landmarks(const Body& body, const Real& from, const Real& to) {
  std::vector<Real> places = Search(body, from, to).run();
  if (body.is_outermost || body.is_discrete()) find_summits(body, from, to, places);
  return places;
}

std::int64_t ordinal(double x) {
  return x < 0 ? -std::bit_cast<std::int64_t>(-x) : std::bit_cast<std::int64_t>(x + 0.0);
}

Real from_ordinal(std::int64_t n) {
  return normalized({n < 0 ? -std::bit_cast<double>(-n) : std::bit_cast<double>(n)});
}

void insert_place(std::vector<Real>& places, const Real& place) {
  if (std::any_of(places.begin(), places.end(), [&](const Real& x) { return (x - place).may_be_zero(); })) return;
  places.insert(std::upper_bound(places.begin(), places.end(), place), place);
}

}  // namespace hence::evaluate
