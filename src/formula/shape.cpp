#include "hence/formula/shape.hpp"

#include <algorithm>

namespace hence::formula {
namespace {

void require(bool fits, Op op, std::span<const Shape> args) {
  if (fits) return;
  std::string message = "the shapes do not fit: " + std::string(info(op).name) + " of ";
  for (const Shape& shape : args) message += (&shape == args.data() ? "" : " and ") + to_string(shape);
  throw ShapeError(message);
}

Shape common_shape(Op op, std::span<const Shape> args) {
  const Shape a = args[0];
  const Shape b = args[1];
  require(a == b || (a == any_square && b.is_square()) || (b == any_square && a.is_square()), op, args);
  return a == any_square ? b : a;
}

Shape product_shape(std::span<const Shape> args) {
  const Shape a = args[0];
  const Shape b = args[1];
  if (a.is_scalar()) return b;
  if (b.is_scalar() || b == any_square) return a;
  if (a == any_square) return b;
  require(a.columns == b.rows, Op::multiply, args);
  return {a.rows, b.columns};
}

Shape block_shape(Op op, std::span<const Shape> args) {
  Shape whole = args[0];
  for (const Shape& block : args.subspan(1)) {
    if (op != Op::above) whole.columns += block.columns;
    if (op != Op::beside) whole.rows += block.rows;
    require(op == Op::diag || (op == Op::above ? block.columns == whole.columns : block.rows == whole.rows), op, args);
  }
  return whole;
}

bool all_scalar(std::span<const Shape> args) {
  return std::all_of(args.begin(), args.end(), [](Shape shape) { return shape.is_scalar(); });
}

// The operations below need every argument to have a definite size.
Shape sized_result_shape(Op op, std::span<const Shape> args) {
  const Shape a = args[0];
  require(std::find(args.begin(), args.end(), any_square) == args.end(), op, args);
  if (is_function_of_one_number(op)) {
    require(a.is_vector(), op, args);
    return a;
  }
  switch (op) {
    case Op::abs: require(a.is_vector() || a.is_square(), op, args); return {};
    case Op::determinant:
    case Op::trace:
    case Op::is_positive_definite: require(a.is_square(), op, args); return {};
    case Op::kronecker: return {a.rows * args[1].rows, a.columns * args[1].columns};
    case Op::hadamard: return common_shape(op, args);
    case Op::vec: return {a.size(), 1};
    case Op::beside:
    case Op::above: return block_shape(op, args);
    case Op::diag:
      if (args.size() > 1) return block_shape(op, args);
      require(a.is_vector() || a.is_square(), op, args);
      return a.is_vector() ? Shape{a.size(), a.size()} : Shape{a.rows, 1};
    case Op::element: require(all_scalar(args.subspan(1)) && (args.size() == 3 || a.is_vector()), op, args); return {};
    case Op::row: require(args[1].is_scalar(), op, args); return {1, a.columns};
    case Op::column: require(args[1].is_scalar(), op, args); return {a.rows, 1};
    case Op::norm: require(all_scalar(args.subspan(1)), op, args); return {};
    case Op::multinomial: require(a.is_scalar(), op, args); return {};
    case Op::beta:
    case Op::min:
    case Op::max:
    case Op::rank:
    case Op::total:
    case Op::row_count:
    case Op::is_integer: return {};
    default: require(all_scalar(args), op, args); return {};
  }
}

}  // namespace

std::string to_string(Shape shape) {
  if (shape.is_scalar()) return "a number";
  if (shape == any_square) return "an identity matrix of no stated size";
  return "a " + std::to_string(shape.rows) + " × " + std::to_string(shape.columns) + " matrix";
}

Shape result_shape(Op op, std::span<const Shape> args) {
  if (all_scalar(args) && op != Op::beside && op != Op::above && op != Op::diag) return {};
  const Shape a = args[0];
  switch (op) {
    case Op::negate: return a;
    case Op::transpose: return {a.columns, a.rows};
    case Op::add:
    case Op::subtract: return common_shape(op, args);
    case Op::multiply: return product_shape(args);
    case Op::divide: require(args[1].is_scalar(), op, args); return a;
    case Op::power:
    case Op::sqrt:
    case Op::cholesky: require(a.is_square() && all_scalar(args.subspan(1)), op, args); return a;
    case Op::equal:
    case Op::not_equal:
    case Op::less:
    case Op::less_equal:
      if (!a.is_scalar() && !args[1].is_scalar()) common_shape(op, args);
      return {};
    default: return sized_result_shape(op, args);
  }
}

Shape derivative_shape(Shape variable, Shape body) {
  if (variable.is_scalar()) return body;
  if (body.is_scalar()) return variable;
  const Shape args[] = {variable, body};
  require(variable.is_vector() && body.is_vector(), Op::derivative, args);
  return {body.size(), variable.size()};
}

}  // namespace hence::formula
