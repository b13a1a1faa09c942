// The one operation that cannot be written out on the tape, and the one use of Eigen's decompositions.
#include <Eigen/Eigenvalues>

#include "evaluate/lower/tensor.hpp"

namespace hence::evaluate {

Tensor spectral_power(Tape& tape, const Tensor& a, Ref exponent) {
  std::vector<Ref> roots(a.entries.begin(), a.entries.end());
  roots.push_back(exponent);
  for (const Ref ref : tape.reachable(roots, [](Ref) { return true; })) {
    if (!tape.is_constant(ref) || tape[ref].code == Code::copy) {
      throw Refusal(Fault::unsupported, "a fractional power of a matrix that varies in an integral or a derivative");
    }
  }
  const int n = a.shape.rows;
  tape.spend(std::int64_t{n} * n * n);
  Eigen::MatrixXd matrix(n, n);
  double error = 0;
  for (int i = 0; i < n * n; ++i) {
    matrix(i / n, i % n) = tape.value(a.entries[i]).to_double();
    error = std::max(error, tape.value(a.entries[i]).error().to_double());
  }
  if (!matrix.allFinite()) return Tensor(a.shape, tape.input(Real::undefined()));

  // The decomposition is exact for a matrix within `error` of this one, and each eigenvalue moves by no more.
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(matrix);
  error = n * (error + 16 * unit_roundoff * solver.eigenvalues().cwiseAbs().maxCoeff());
  Eigen::VectorXd powers(n);
  double spread = 0;
  for (int i = 0; i < n; ++i) {
    const Real power = pow(normalized({solver.eigenvalues()[i], error}), tape.value(exponent));
    if (!power.is_finite()) return Tensor(a.shape, tape.input(power));
    powers[i] = power.to_double();
    spread += power.error().to_double();
  }
  matrix = solver.eigenvectors().lazyProduct(powers.asDiagonal() * solver.eigenvectors().transpose());
  spread += 16 * n * unit_roundoff * powers.maxCoeff();

  Tensor result(a.shape);
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j <= i; ++j) result.at(i, j) = result.at(j, i) = tape.input(normalized({matrix(i, j), spread}));
  }
  return result;
}

}  // namespace hence::evaluate
