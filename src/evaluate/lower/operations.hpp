#pragma once

#include <span>

#include "evaluate/lower/tensor.hpp"
#include "hence/formula/op.hpp"

namespace hence::evaluate {

/// Writes out an operation that needs only the values of its arguments. Throws a Refusal or a ShapeError.
Tensor operate(Tape& tape, formula::Op op, std::span<const Tensor> args, Code times = Code::multiply);

/// A function of numbers alone, or of all the entries of its arguments, listed in order.
Ref scalar_function(Tape& tape, formula::Op op, std::span<const Ref> args);

/// 1 - p, without the cancellation if p is the kind of distribution function that has a form for its upper tail.
Ref complement(Tape& tape, Ref p);

/// A constant that must be a whole number. `role` names it for the Refusal: "an index".
int whole_number(Tape& tape, const Tensor& value, std::string_view role);

/// Where v_i or A_ij is among the entries. Indices count from 1.
int position(Shape shape, std::span<const int> indices);

}  // namespace hence::evaluate
