// Limits, evaluation brackets and derivatives.
#include <array>
#include <unordered_set>

#include "evaluate/lower/lowering.hpp"
#include "evaluate/tape/tangent.hpp"

namespace hence::evaluate {
namespace {

// Every other function is continuous wherever it has a value, even at infinity. So is an integral or a sum in its ends.
bool may_jump(const Expr& e, const std::string& name, std::unordered_set<const void*>& seen) {
  if (!seen.insert(e.id()).second || !depends_on(e, name)) return false;
  constexpr std::array jumps = {Op::sign, Op::floor, Op::ceil, Op::density, Op::cdf, Op::rank, Op::expectation};
  if (is_condition(e.op()) || std::find(jumps.begin(), jumps.end(), e.op()) != jumps.end()) return true;
  if (is_binder(e.op()) && (e.op() == Op::let || depends_on(e[1], name) || contains(e[1], Op::entry))) return true;
  return std::any_of(e.args().begin(), e.args().end(), [&](const Expr& arg) { return may_jump(arg, name, seen); });
}

bool is_finite(Tape& tape, std::span<const Ref> refs) {
  return std::all_of(refs.begin(), refs.end(), [&](Ref ref) { return tape.value(ref).is_finite(); });
}

// 0⁰ = 1 is a convention, not a limit.
bool has_zero_power(Tape& tape, Ref start) {
  for (Ref ref = start; ref < tape.size(); ++ref) {
    const Node& node = tape[ref];
    if (node.code != Code::power || node.b < start) continue;
    if (tape.value(node.a).may_be_zero() && tape.value(node.b).may_be_zero()) return true;
  }
  return false;
}

// Nothing where the chain rule does not hold, or fails to give a value.
std::optional<std::vector<Ref>> chain_rule(Tape& tape, const Tensor& body, Ref variable, std::size_t first_edge) {
  std::optional<std::vector<Ref>> slopes = tangents(tape, body.refs(), variable);
  if (!slopes) return {};
  const auto is_lacking = [&](Ref ref) { return tape.is_constant(ref) && !tape.value(ref).is_finite(); };
  if (is_finite(tape, body.refs()) && std::any_of(slopes->begin(), slopes->end(), is_lacking)) return {};
  const std::vector<Ref> edges(tape.edges().begin() + first_edge, tape.edges().end());
  const std::optional<std::vector<Ref>> moves = tangents(tape, edges, variable);
  const auto stays = [&](Ref move) { return tape.is_constant(move) && tape.value(move).may_be_zero(); };
  return moves && std::all_of(moves->begin(), moves->end(), stays) ? slopes : std::nullopt;
}

}  // namespace

Tensor Lowering::limit(const Expr& e, Ref target, Ref side) {
  const Name name = name_of(e[0]);
  std::unordered_set<const void*> seen;
  // At a finite end, a bracket means the value there if it has one.
  if ((e.op() == Op::bracket && !tape_.value(target).is_infinite()) || !may_jump(e[1], name.first, seen)) {
    const Ref start = tape_.size();
    Tensor direct = lower_with(e[1], name, tape_.push(Code::copy, target), Zeros::never);
    if (!has_zero_power(tape_, start) && is_finite(tape_, direct.refs())) return direct;
  }
  const Variables x = tape_.open(1);
  const Tensor body = lower_with(e[1], name, x.first, Zeros::never);
  tape_.close();
  return bind_each(Code::limit, {x}, body, target, side);
}

Tensor Lowering::bracket(const Expr& e) {
  const Ref from = scalar(e[2]);
  const Ref to = scalar(e[3]);
  const double inwards = tape_.value(to) < tape_.value(from) ? -1 : 1;
  return operate(tape_, Op::subtract,
                 std::array{limit(e, to, tape_.exact(-inwards)), limit(e, from, tape_.exact(inwards))});
}

Tensor Lowering::limit_of_quotient(const Expr& body, const Name& name, Tensor variable, int k, const Tensor& centre) {
  const Variables h = tape_.open(1);
  variable.entries[k] = tape_.add(variable.entries[k], h.first);
  const Tensor change = entrywise(tape_, Code::subtract, lower_with(body, name, variable, zeros_), centre);
  tape_.close();
  return bind_each(Code::limit, {h}, entrywise(tape_, Code::divide, change, h.first));
}

Tensor Lowering::gradient(const Expr& body, const Name& name) {
  Tensor variable = look_up(name, scopes_.size());
  variable.determinant.reset();
  for (Ref& entry : variable.entries) entry = tape_.push(Code::copy, entry);
  const std::size_t first_edge = tape_.edges().size();
  const Tensor value = lower_with(body, name, variable, zeros_);

  Tensor result(formula::derivative_shape(variable.shape, value.shape));
  const int count = static_cast<int>(variable.entries.size());
  for (int k = 0; k < count; ++k) {
    std::optional<std::vector<Ref>> column = chain_rule(tape_, value, variable.entries[k], first_edge);
    if (!column) {
      const Tensor limit = limit_of_quotient(body, name, variable, k, value);
      column.emplace(limit.entries.begin(), limit.entries.end());
    }
    for (std::size_t i = 0; i < column->size(); ++i) {
      // What has no value has no derivative, whatever the chain rule makes of it.
      const Ref entry = value.entries[i];
      const bool has_none = tape_.is_constant(entry) && tape_.value(entry).is_undefined();
      result.entries[i * count + k] = has_none ? entry : (*column)[i];
    }
  }
  return result;
}

Tensor Lowering::derivative(const Expr& e) {
  if (e[0].op() != Op::power) return gradient(e[1], name_of(e[0]));
  const Name name = name_of(e[0][0]);
  const Tensor rate = gradient(e[0], name);
  if (!rate.shape.is_scalar()) throw Refusal(Fault::unsupported, "cannot differentiate by a power of a matrix");
  return entrywise(tape_, Code::divide, gradient(e[1], name), rate);
}

}  // namespace hence::evaluate
