#include "runtime/algebra/least_squares.h"

#include <algorithm>

namespace orrery::runtime {

DampedLeastSquares::DampedLeastSquares(int size)
    : size_(size), values_(2 * size), right_(2 * size), solution_(2 * size) {
  for (int k = 0; k < 2 * size; ++k) entries_.emplace_back(k, k);
}

void DampedLeastSquares::add(int row, int column, double value) {
  if (value == 0) return;
  entries_.insert(entries_.end(), {{row, size_ + column}, {size_ + column, row}});
  values_.insert(values_.end(), 2, value);
}

void DampedLeastSquares::factor(double damping) {
  if (!solver_) solver_.emplace(2 * size_, entries_);
  std::fill_n(values_.begin(), size_, damping);
  std::fill_n(values_.begin() + size_, size_, -damping);
  solver_->factor(values_.data());
}

void DampedLeastSquares::solve(const double* b, double* x) {
  std::copy_n(b, size_, right_.begin());
  solver_->solve(right_.data(), solution_.data());
  std::copy_n(solution_.begin() + size_, size_, x);
}

}  // namespace orrery::runtime
