#include "runtime/algebra/dense.h"

#include <Eigen/LU>
#include <algorithm>
#include <cmath>
#include <vector>

#include "runtime/pair.h"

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
      : n(size),
        height(n + n % 2),
        given(n * n + 1),
        lu(height * n),
        multipliers(height),
        rowScales(height),
        columnScales(n),
        pivotRows(n),
        inversePivots(n) {}

  /// Where `n` is odd, the last pair of a column reaches into the next. That half gets a scale of zero.
  void scale() {
    const double* const from = given.data();
    double* const to = lu.data();
    double* const scales = rowScales.data();
    for (std::size_t i = 0; i < n; i += 2) {
      Pair largest = {};
      for (std::size_t j = 0; j < n; ++j) largest = larger(largest, magnitude(loadPair(from + j * n + i)));
      storePair(scales + i, Pair{reciprocalOrOne(largest[0]), i + 1 < n ? reciprocalOrOne(largest[1]) : 0});
    }
    for (std::size_t j = 0; j < n; ++j) {
      for (std::size_t i = 0; i < n; i += 2)
        storePair(to + j * height + i, loadPair(from + j * n + i) * loadPair(scales + i));
    }
  }

  /// What would bring a column to 1 after its rows have been scaled. It is never less than 1.
  double columnScale(std::size_t j) const {
    double largest = 0;
    for (std::size_t i = 0; i < n; ++i) largest = std::max(largest, std::abs(given[j * n + i] * rowScales[i]));
    return reciprocalOrOne(largest);
  }

  /// Exchanges the rows of step `k` in the columns after it, and clears them below the pivot.
  void eliminate(std::size_t k) {
    const std::size_t pivotRow = pivotRows[k];
    const double inversePivot = inversePivots[k];
    // From the first pair that has a multiplier other than zero to the last.
    const double* const pivotColumn = lu.data() + k * height;
    std::size_t begin = k + 1;
    std::size_t end = n;
    while (begin < end && pivotColumn[end - 1] == 0) --end;
    while (begin < end && pivotColumn[begin] == 0) ++begin;
    double* const below = multipliers.data();
    begin -= begin % 2;
    for (std::size_t i = begin; i < end; i += 2) storePair(below + i, loadPair(pivotColumn + i));
    below[k] = 0;
    const std::size_t stride = height;
    const double* const last = lu.data() + (n - 1) * stride;
    double* const first = lu.data() + (k + 1) * stride;
    // Apart from the rest, since a processor is slow to read a pair of which it has just written one half.
    for (double* column = first; column <= last && pivotRow != k; column += stride)
      std::swap(column[k], column[pivotRow]);
    for (double* column = first; column <= last; column += stride) {
      if (column[k] == 0) continue;
      const double factor = column[k] * inversePivot;
      for (std::size_t i = begin; i < end; i += 2)
        storePair(column + i, loadPair(column + i) - factor * loadPair(below + i));
    }
  }

  bool factorRegular() {
    for (std::size_t k = 0; k < n; ++k) {
      double* column = &lu[k * height];
      std::size_t best = k;
      double largest = std::abs(column[k]);
      for (std::size_t i = k + 1; i < n; ++i) {
        if (!(std::abs(column[i]) > largest)) continue;
        largest = std::abs(column[i]);
        best = i;
      }
      const double noise = kNoisePivot * static_cast<double>(n);
      if (!(largest > noise || largest * columnScale(k) > noise)) return false;
      std::swap(column[k], column[best]);
      pivotRows[k] = best;
      inversePivots[k] = 1 / column[k];
      eliminate(k);
    }
    return true;
  }

  void solveRegular(double* x) const {
    for (std::size_t k = 0; k < n; ++k) {
      std::swap(x[k], x[pivotRows[k]]);
      const double factor = x[k] * inversePivots[k];
      if (factor == 0) continue;
      const double* below = &lu[k * height];
      for (std::size_t i = k + 1; i < n; ++i) x[i] -= factor * below[i];
    }
    for (std::size_t j = n; j-- > 0;) {
      const double value = x[j] *= inversePivots[j];
      const double* above = &lu[j * height];
      for (std::size_t i = 0; i < j; ++i) x[i] -= value * above[i];
    }
  }

  void factorSingular() {
    const auto size = static_cast<Eigen::Index>(n);
    scaled.resize(size, size);
    for (std::size_t j = 0; j < n; ++j) columnScales[j] = columnScale(j);
    for (std::size_t k = 0; k < n * n; ++k) scaled.data()[k] = given[k] * rowScales[k % n] * columnScales[k / n];
    full.setThreshold(kNoisePivot * static_cast<double>(n)).compute(scaled);
  }

  bool solveSingular(double* x) {
    right = Eigen::Map<const Eigen::VectorXd>(x, scaled.rows());
    solution = full.solve(right);
    for (std::size_t i = 0; i < n; ++i) x[i] = solution.data()[i] * columnScales[i];
    const double size = std::max({right.cwiseAbs().maxCoeff(), solution.cwiseAbs().maxCoeff(), 1e-4});
    return (scaled.lazyProduct(solution) - right).cwiseAbs().maxCoeff() <= kContradiction * size;
  }

  std::size_t n;
  std::size_t height;  ///< Of the columns of `lu`, which hold whole pairs.
  std::vector<double> given;
  std::vector<double> lu;
  std::vector<double> multipliers;
  std::vector<double> rowScales;
  std::vector<double> columnScales;  ///< Of a singular matrix.
  std::vector<std::size_t> pivotRows;
  std::vector<double> inversePivots;
  Eigen::MatrixXd scaled;
  Eigen::VectorXd right;
  Eigen::VectorXd solution;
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
  if (f.factored && std::equal(matrix, matrix + f.n * f.n, f.given.begin())) return;
  std::copy_n(matrix, f.n * f.n, f.given.begin());
  f.scale();
  f.singular = !f.factorRegular();
  if (f.singular) f.factorSingular();
  f.factored = true;
}

bool LinearSolver::solve(const double* b, double* x) {
  Factors& f = *factors_;
  // Most nonlinear loops are torn down to one unknown.
  if (f.n == 1 && !f.singular) {
    *x = *b * f.rowScales[0] * f.inversePivots[0];
    return true;
  }
  for (std::size_t i = 0; i < f.n; ++i) x[i] = b[i] * f.rowScales[i];
  if (f.singular) return f.solveSingular(x);
  f.solveRegular(x);
  return true;
}

}  // namespace orrery::runtime
