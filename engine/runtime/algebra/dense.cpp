#include "runtime/algebra/dense.h"

#include <Eigen/LU>
#include <algorithm>
#include <cmath>

namespace orrery::runtime {

namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

/// In a matrix whose rows and columns have been scaled to 1, a smaller pivot is rounding noise.
constexpr double kSmallestPivot = 4e-16;
constexpr double kContradiction = 1e-8;

double reciprocalOrOne(double magnitude) { return magnitude > 0 ? 1 / magnitude : 1; }

}  // namespace

struct LinearSolver::Factors {
  MatrixXd given;
  MatrixXd scaled;
  VectorXd rowScales;
  VectorXd columnScales;
  VectorXd right;
  VectorXd solution;
  Eigen::PartialPivLU<MatrixXd> partial;
  Eigen::FullPivLU<MatrixXd> full;
  bool factored = false;
  bool singular = false;

  /// By columns and without blocking, which at the sizes of torn systems is several times faster than Eigen's solve.
  void substitute() {
    const MatrixXd& lu = partial.matrixLU();
    const Eigen::Index n = lu.rows();
    for (Eigen::Index i = 0; i < n; ++i) solution[partial.permutationP().indices()[i]] = right[i];
    for (Eigen::Index j = 0; j < n; ++j) {
      for (Eigen::Index i = j + 1; i < n; ++i) solution[i] -= lu(i, j) * solution[j];
    }
    for (Eigen::Index j = n - 1; j >= 0; --j) {
      solution[j] /= lu(j, j);
      for (Eigen::Index i = 0; i < j; ++i) solution[i] -= lu(i, j) * solution[j];
    }
  }
};

LinearSolver::LinearSolver(int size) : factors_(std::make_unique<Factors>()) {
  Factors& f = *factors_;
  f.given.resize(size, size);
  f.scaled.resize(size, size);
  for (VectorXd* vector : {&f.rowScales, &f.columnScales, &f.right, &f.solution}) vector->resize(size);
}

LinearSolver::LinearSolver(LinearSolver&&) noexcept = default;
LinearSolver::~LinearSolver() = default;

bool LinearSolver::singular() const { return factors_->singular; }

void LinearSolver::factor(const double* matrix) {
  Factors& f = *factors_;
  if (f.factored && std::equal(matrix, matrix + f.given.size(), f.given.data())) return;
  std::copy_n(matrix, f.given.size(), f.given.data());
  const Eigen::Index n = f.given.rows();
  for (Eigen::Index i = 0; i < n; ++i) f.rowScales[i] = reciprocalOrOne(f.given.row(i).cwiseAbs().maxCoeff());
  for (Eigen::Index j = 0; j < n; ++j) {
    f.scaled.col(j) = f.given.col(j).cwiseProduct(f.rowScales);
    f.columnScales[j] = reciprocalOrOne(f.scaled.col(j).cwiseAbs().maxCoeff());
    f.scaled.col(j) *= f.columnScales[j];
  }
  f.partial.compute(f.scaled);
  const double threshold = kSmallestPivot * static_cast<double>(n);
  f.singular = !(f.partial.matrixLU().diagonal().cwiseAbs().minCoeff() > threshold);
  if (f.singular) f.full.setThreshold(threshold).compute(f.scaled);
  f.factored = true;
}

bool LinearSolver::solve(const double* b, double* x) {
  Factors& f = *factors_;
  const Eigen::Index n = f.given.rows();
  for (Eigen::Index i = 0; i < n; ++i) f.right[i] = b[i] * f.rowScales[i];
  bool consistent = true;
  if (f.singular) {
    f.solution = f.full.solve(f.right);
    const double size = std::max({f.right.cwiseAbs().maxCoeff(), f.solution.cwiseAbs().maxCoeff(), 1e-4});
    consistent = (f.scaled.lazyProduct(f.solution) - f.right).cwiseAbs().maxCoeff() <= kContradiction * size;
  } else {
    f.substitute();
  }
  for (Eigen::Index i = 0; i < n; ++i) x[i] = f.solution[i] * f.columnScales[i];
  return consistent;
}

}  // namespace orrery::runtime
