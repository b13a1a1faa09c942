#include "evaluate/calculus/bounds.hpp"

namespace hence::evaluate {

Bounds::Bounds(const Body& body, Ref root)
    : body_(body), root_(root), schedule_(body.tape.schedule(root, body.variables)), ranges_(body.slots()) {}

Range Bounds::range_of(Ref ref) const {
  if (body_.varies(ref)) return ranges_[body_.slot(ref)];
  return Range::between(body_.tape.value(ref), body_.tape.value(ref));
}

Range Bounds::over(const Real& from, const Real& to) {
  ranges_[0] = Range::between(from, to);
  for (const Ref ref : schedule_) {
    const Node& node = body_.tape[ref];
    body_.tape.spend(2 + 3 * cost(node.code));
    const bool is_square = (node.code == Code::multiply || node.code == Code::weigh) && node.a == node.b;
    ranges_[body_.slot(ref)] = is_square ? apply(Code::power, range_of(node.a), Range{{2}, {2}}, Range{})
                                         : apply(node.code, range_of(node.a), range_of(node.b), range_of(node.c));
  }
  return range_of(root_);
}

Real Bounds::at(const Real& x) {
  body_.tape.value(body_.variables.first) = x;
  body_.tape.run(schedule_);
  return body_.tape.value(root_);
}

}  // namespace hence::evaluate
