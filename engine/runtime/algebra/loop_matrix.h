#pragma once

#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "runtime/algebra/dense.h"
#include "runtime/algebra/sparse.h"

namespace orrery::runtime {

/// The Jacobian of a system of equations, and its factors. A large one with few entries is stored and factored
/// sparsely.
class LoopMatrix {
 public:
  using Pattern = std::span<const std::pair<int, int>>;  ///< Rows and columns.

  /// The pattern, if there is one, must outlive the matrix.
  explicit LoopMatrix(int size, Pattern pattern = {});
  ~LoopMatrix();

  /// Sets the matrix to these values of the pattern's entries.
  void setEntries(const double* values);

  /// Columns of one colour share no row, so one directional derivative gives them all.
  int colourCount();
  /// After `colourCount`.
  int colourOf(int column) const { return sparse_ ? colours_[column] : column; }
  /// Sets the columns whose colours go from `first` to before `end`, each entry to `value(row, column)`.
  template <class Value>
  void fill(int first, int end, const Value& value) {
    if (sparse_) {
      for (std::size_t k = 0; k < pattern_.size(); ++k) {
        const auto [row, column] = pattern_[k];
        if (colours_[column] >= first && colours_[column] < end) entries_[k] = value(row, column);
      }
      return;
    }
    for (int column = first; column < end; ++column) {
      for (int row = 0; row < size_; ++row) columns_[column * size_ + row] = value(row, column);
    }
  }

  /// Calls `visit(row, column, value)` for every entry that may differ from zero.
  template <class Visit>
  void forEach(const Visit& visit) const {
    if (sparse_) {
      for (std::size_t k = 0; k < pattern_.size(); ++k) visit(pattern_[k].first, pattern_[k].second, entries_[k]);
      return;
    }
    for (int column = 0; column < size_; ++column) {
      for (int row = 0; row < size_; ++row) visit(row, column, columns_[column * size_ + row]);
    }
  }

  /// These are those of `LinearSolver`, but that a very large singular matrix gives its shortest solution.
  void factor();
  bool singular() const { return isDense_ ? dense_->singular() : shortest_ != nullptr; }
  int orientation() const;
  bool solve(const double* b, double* x) { return isDense_ ? dense_->solve(b, x) : solveSparsely(b, x); }

 private:
  class ShortestSolution;

  void spread(const double* values);
  bool solveSparsely(const double* b, double* x);

  int size_;
  Pattern pattern_;
  std::vector<double> entries_;  ///< The matrix, if there is `sparse_`.
  std::vector<double> columns_;  ///< Otherwise.
  std::vector<int> colours_;
  bool isDense_ = false;  ///< The factors are in `dense_`.
  std::optional<SparseSolver> sparse_;
  std::optional<LinearSolver> dense_;
  std::unique_ptr<ShortestSolution> shortest_;
};

}  // namespace orrery::runtime
