#pragma once

#include "evaluate/lower/tensor.hpp"

// Gauss's rule is exact for a polynomial under a bell curve, so the commonest integrals of several variables need only
// a few points. Each function gives nothing unless the body's form shows that the rule is exact.

namespace hence::evaluate {

/// The mean of a polynomial in independent standard normal variables.
std::optional<Tensor> standard_normal_mean(Tape& tape, const Tensor& body, const Variables& z);

/// The integral over Rⁿ of a polynomial times the exponential of a quadratic.
std::optional<Tensor> gaussian_integral(Tape& tape, const Tensor& body, const Variables& x);

}  // namespace hence::evaluate
