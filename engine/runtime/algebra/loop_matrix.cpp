#include "runtime/algebra/loop_matrix.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "runtime/algebra/colouring.h"
#include "runtime/algebra/least_squares.h"

namespace orrery::runtime {

/// For a singular matrix that is too large for full pivoting. Its rows and then its columns are scaled to 1.
class LoopMatrix::ShortestSolution {
 public:
  explicit ShortestSolution(const LoopMatrix& matrix)
      : matrix_(matrix),
        rows_(matrix.size_),
        columns_(matrix.size_),
        rest_(matrix.size_),
        step_(matrix.size_),
        solver_(matrix.size_) {
    constexpr double kDamping = 1e-8;
    matrix.forEach([&](int i, int, double value) { rows_[i] = std::max(rows_[i], std::abs(value)); });
    std::ranges::replace(rows_, 0.0, 1.0);
    matrix.forEach(
        [&](int i, int j, double value) { columns_[j] = std::max(columns_[j], std::abs(value) / rows_[i]); });
    std::ranges::replace(columns_, 0.0, 1.0);
    matrix.forEach([&](int i, int j, double value) { solver_.add(i, j, value / rows_[i] / columns_[j]); });
    solver_.factor(kDamping);
  }

  /// False if the equations contradict each other.
  bool solve(const double* b, double* x) {
    constexpr double kContradiction = 1e-8;
    const int n = matrix_.size_;
    for (int i = 0; i < n; ++i) rest_[i] = b[i] / rows_[i];
    solver_.solve(rest_.data(), step_.data());
    const double size = std::max({largestMagnitude(rest_.data(), n), largestMagnitude(step_.data(), n), 1e-4});
    for (int j = 0; j < n; ++j) x[j] = step_[j] / columns_[j];
    matrix_.forEach([&](int i, int j, double value) { rest_[i] -= value * x[j] / rows_[i]; });
    return largestMagnitude(rest_.data(), n) <= kContradiction * size;
  }

 private:
  const LoopMatrix& matrix_;
  std::vector<double> rows_;
  std::vector<double> columns_;
  std::vector<double> rest_;
  std::vector<double> step_;
  DampedLeastSquares solver_;
};

LoopMatrix::LoopMatrix(int size, Pattern pattern) : size_(size), pattern_(pattern) {
  constexpr int kAlwaysDense = 40;
  if (size > kAlwaysDense && !pattern.empty() && std::ssize(pattern) / size < size / 5) {
    sparse_.emplace(size, pattern);
    entries_.resize(pattern.size());
  } else {
    columns_.resize(static_cast<std::size_t>(size) * size);
  }
}

LoopMatrix::~LoopMatrix() = default;

void LoopMatrix::setEntries(const double* values) {
  if (!sparse_) return spread(values);
  std::copy_n(values, entries_.size(), entries_.begin());
}

int LoopMatrix::colourCount() {
  if (!sparse_) return size_;
  if (colours_.empty()) {
    vm::Sparsity rows = {std::vector<int>(size_ + 1), {}};
    for (const auto& [row, column] : pattern_) {
      ++rows.rowStarts[row + 1];
      rows.columns.push_back(column);
    }
    std::partial_sum(rows.rowStarts.begin(), rows.rowStarts.end(), rows.rowStarts.begin());
    for (int row = 0; row < size_; ++row)
      std::sort(rows.columns.data() + rows.rowStarts[row], rows.columns.data() + rows.rowStarts[row + 1]);
    colours_ = colourColumns(rows);
  }
  return 1 + std::ranges::max(colours_);
}

void LoopMatrix::spread(const double* values) {
  columns_.assign(static_cast<std::size_t>(size_) * size_, 0);
  for (const auto& [row, column] : pattern_) columns_[column * size_ + row] = *values++;
}

void LoopMatrix::factor() {
  constexpr int kLargestFullPivoting = 500;
  if (sparse_) {
    isDense_ = false;
    shortest_.reset();
    if (sparse_->factor(entries_.data())) return;
    if (size_ > kLargestFullPivoting) {
      shortest_ = std::make_unique<ShortestSolution>(*this);
      return;
    }
    spread(entries_.data());
  }
  if (!dense_) dense_.emplace(size_);
  dense_->factor(columns_.data());
  isDense_ = true;
}

int LoopMatrix::orientation() const {
  if (isDense_) return dense_->orientation();
  return sparse_ && !shortest_ ? sparse_->orientation() : 0;
}

bool LoopMatrix::solveSparsely(const double* b, double* x) {
  if (shortest_) return shortest_->solve(b, x);
  sparse_->solve(b, x);
  return true;
}

}  // namespace orrery::runtime
