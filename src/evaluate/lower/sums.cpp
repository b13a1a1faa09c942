// Sums, products and tables. Short ones are written out; the others become series.
#include <array>

#include "evaluate/lower/lowering.hpp"

namespace hence::evaluate {
namespace {

// A longer sum is run as a loop, unless its terms need whole indices.
constexpr double longest_written_out = 2000;

// Steps through the vectors of whole numbers with a fixed total, from (total, 0, ...) to (..., 0, total).
bool next_counts(std::vector<int>& counts) {
  const auto first = std::find_if(counts.begin(), counts.end() - 1, [](int count) { return count > 0; });
  if (first == counts.end() - 1) return false;
  counts[0] = std::exchange(*first, 0) - 1;
  ++*(first + 1);
  return true;
}

// Through the sum of the factors' logarithms, and the count of the negative ones.
Ref long_product(Tape& tape, const Binder& k, Ref factor, Ref from, Ref to) {
  const Ref logarithm = tape.bind(Code::series, k, tape.push(Code::log, tape.push(Code::abs, factor)), from, to);
  const Estimate outcome = tape.binder(logarithm).outcome;
  if (outcome.status == Status::diverges && outcome.value < 0) return zero;
  if (outcome.status == Status::undefined)
    throw Refusal(Fault::unsupported, "a factor of a long product is zero or undefined");
  const Ref is_negative = tape.less(factor, zero);
  const Ref negatives = is_negative == zero ? zero : tape.bind(Code::series, k, is_negative, from, to);
  const Ref size = tape.push(Code::exp, logarithm);
  return tape.multiply(size, tape.push(Code::power, tape.exact(-1), negatives));
}

}  // namespace

void Lowering::accumulate(Op op, std::optional<Tensor>& so_far, const Tensor& next) {
  so_far = so_far ? operate(tape_, op, std::array{*so_far, next}) : next;
}

Tensor Lowering::sum_or_product(const Expr& e) {
  const Ref from = scalar(e[2]);
  const Ref to = scalar(e[3]);
  const double length = tape_.value(to).to_double() - tape_.value(from).to_double();
  if (e.op() != Op::tabulate) {
    if (!tape_.is_constant(from) || !tape_.is_constant(to) || std::isinf(length)) return series(e, from, to);
    if (length > longest_written_out && !contains(e[1], Op::entry) && !contains(e[1], Op::element)) {
      return series(e, from, to);
    }
  }
  const Name name = name_of(e[0]);
  const int first = whole_number(tape_, from, "the start of a sum or product");
  const int last = whole_number(tape_, to, "the end of a sum or product");
  const Op step = e.op() == Op::sum ? Op::add : e.op() == Op::product ? Op::multiply : Op::above;
  std::optional<Tensor> result;
  for (int k = first; k <= last; ++k) {
    accumulate(step, result, lower_with(e[1], name, tape_.exact(k), step == Op::add ? Zeros::always : zeros_));
  }
  if (!result && e.op() == Op::tabulate) throw Refusal(Fault::shape, "a vector has no entries");
  return result.value_or(e.op() == Op::sum ? zero : one);
}

Tensor Lowering::series(const Expr& e, Ref from, Ref to) {
  const Name name = name_of(e[0]);
  const Variables k = tape_.open(1, {tape_.range(from).low, tape_.range(to).high}, true);
  Tensor term = lower_with(e[1], name, k.first, Zeros::always);
  tape_.close();
  if (e.op() == Op::sum) return bind_each(Code::series, {k}, term, from, to);
  if (!term.shape.is_scalar()) throw Refusal(Fault::unsupported, "a long product of matrices");
  return long_product(tape_, {k}, term.scalar(), from, to);
}

Tensor Lowering::sum_over(const Expr& e) {
  const Name name = name_of(e[0]);
  const Tensor members = lower(e[2]);
  std::optional<Tensor> result;
  for (const Ref member : members.entries) accumulate(Op::add, result, lower_with(e[1], name, member, Zeros::always));
  return result.value_or(zero);
}

Tensor Lowering::sum_over_counts(const Expr& e) {
  const Name name = name_of(e[0]);
  Tensor vector(Shape{size(e[2]), 1});
  std::vector<int> counts(vector.entries.size());
  counts[0] = whole_number(tape_, lower(e[3]), "a total count");
  std::optional<Tensor> result;
  for (bool more = counts[0] >= 0; more; more = next_counts(counts)) {
    for (std::size_t i = 0; i < counts.size(); ++i) vector.entries[i] = tape_.exact(counts[i]);
    accumulate(Op::add, result, lower_with(e[1], name, vector, Zeros::always));
  }
  return result.value_or(zero);
}

}  // namespace hence::evaluate
