#pragma once

#include "witness/cubature/field.hpp"

namespace hence::witness {

/// Moves the field's frame to the mass, and shapes it so that the field is close to a product of
/// light-tailed factors of unit width. A poor frame costs time, and is found out by the rules.
void fit_frame(Field& field);

}  // namespace hence::witness
