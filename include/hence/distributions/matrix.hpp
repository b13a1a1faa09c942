#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <vector>

namespace hence {

using Vector = Eigen::VectorXd;
using Matrix = Eigen::MatrixXd;
using VectorView = Eigen::Ref<const Vector>;
using MatrixView = Eigen::Ref<const Matrix>;

/// A batch has one point in each row. Eigen stores by columns, so each coordinate is contiguous,
/// and the library works on several points at once. Blocks and maps with any outer stride fit.
using Rows = Eigen::Ref<const Matrix>;
using MutableRows = Eigen::Ref<Matrix>;

/// How often each category occurred.
using Counts = std::vector<std::int64_t>;
/// A batch of counts, one set in each row.
using CountMatrix = Eigen::Matrix<std::int64_t, Eigen::Dynamic, Eigen::Dynamic>;

}  // namespace hence
