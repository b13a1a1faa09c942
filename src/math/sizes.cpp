#include "math/sizes.hpp"

#include <stdexcept>
#include <string>

namespace hence::math {

void throw_output_size(std::size_t points, std::size_t outputs) {
  throw std::invalid_argument("the output's size is " + std::to_string(outputs) +
                              ", but must equal the number of points, " + std::to_string(points));
}

}  // namespace hence::math
