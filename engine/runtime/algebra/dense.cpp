#include "runtime/algebra/dense.h"

#include <Eigen/LU>
#include <algorithm>
#include <cmath>
#include <vector>

namespace orrery::runtime {

namespace {

/// In a matrix whose rows and columns have been scaled to 1, a smaller pivot is rounding noise.
constexpr double kNoisePivot = 4e-16;
constexpr double kContradiction = 1e-8;

double reciprocalOrOne(double magnitude) { return magnitude > 0 ? 1 / magnitude : 1; }

}  // namespace

/// Torn systems are small and have many zeros, where plain elimination that skips those is several times faster than
/// Eigen's blocked one. Eigen's full pivoting takes over when the matrix is singular.
struct LinearSolver::Factors {
  explicit Factors(std::size_t size)
      : n(size), given(n * n), lu(n * n), rowScales(n), columnScales(n), pivotRows(n), inversePivots(n) {}

  void scale() {
    std::ranges::fill(rowScales, 0);
    for (std::size_t j = 0; j < n; ++j) {
      for (std::size_t i = 0; i < n; ++i) rowScales[i] = std::max(rowScales[i], std::abs(given[j * n + i]));
    }
    for (double& rowScale : rowScales) rowScale = reciprocalOrOne(rowScale);
    for (std::size_t j = 0; j < n; ++j) {
      double* column = &lu[j * n];
      double largest = 0;
      for (std::size_t i = 0; i < n; ++i) {
        column[i] = given[j * n + i] * rowScales[i];
        largest = std::max(largest, std::abs(column[i]));
      }
      columnScales[j] = reciprocalOrOne(largest);
    }
  }

  /// Applies the row exchanges and the multipliers of the first `steps` columns.
  void eliminate(double* column, std::size_t steps) const {
    for (std::size_t k = 0; k < steps; ++k) {
      std::swap(column[k], column[pivotRows[k]]);
      const double factor = column[k] * inversePivots[k];
      if (factor == 0) continue;
      const double* below = &lu[k * n];
      for (std::size_t i = k + 1; i < n; ++i) column[i] -= factor * below[i];
    }
  }

  bool factorRegular() {
    for (std::size_t j = 0; j < n; ++j) {
      double* column = &lu[j * n];
      eliminate(column, j);
      std::size_t best = j;
      for (std::size_t i = j + 1; i < n; ++i) best = std::abs(column[i]) > std::abs(column[best]) ? i : best;
      if (!(std::abs(column[best]) * columnScales[j] > kNoisePivot * static_cast<double>(n))) return false;
      std::swap(column[j], column[best]);
      pivotRows[j] = best;
      inversePivots[j] = 1 / column[j];
    }
    return true;
  }

  void solveRegular(double* x) const {
    eliminate(x, n);
    for (std::size_t j = n; j-- > 0;) {
      const double value = x[j] *= inversePivots[j];
      const double* above = &lu[j * n];
      for (std::size_t i = 0; i < j; ++i) x[i] -= value * above[i];
    }
  }

  void factorSingular() {
    const auto size = static_cast<Eigen::Index>(n);
    scaled.resize(size, size);
    for (std::size_t k = 0; k < n * n; ++k) scaled.data()[k] = given[k] * rowScales[k % n] * columnScales[k / n];
    full.setThreshold(kNoisePivot * static_cast<double>(n)).compute(scaled);
  }

  bool solveSingular(double* x) const {
    const Eigen::VectorXd right = Eigen::Map<const Eigen::VectorXd>(x, scaled.rows());
    const Eigen::VectorXd solution = full.solve(right);
    for (std::size_t i = 0; i < n; ++i) x[i] = solution.data()[i] * columnScales[i];
    const double size = std::max({right.cwiseAbs().maxCoeff(), solution.cwiseAbs().maxCoeff(), 1e-4});
    return (scaled.lazyProduct(solution) - right).cwiseAbs().maxCoeff() <= kContradiction * size;
  }

  std::size_t n;
  std::vector<double> given;
  std::vector<double> lu;
  std::vector<double> rowScales;
  std::vector<double> columnScales;
  std::vector<std::size_t> pivotRows;
  std::vector<double> inversePivots;
  Eigen::MatrixXd scaled;
  Eigen::FullPivLU<Eigen::MatrixXd> full;
  bool factored = false;
  bool singular = false;
};

LinearSolver::LinearSolver(int size) : factors_(std::make_unique<Factors>(size)) {}
LinearSolver::~LinearSolver() = default;

bool LinearSolver::singular() const { return factors_->singular; }

int LinearSolver::orientation() const {
  const Factors& f = *factors_;
  int sign = f.factored && !f.singular ? 1 : 0;
  for (std::size_t j = 0; j < f.n; ++j) sign *= (f.pivotRows[j] != j) != (f.inversePivots[j] < 0) ? -1 : 1;
  return sign;
}

void LinearSolver::factor(const double* matrix) {
  Factors& f = *factors_;
  if (f.factored && std::equal(f.given.begin(), f.given.end(), matrix)) return;
  std::copy_n(matrix, f.given.size(), f.given.begin());
  f.scale();
  f.singular = !f.factorRegular();
  if (f.singular) f.factorSingular();
  f.factored = true;
}

bool LinearSolver::solve(const double* b, double* x) {
  const Factors& f = *factors_;
  for (std::size_t i = 0; i < f.n; ++i) x[i] = b[i] * f.rowScales[i];
  if (f.singular) return f.solveSingular(x);
  f.solveRegular(x);
  return true;
}

}  // namespace orrery::runtime
