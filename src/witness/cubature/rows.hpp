#pragma once

#include <cstddef>
#include <memory>
#include <new>

#include "witness/arrays.hpp"

namespace hence::witness {

/// Scratch space for a batch: rows of doubles, aligned and padded for vector loops. It starts unset.
class Rows {
 public:
  /// The most points in a batch.
  static constexpr std::size_t capacity = 384;

  explicit Rows(std::size_t count) : data_(new (alignment) double[count * stride]) {}

  double* operator[](std::size_t row) const { return data_.get() + row * stride; }

 private:
  static constexpr std::size_t stride = capacity + slack;
  static constexpr std::align_val_t alignment{64};

  struct Free {
    void operator()(double* data) const { operator delete[](data, alignment); }
  };

  std::unique_ptr<double, Free> data_;
};

}  // namespace hence::witness
