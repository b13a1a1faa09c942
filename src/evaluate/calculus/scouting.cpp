#include "evaluate/calculus/scouting.hpp"

#include <numbers>
#include <random>

namespace hence::evaluate {
namespace {

constexpr int directions = 24;  // In which to look for growth, besides the axes.

// Zeros of this node are trouble if a line meets so many.
struct Watch {
  Ref ref;
  int zeros;
  const char* trouble;
};

// What must vanish for a node to vanish.
Ref core_of(const Tape& tape, Ref ref) {
  for (;; ref = tape[ref].a) {
    const Node& node = tape[ref];
    const bool is_square = (node.code == Code::multiply || node.code == Code::weigh) && node.a == node.b;
    if (!is_square && node.code != Code::power && node.code != Code::abs && node.code != Code::sqrt) return ref;
  }
}

std::vector<Watch> watches_for(const Body& body) {
  std::vector<Ref> exponents;
  for (const Ref ref : body.schedule) {
    if (body.tape[ref].code == Code::exp) exponents.push_back(body.tape[ref].a);
  }
  const std::vector<Ref> in_exponents = body.tape.reachable(exponents, [&](Ref ref) { return body.varies(ref); });
  std::vector<Watch> watches;
  for (const Ref ref : body.schedule) {
    const Node& node = body.tape[ref];
    const Ref core = core_of(body.tape, node.code == Code::divide ? node.b : ref);
    if (core == ref || !body.varies(core)) continue;
    if (node.code == Code::divide || (node.code == Code::power && body.tape.value(node.b).is_negative())) {
      watches.push_back({core, 1, "a pole inside the region"});
    } else if (std::binary_search(in_exponents.begin(), in_exponents.end(), ref)) {
      watches.push_back({core, 2, "several peaks"});
    }
  }
  return watches;
}

class Scout {
 public:
  Scout(const Body& body, const Domain& domain) : body_(body), watches_(watches_for(body)) {
    const std::vector<Source> sources = sources_of(domain);
    for (const Domain::Factor& factor : domain.factors()) {
      const bool is_simplex = factor.kind == Domain::Kind::simplex;
      const int count = factor.kind == Domain::Kind::cone ? triangle_index(factor.size, 0) : factor.size;
      for (int i = 0; i < count; ++i) {
        const double share = 2 * (i + std::numbers::sqrt2) / (count * (count - 1 + 2 * std::numbers::sqrt2));
        const double any = 0.4 + std::fmod(std::numbers::phi * (1 + ways_.size()), 1);
        start_.push_back({is_simplex ? share : any, 4 * unit_roundoff});
        ways_.push_back(is_simplex ? 0 : sources[ways_.size()] == Source::log_x ? 1 : 2);
      }
    }
  }

  bool finds_growth() {
    for (int k = 0; k < count(); ++k) {
      if ((ways_[k] > 0 && grows(start_, k, k + 1, 1)) || (ways_[k] > 1 && grows(start_, k, k + 1, -1))) return true;
    }
    if (std::count(ways_.begin(), ways_.end(), 0) > 0) return false;
    std::minstd_rand random;
    std::vector<Real> direction = start_;
    for (int turn = 0; turn < directions; ++turn) {
      for (int k = 0; k < count(); ++k) {
        const double u = static_cast<double>(random()) / std::minstd_rand::max();
        direction[k].mid = ways_[k] == 1 ? u * u : 2 * u - 1;
      }
      if (grows(direction, 0, count(), 1)) return true;
    }
    return false;
  }

  const char* find_trouble() {
    for (int k = 0; k < count() && !watches_.empty(); ++k) {
      if (const char* trouble = ways_[k] > 0 ? walk_along(k) : nullptr) return trouble;
    }
    return nullptr;
  }

 private:
  int count() const { return body_.variables.count; }

  // With the coordinates from `first` to before `last` scaled.
  Real value_at(const std::vector<Real>& place, int first, int last, const Real& scale) {
    for (int k = 0; k < count(); ++k) {
      body_.tape.value(body_.variables.first + k) = k >= first && k < last ? place[k] * scale : place[k];
    }
    return body_.run();
  }

  // Whether the mass rises along a ray that is in no way special, and so along its neighbours too.
  bool grows(const std::vector<Real>& place, int first, int last, double sign) {
    double log_farther = HUGE_VAL;
    for (const double reach : {450.0, 300.0, 150.0}) {
      const Real value = value_at(place, first, last, Real{sign} * exp({reach}).midpoint());
      if (!value.is_finite() || value.may_be_zero()) return false;
      const double log_mass = value.log_abs() + (last - first) * reach;
      const bool is_known = value.relative_error() < 1e-3 * (1 + std::abs(log_mass));
      if (!is_known || log_mass < -1e3 || log_mass > log_farther - 1) return false;
      log_farther = log_mass;
    }
    return true;
  }

  const char* walk_along(int k) {
    constexpr std::array sizes = {1e-30, 1e-3, 0.1, 1.0, 10.0, 1e3, 1e30};
    std::vector<double> scales(sizes.begin(), sizes.end());
    for (const double size : sizes) {
      if (ways_[k] > 1) scales.insert(scales.begin(), -size);
    }
    std::vector<double> signs(watches_.size());
    std::vector<int> zeros(watches_.size());
    for (const double scale : scales) {
      value_at(start_, k, k + 1, {scale});
      for (std::size_t i = 0; i < watches_.size(); ++i) {
        const Real& value = body_.tape.value(watches_[i].ref);
        if (!value.is_finite() || value.may_be_zero()) continue;
        if (signs[i] * value.mid < 0 && ++zeros[i] == watches_[i].zeros) return watches_[i].trouble;
        signs[i] = value.mid;
      }
    }
    return nullptr;
  }

  const Body& body_;
  std::vector<Watch> watches_;
  std::vector<Real> start_;
  std::vector<int> ways_;  ///< In which each coordinate is unbounded.
};

}  // namespace

std::vector<Source> sources_of(const Domain& domain) {
  std::vector<Source> sources;
  for (const Domain::Factor& factor : domain.factors()) {
    if (factor.kind == Domain::Kind::interval) {
      sources.push_back(factor.interval.lower == 0 ? Source::log_x : Source::x);
      continue;
    }
    for (int i = 0; i < factor.size; ++i) {
      if (factor.kind == Domain::Kind::cone) sources.insert(sources.end(), i, Source::cholesky);
      sources.push_back(Source::log_x);
    }
  }
  return sources;
}

std::optional<Estimate> scout(const Body& body, const Domain& domain) {
  if (body.has_binders) return {};
  Scout scout(body, domain);
  if (scout.finds_growth()) return Estimate::diverging("the integrand does not fall fast enough in every direction");
  const char* trouble = scout.find_trouble();
  if (trouble == nullptr) return {};
  return Estimate::undecided(std::string("an integrand of several variables may have ") + trouble);
}

}  // namespace hence::evaluate
