#include "runtime/algebra/loop_matrix.h"

#include <algorithm>

namespace orrery::runtime {

LoopMatrix::LoopMatrix(int size, Pattern pattern) : size_(size), pattern_(pattern) {
  constexpr int kAlwaysDense = 40;
  if (size > kAlwaysDense && !pattern.empty() && std::ssize(pattern) / size < size / 5) sparse_.emplace(size, pattern);
}

void LoopMatrix::setEntries(const double* values) {
  if (!sparse_) return spread(values);
  entries_.assign(values, values + pattern_.size());
  isSparse_ = true;
}

double* LoopMatrix::overwrite() {
  isSparse_ = false;
  columns_.resize(static_cast<std::size_t>(size_) * size_);
  return columns_.data();
}

void LoopMatrix::spread(const double* values) {
  overwrite();
  std::ranges::fill(columns_, 0);
  for (const auto& [row, column] : pattern_) columns_[column * size_ + row] = *values++;
}

void LoopMatrix::factor() {
  if (isSparse_ && sparse_->factor(entries_.data())) return;
  if (isSparse_) spread(entries_.data());
  if (!dense_) dense_.emplace(size_);
  dense_->factor(columns_.data());
}

int LoopMatrix::orientation() const {
  if (isSparse_) return sparse_->orientation();
  return dense_ ? dense_->orientation() : 0;
}

}  // namespace orrery::runtime
