#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "runtime/algebra/dense.h"
#include "runtime/algebra/sparse.h"

namespace orrery::runtime {

/// The Jacobian of a system of equations, and its factors. A large one that is given by its few entries is factored
/// sparsely, unless it is singular.
class LoopMatrix {
 public:
  using Pattern = std::span<const std::pair<int, int>>;  ///< Rows and columns.

  /// The pattern, if there is one, must outlive the matrix.
  explicit LoopMatrix(int size, Pattern pattern = {});

  /// Sets the matrix to these values of the pattern's entries.
  void setEntries(const double* values);
  /// The caller sets all of the matrix, by columns.
  double* overwrite();
  /// Calls `visit(row, column, value)` for every entry that may differ from zero.
  template <class Visit>
  void forEach(const Visit& visit) const {
    if (isSparse_) {
      for (std::size_t k = 0; k < pattern_.size(); ++k) visit(pattern_[k].first, pattern_[k].second, entries_[k]);
      return;
    }
    for (int column = 0; column < size_; ++column) {
      for (int row = 0; row < size_; ++row) visit(row, column, columns_[column * size_ + row]);
    }
  }

  /// These are those of `LinearSolver`.
  void factor();
  bool singular() const { return !isSparse_ && dense_ && dense_->singular(); }
  int orientation() const;
  bool solve(const double* b, double* x) {
    if (!isSparse_) return dense_->solve(b, x);
    sparse_->solve(b, x);
    return true;
  }

 private:
  void spread(const double* values);

  int size_;
  Pattern pattern_;
  bool isSparse_ = false;  ///< The matrix is in `entries_`, and not in `columns_`.
  std::vector<double> entries_;
  std::vector<double> columns_;
  std::optional<SparseSolver> sparse_;
  std::optional<LinearSolver> dense_;
};

}  // namespace orrery::runtime
