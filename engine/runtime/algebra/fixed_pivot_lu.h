#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace orrery::runtime {

/// Sparse Gaussian elimination, written out as a list of operations that later values can repeat. Each pivot is the one
/// that fills in least (Tinney and Walker's third scheme), which eliminates a tree from its leaves. Such a matrix has
/// few entries in a column and no symmetry, and there KLU takes several times as long.
class FixedPivotLu {
 public:
  /// Chooses pivots for these values of the entries, which are rows and columns and must outlive it. Nothing if the
  /// matrix is singular, or if the list would be longer than `mostOperations`.
  static std::optional<FixedPivotLu> plan(int size, std::span<const std::pair<int, int>> entries, const double* values,
                                          std::size_t mostOperations);

  /// False if a pivot has become so small that the factors would lose digits. It never divides by zero.
  bool factor(const double* values);
  void solve(const double* b, double* x);

  // For each pivot.
  std::span<const int> rows() const { return rows_; }
  std::span<const int> columns() const { return columns_; }
  std::span<const double> inversePivots() const { return inversePivots_; }

 private:
  class Planner;
  /// `target` loses `factor` times `source`. The factor is among `values_`.
  struct Update {
    int target;
    int factor;
    int source;
  };
  /// A pivot's place in `values_`, and where its parts of `lower_` and `updates_` end.
  struct Stage {
    int pivot;
    int lower;
    int updates;
  };

  void scaleRows(const double* values);

  std::span<const std::pair<int, int>> entries_;
  std::vector<int> rows_;
  std::vector<int> columns_;
  std::vector<int> largest_;       ///< The largest entry of each row, when the rows were last scaled.
  std::vector<double> rowScales_;  ///< By row. They brought that entry to 1.
  std::vector<double> values_;     ///< The factors: first in the places of the entries, then what has filled in.
  std::vector<double> inversePivots_;
  std::vector<Stage> stages_;
  std::vector<Update> updates_;  ///< On `values_`.
  std::vector<Update> lower_;    ///< The forward substitution, on `work_`.
  std::vector<Update> upper_;    ///< The backward one.
  std::vector<double> work_;     ///< By pivot.
};

}  // namespace orrery::runtime
