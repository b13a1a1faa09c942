#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <vector>

namespace hence {

/// These convert to and from Eigen::VectorXd and Eigen::MatrixXd. Those choose their allocator by the compiler's flags,
/// so a program built with -march=native or a sanitizer would crash on freeing one that the library had made.
using Vector = Eigen::Matrix<double, Eigen::Dynamic, 1, Eigen::DontAlign>;
using Matrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::DontAlign>;
using VectorView = Eigen::Ref<const Vector>;
using MatrixView = Eigen::Ref<const Matrix>;

/// A batch has one point in each row. Eigen stores by columns, so each coordinate is contiguous,
/// and the library works on several points at once. Blocks and maps with any outer stride fit.
using Rows = Eigen::Ref<const Matrix>;
using MutableRows = Eigen::Ref<Matrix>;

/// How often each category occurred.
using Counts = std::vector<std::int64_t>;
/// A batch of counts, one set in each row.
using CountMatrix = Eigen::Matrix<std::int64_t, Eigen::Dynamic, Eigen::Dynamic, Eigen::DontAlign>;

}  // namespace hence
