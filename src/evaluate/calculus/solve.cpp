#include "evaluate/calculus/solve.hpp"

namespace hence::evaluate {

Body::Body(Tape& tape, Ref binder)
    : tape(tape),
      root(tape[binder].a),
      ends{tape[binder].b, tape[binder].c},
      variables(tape.binder(binder).variables),
      schedule(tape.binder(binder).schedule),
      has_binders(tape.binder(binder).nesting > 1),
      is_outermost(tape.is_constant(binder)) {}

bool Body::uses(std::initializer_list<Code> codes) const {
  return std::any_of(schedule.begin(), schedule.end(),
                     [&](Ref ref) { return std::find(codes.begin(), codes.end(), tape[ref].code) != codes.end(); });
}

bool Body::has_special_functions() const {
  return std::any_of(schedule.begin(), schedule.end(), [&](Ref ref) { return is_special(tape[ref].code); });
}

Real Body::run() const {
  tape.spend(4);
  tape.run(schedule);
  return tape.value(root);
}

Real Body::at(const Real& x) const {
  tape.value(variables.first) = x;
  return run();
}

std::vector<Ball> Body::nodes_at(const Ball& x) const {
  std::vector<Ball> balls(slots());
  balls[0] = x;
  const auto ball = [&](Ref ref) { return varies(ref) ? balls[slot(ref)] : tape.ball(ref, x.bits()); };
  tape.spend(static_cast<std::int64_t>(slots()));
  for (const Ref ref : schedule) {
    const Node& node = tape[ref];
    tape.spend(8 + ball_cost(node.code, x.bits()));
    balls[slot(ref)] = apply(node.code, ball(node.a), ball(node.b), ball(node.c));
  }
  return balls;
}

Ball Body::at(const Ball& x) const { return varies(root) ? nodes_at(x).back() : tape.ball(root, x.bits()); }

std::optional<Ref> Body::end_at(const Real& place) const {
  for (const Ref end : ends) {
    if (tape.is_constant(end) && tape.value(end).value() == place.value()) return end;
  }
  return {};
}

Ball Body::precise_place(const Real& place, int bits) const {
  const std::optional<Ref> end = end_at(place);
  return end ? tape.ball(*end, bits) : Ball(place.value(), 0, bits);
}

Estimate operator+(const Estimate& a, const Estimate& b) {
  for (const Status status : {Status::undefined, Status::diverges, Status::undecided}) {
    if (a.status != status && b.status != status) continue;
    Estimate worse = a.status == status ? a : b;
    const Estimate& other = a.status == status ? b : a;
    if (!other.has_value() && other.value != worse.value) worse.value = NAN;
    return worse;
  }
  const Wide value = a.value + b.value;
  const Wide rounding = abs(value) * unit_roundoff;
  return {.value = value,
          .error = a.error + b.error + rounding,
          .magnitude = a.magnitude + b.magnitude,
          .rounding = a.rounding + b.rounding + rounding,
          .evaluations = a.evaluations + b.evaluations};
}

Estimate solve(Tape& tape, Ref binder) {
  const Node node = tape[binder];
  for (const Ref end : {node.b, node.c}) {
    if (tape.value(end).is_undefined() || tape.value(end).is_lost()) return tape.explain(end);
  }
  const Body body(tape, binder);
  const Real from = tape.value(node.b);
  const Real to = tape.value(node.c);
  const std::optional<Domain>& domain = tape.binder(binder).domain;
  if (domain) return integrate_body(body, *domain);
  if (node.code == Code::integral) return integrate_body(body, from, to);
  return node.code == Code::series ? sum_series(body, from, to) : find_limit(body, node.b, to.mid);
}

}  // namespace hence::evaluate
