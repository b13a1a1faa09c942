#pragma once

#include "hence/witness/quadrature.hpp"

// Each throws std::invalid_argument with the argument's name, its value and the rule.

namespace hence::witness {

void require_positive(const char* name, double value);
void require_finite(const char* name, double value);
void require_probability(const char* name, double value);
void require_between(const char* name, int value, int least, int most);
void require_no_nan(Interval interval);
void require_in_order(Interval interval);

}  // namespace hence::witness
