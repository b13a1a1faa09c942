// An integral that cancels beyond a double's digits: the trapezoid rule on balls, after a double-exponential map.
#include "evaluate/calculus/piece.hpp"

namespace hence::evaluate {
namespace {

constexpr int trapezoid_bits = 256;
constexpr double coarsest_step = 0.25;
constexpr int most_halvings = 6;
constexpr double last_digit = 1e-32;

Ball ball(double x) { return Ball(x, 0, trapezoid_bits); }
Wide size_of(const Ball& x) { return x.is_finite() ? abs(x.midpoint()) + x.radius() : Wide(HUGE_VAL); }

template <class Function>
std::optional<Ball> trapezoid(Function f, double from, double to, Wide magnitude) {
  Ball sum = ball(0);
  double first = to;
  double last = from;
  for (int i = 0; from + i * coarsest_step <= to; ++i) {
    const double u = from + i * coarsest_step;
    const Ball term = f(ball(u));
    if (size_of(term) <= last_digit * magnitude) continue;
    if (u == from || u == to) return {};
    sum = sum + term;
    first = std::min(first, u - coarsest_step);
    last = u + coarsest_step;
  }
  double step = coarsest_step;
  for (int halving = 0; halving < most_halvings; ++halving) {
    const Ball before = sum * ball(step);
    for (int i = 0; first + (i + 0.5) * step < last; ++i) sum = sum + f(ball(first + (i + 0.5) * step));
    step /= 2;
    const Wide change = size_of(sum * ball(step) - before);
    if (change <= 1e4 * last_digit * magnitude)
      return sum * ball(step) + Ball(0, change + 100 * last_digit * magnitude);
  }
  return {};
}

}  // namespace

std::optional<Ball> Piece::integrate_with_balls(Wide magnitude) const {
  if (body_.has_binders) return {};
  const Ball start = body_.precise_place(from_.is_finite() ? from_ : to_, trapezoid_bits);
  if (sides_.size() == 2) {
    const Ball width = body_.precise_place(to_, trapezoid_bits) - start;
    const auto term = [&](const Ball& u) {
      const Ball odds = exp(ball(3) * sinh(u));
      const Ball share = odds / (ball(1) + odds);
      return body_.at(start + width * share) * width * share / (ball(1) + odds) * ball(3) * cosh(u);
    };
    return trapezoid(term, -4.5, 4.5, magnitude);
  }
  const Ball unit = to_ball(bulk(), trapezoid_bits);
  const auto term = [&](const Ball& u) {
    const Ball t = unit * exp(u - exp(-u));
    return body_.at(from_.is_finite() ? start + t : start - t) * t * (ball(1) + exp(-u));
  };
  return trapezoid(term, -5, 12, magnitude);
}

}  // namespace hence::evaluate
