// A product's logarithm slopes towards its peak from any distance. In a sum, other terms cover that slope, so each
// term is followed on its own.
#include <numeric>
#include <utility>

#include "evaluate/calculus/bounds.hpp"

namespace hence::evaluate {
namespace {

constexpr int even_steps = 16;

struct Height {
  std::int64_t place;
  double log_size;  ///< NaN if unknown.
};

// Even across a finite interval, and at powers of two that thin out towards 10^±300.
std::vector<std::int64_t> survey_places(const Body& body, double from, double to) {
  std::vector<double> places = {0, std::nextafter(from, to), std::nextafter(to, from)};
  for (int i = 1; i < even_steps; ++i) places.push_back(from + (to - from) * i / even_steps);
  const int farthest = body.has_binders ? 32 : 1000;
  for (int power = 0; power <= farthest; power += 1 + power / 2) {
    for (const double x : {std::ldexp(1, power), std::ldexp(1, -power)}) places.insert(places.end(), {x, -x});
  }
  std::vector<std::int64_t> inside;
  for (const double x : places) {
    const bool is_in_reach = std::abs(x) <= std::ldexp(1, farthest) && (x == 0 || std::isnormal(x));
    if (from < x && x < to && is_in_reach) inside.push_back(ordinal(x));
  }
  std::sort(inside.begin(), inside.end());
  inside.erase(std::unique(inside.begin(), inside.end()), inside.end());
  return inside;
}

class Term {
 public:
  Term(const Body& body, Ref ref) : bounds_(body, ref), is_discrete_(body.is_discrete()) {}

  Height at(std::int64_t place) {
    const Real x = from_ordinal(place);
    const Real value = bounds_.at(is_discrete_ ? apply(Code::floor, x).midpoint() : x);
    const bool is_known = value.is_zero() || (value.is_finite() && !value.may_be_zero());
    return {place, is_known ? value.log_abs() : NAN};
  }

  // Narrows three probes, the highest in the middle, until they show the whole height of the peak.
  std::array<Height, 3> climb(Height left, Height top, Height right) {
    while (top.log_size > std::min(left.log_size, right.log_size) + 1 && right.place / 2 - left.place / 2 > 2) {
      const bool goes_left = top.place / 2 - left.place / 2 > right.place / 2 - top.place / 2;
      Height& near = goes_left ? left : right;
      const Height next = at(std::midpoint(near.place, top.place));
      if (next.log_size > top.log_size) {
        (goes_left ? right : left) = std::exchange(top, next);
      } else {
        near = next;
      }
    }
    return {left, top, right};
  }

 private:
  Bounds bounds_;
  bool is_discrete_;
};

void add_summits(Term term, const std::vector<std::int64_t>& survey, bool is_seen_from_zero,
                 std::vector<Real>& places) {
  std::vector<Height> probes;
  probes.reserve(survey.size());
  for (const std::int64_t place : survey) {
    if (const Height probe = term.at(place); !std::isnan(probe.log_size)) probes.push_back(probe);
  }
  for (std::size_t i = 1; i + 1 < probes.size(); ++i) {
    const auto [lower, higher] = std::minmax(probes[i - 1].log_size, probes[i + 1].log_size);
    if (probes[i].log_size <= higher || probes[i].log_size < lower + 1) continue;
    const std::array<Height, 3> peak = term.climb(probes[i - 1], probes[i], probes[i + 1]);
    // The integrator cannot miss a broad peak at an ordinary distance from zero.
    const Real place = from_ordinal(peak[1].place);
    const bool is_broad = peak[2].place / 2 - peak[0].place / 2 > std::int64_t{1} << 50;
    if (is_broad && std::abs(place.log_abs()) < 3 && is_seen_from_zero) continue;
    const auto is_on_peak = [&](const Real& x) {
      return !(x < from_ordinal(peak[0].place)) && !(from_ordinal(peak[2].place) < x);
    };
    if (std::none_of(places.begin(), places.end(), is_on_peak)) insert_place(places, place);
  }
}

bool is_sum(const Node& node) { return node.code == Code::add || node.code == Code::subtract; }

}  // namespace

void find_summits(const Body& body, const Real& from, const Real& to, std::vector<Real>& places) {
  std::vector<std::int64_t> survey;
  for (const Ref ref : body.schedule) {
    const Node& node = body.tape[ref];
    if (!is_sum(node)) continue;
    for (const Ref term : {node.a, node.b}) {
      if (!body.varies(term) || !body.tape[term].is_steep || is_sum(body.tape[term])) continue;
      if (survey.empty()) survey = survey_places(body, from.to_double(), to.to_double());
      add_summits(Term(body, term), survey, from.is_zero() || (from.is_infinite() && to.is_infinite()), places);
    }
  }
}

}  // namespace hence::evaluate
