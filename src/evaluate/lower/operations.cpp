#include "evaluate/lower/operations.hpp"

#include <fmt/format.h>

#include <array>

namespace hence::evaluate {
namespace {

using formula::any_square;
using formula::Op;
using Args = std::span<const Tensor>;

bool is_plain_zero(Tape& tape, const Tensor& a) {
  return a.shape.is_scalar() && tape.is_constant(a.scalar()) && tape.value(a.scalar()).is_zero();
}

Tensor sized_like(const Tensor& a, Shape shape) {
  return a.shape == any_square && shape != any_square ? diagonal_matrix(shape.rows, a.scalar()) : a;
}

Ref norm(Tape& tape, Args args) {
  const Tensor& a = args[0];
  if (args.size() == 1) return tape.push(Code::sqrt, total(tape, entrywise(tape, Code::multiply, a, a)));
  const Ref p = args[1].scalar();
  const Tensor sizes = entrywise(tape, Code::abs, a, zero);
  if (tape.value(p).is_infinite()) return scalar_function(tape, Op::max, sizes.refs());
  return tape.push(Code::power, total(tape, entrywise(tape, Code::power, sizes, p)), tape.divide(one, p));
}

template <class Entry>
Tensor generate(Shape shape, Entry entry) {
  Tensor result(shape);
  for (int i = 0; i < shape.rows; ++i) {
    for (int j = 0; j < shape.columns; ++j) result.at(i, j) = entry(i, j);
  }
  return result;
}

Tensor blocks(Op op, Args args, Shape shape) {
  Tensor result(shape);
  int top = 0;
  int left = 0;
  for (const Tensor& block : args) {
    for (int i = 0; i < block.shape.rows; ++i) {
      for (int j = 0; j < block.shape.columns; ++j) result.at(top + i, left + j) = block.at(i, j);
    }
    if (op != Op::beside) top += block.shape.rows;
    if (op != Op::above) left += block.shape.columns;
  }
  return result;
}

Tensor diagonal(const Tensor& a) {
  if (!a.shape.is_vector()) return generate({a.shape.rows, 1}, [&](int i, int) { return a.at(i, i); });
  return generate({a.shape.size(), a.shape.size()}, [&](int i, int j) { return i == j ? a.entries[i] : zero; });
}

Tensor select_entries(Tape& tape, Op op, Args args, Shape shape) {
  const Tensor& a = args[0];
  std::vector<int> indices;
  for (const Tensor& index : args.subspan(1)) indices.push_back(whole_number(tape, index, "an index"));
  if (op == Op::element) return a.entries[position(a.shape, indices)];
  return generate(shape, [&](int i, int j) {
    return a.entries[position(a.shape, op == Op::row ? std::array{indices[0], j + 1} : std::array{i + 1, indices[0]})];
  });
}

Tensor constant_matrix(Tape& tape, Op op, Args args) {
  if (args.empty()) return Tensor(any_square, one);
  const Shape shape{whole_number(tape, args.front(), "a size"), whole_number(tape, args.back(), "a size")};
  if (shape.rows < 1 || shape.columns < 1) throw Refusal(Fault::not_whole, "a size is less than 1");
  return op == Op::identity ? diagonal_matrix(shape.rows, one) : Tensor(shape, op == Op::ones ? one : zero);
}

Ref negation(Tape& tape, Ref condition) { return tape.push(Code::select, condition, zero, one); }

Ref relation(Tape& tape, Op op, const Tensor& left, const Tensor& right) {
  const Tensor a = sized_like(left, right.shape);
  const Tensor b = sized_like(right, left.shape);
  Ref holds = one;
  for (std::size_t i = 0; i < std::max(a.entries.size(), b.entries.size()); ++i) {
    const Ref x = a.entries[i % a.entries.size()];
    const Ref y = b.entries[i % b.entries.size()];
    const Ref here = op == Op::less         ? tape.less(x, y)
                     : op == Op::less_equal ? negation(tape, tape.less(y, x))
                                            : tape.equal(x, y);
    holds = tape.both(holds, here);
  }
  return op == Op::not_equal ? negation(tape, holds) : holds;
}

Ref condition(Tape& tape, Op op, Args args) {
  Ref holds = op == Op::logical_or ? zero : one;
  switch (op) {
    case Op::logical_and:
      for (const Tensor& a : args) holds = tape.both(holds, a.scalar());
      return holds;
    case Op::logical_or:
      for (const Tensor& a : args) holds = tape.push(Code::select, holds, one, a.scalar());
      return holds;
    case Op::is_integer:
      for (const Ref entry : args[0].entries) holds = tape.both(holds, tape.push(Code::is_whole, entry));
      return holds;
    case Op::logical_not: return negation(tape, args[0].scalar());
    case Op::is_positive_definite: return is_positive_definite(tape, args[0]);
    default: return relation(tape, op, args[0], args[1]);
  }
}

Tensor function(Tape& tape, Op op, Args args) {
  if (is_function_of_one_number(op)) {
    Tensor result = args[0];
    for (Ref& entry : result.entries) entry = scalar_function(tape, op, {&entry, 1});
    return result;
  }
  std::vector<Ref> entries;
  for (const Tensor& a : args) entries.insert(entries.end(), a.entries.begin(), a.entries.end());
  return scalar_function(tape, op, entries);
}

Shape checked_shape(Op op, Args args) {
  boost::container::small_vector<Shape, 4> shapes;
  for (const Tensor& a : args) shapes.push_back(a.shape);
  return formula::result_shape(op, {shapes.data(), shapes.size()});
}

}  // namespace

int whole_number(Tape& tape, const Tensor& value, std::string_view role) {
  if (!value.shape.is_scalar()) throw Refusal(Fault::shape, fmt::format("{} is {}", role, to_string(value.shape)));
  if (!tape.is_constant(value.scalar())) {
    throw Refusal(Fault::unsupported, fmt::format("{} varies in an integral, a series or a limit", role));
  }
  const Real& x = tape.value(value.scalar());
  const std::optional<double> whole = x.whole();
  if (!whole)
    throw Refusal(Fault::not_whole, fmt::format("{} is {}, not a whole number", role, to_string(x.value(), 6)));
  if (std::abs(*whole) > 1e9) throw Refusal(Fault::too_much_work, fmt::format("{} is beyond 10^9", role));
  tape.edges().push_back(value.scalar());
  return static_cast<int>(*whole);
}

int position(Shape shape, std::span<const int> indices) {
  if (indices.size() > 2 || (indices.size() == 1 && !shape.is_vector())) {
    throw Refusal(Fault::shape, fmt::format("{} cannot take {} indices", to_string(shape), indices.size()));
  }
  const int row = indices.size() == 2 ? indices[0] : 1;
  const int columns = indices.size() == 2 ? shape.columns : shape.size();
  if (row < 1 || row > shape.rows || indices.back() < 1 || indices.back() > columns) {
    throw Refusal(Fault::missing_value, fmt::format("{} has no entry {}", to_string(shape), fmt::join(indices, ", ")));
  }
  return (row - 1) * columns + indices.back() - 1;
}

Tensor operate(Tape& tape, Op op, Args args, Code times) {
  if (op == Op::identity || op == Op::ones || op == Op::zeros) return constant_matrix(tape, op, args);
  const Tensor& a = args.front();
  const Tensor& b = args.back();
  // Most of any formula is plain arithmetic.
  if (a.shape.is_scalar() && b.shape.is_scalar()) {
    if (op == Op::add) return tape.add(a.scalar(), b.scalar());
    if (op == Op::subtract)
      return a.scalar() == one ? complement(tape, b.scalar()) : tape.subtract(a.scalar(), b.scalar());
    if (op == Op::multiply) return tape.push(times, a.scalar(), b.scalar());
    if (op == Op::divide) return tape.divide(a.scalar(), b.scalar());
  }
  if ((op == Op::add || op == Op::subtract) && a.shape != b.shape &&
      (is_plain_zero(tape, a) || is_plain_zero(tape, b))) {
    return entrywise(tape, op == Op::add ? Code::add : Code::subtract, a, b);
  }
  const Shape shape = checked_shape(op, args);
  if (is_condition(op)) return condition(tape, op, args);
  switch (op) {
    case Op::negate: return entrywise(tape, Code::negate, a, zero);
    case Op::add: return entrywise(tape, Code::add, sized_like(a, shape), sized_like(b, shape));
    case Op::subtract: return entrywise(tape, Code::subtract, sized_like(a, shape), sized_like(b, shape));
    case Op::multiply: return product(tape, a, b, times);
    case Op::divide: return entrywise(tape, Code::divide, a, b);
    case Op::power: return matrix_power(tape, a, b.scalar());
    case Op::sqrt: return a.entries.size() == 1 ? cholesky(tape, a) : matrix_power(tape, a, tape.exact(0.5));
    case Op::abs:
      if (a.shape.is_scalar()) return tape.push(Code::abs, a.scalar());
      return a.shape.is_vector() ? norm(tape, args) : determinant(tape, a);
    case Op::transpose: return transposed(a);
    case Op::determinant: return determinant(tape, a);
    case Op::trace: return total(tape, diagonal(a));
    case Op::rank: return tape.exact(rank(tape, a));
    case Op::cholesky: return cholesky(tape, a);
    case Op::norm: return norm(tape, args);
    case Op::kronecker:
      return generate(shape, [&](int i, int j) {
        return tape.multiply(a.at(i / b.shape.rows, j / b.shape.columns), b.at(i % b.shape.rows, j % b.shape.columns));
      });
    case Op::hadamard: return entrywise(tape, times, a, b);
    case Op::diag: return args.size() == 1 ? diagonal(a) : blocks(op, args, shape);
    case Op::vec: return generate(shape, [&](int i, int) { return a.at(i % a.shape.rows, i / a.shape.rows); });
    case Op::total: return total(tape, a);
    case Op::beside:
    case Op::above: return blocks(op, args, shape);
    case Op::element:
    case Op::row:
    case Op::column: return select_entries(tape, op, args, shape);
    case Op::row_count: return tape.exact(a.shape.rows);
    default: return function(tape, op, args);
  }
}

}  // namespace hence::evaluate
