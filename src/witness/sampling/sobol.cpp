#include "witness/sampling/sobol.hpp"

#include <bit>
#include <boost/random/sobol.hpp>

#include "witness/sampling/kernels.hpp"

namespace hence::witness {
namespace {

std::uint32_t reverse_bits(std::uint32_t x) {
  std::uint32_t reversed = 0;
  for (int i = 0; i < 32; ++i, x >>= 1) reversed = reversed << 1 | (x & 1);
  return reversed;
}

}  // namespace

Sobol::Sobol(int dimension) : directions_(dimension * bits), first_batch_(dimension * batch_size) {
  // In Gray-code order, point 2^(k+1) - 1 is direction number k. The engine skips point 0.
  boost::random::sobol_engine<std::uint32_t, bits> engine(dimension);
  for (int k = 0; k < bits - 1; ++k) {
    engine.seed((2U << k) - 2);
    for (int axis = 0; axis < dimension; ++axis) directions_[axis * bits + k] = reverse_bits(engine());
  }
  for (int axis = 0; axis < dimension; ++axis) {
    std::uint32_t* points = &first_batch_[axis * batch_size];
    for (std::uint32_t i = 1; i < batch_size; ++i) {
      points[i] = points[i & (i - 1)] ^ directions_[axis * bits + std::countr_zero(i)];
    }
  }
}

void Sobol::fill(std::uint32_t batch, std::span<const std::uint64_t> keys, std::span<double> out) const {
  for (std::size_t axis = 0; axis < keys.size(); ++axis) {
    std::uint32_t high = 0;
    for (std::uint32_t index = batch * batch_size; index != 0; index &= index - 1) {
      high ^= directions_[axis * bits + std::countr_zero(index)];
    }
    scramble(&first_batch_[axis * batch_size], high, keys[axis], out.subspan(axis * batch_size, batch_size));
  }
}

}  // namespace hence::witness
