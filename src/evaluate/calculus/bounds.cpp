#include "evaluate/calculus/bounds.hpp"

namespace hence::evaluate {

Bounds::Bounds(const Body& body, Ref root)
    : body_(body), root_(root), schedule_(body.tape.schedule(root, body.variables)), ranges_(body.slots()) {}

Range Bounds::known(Ref ref) const {
  if (body_.varies(ref)) return ranges_[body_.slot(ref)];
  return Range::between(body_.tape.value(ref), body_.tape.value(ref));
}

Range Bounds::over(const Real& from, const Real& to) {
  ranges_[0] = Range::between(from, to);
  for (const Ref ref : schedule_) {
    const Node& node = body_.tape[ref];
    body_.tape.spend(range_cost(node.code));
    ranges_[body_.slot(ref)] = range_of(node, [this](Ref operand) { return known(operand); });
  }
  return known(root_);
}

Real Bounds::at(const Real& x) {
  body_.tape.value(body_.variables.first) = x;
  body_.tape.run(schedule_);
  return body_.tape.value(root_);
}

}  // namespace hence::evaluate
