#pragma once

#include <span>
#include <vector>

#include "structure/graph/incidence.h"

namespace orrery::structure {

/// Pairs of a row and a column, grown by augmenting paths (Duff's depth-first search with look-ahead). What is matched
/// stays matched, so rows that are offered first take precedence. The pattern may grow between calls.
class Matching {
 public:
  explicit Matching(const Incidence& incidence) : incidence_(&incidence) { grow(); }

  int columnOf(int row) const { return columnOf_[row]; }
  int rowOf(int column) const { return rowOf_[column]; }
  const std::vector<int>& rowsByColumn() const { return rowOf_; }

  /// Takes in the rows and columns that the pattern has gained.
  void grow();
  void pair(int row, int column);
  /// Unmatches the column and hides it from searches.
  void hide(int column);

  /// Matches `row` if a path leads to a free column.
  bool augment(int row);
  /// The rows that the last call of `augment` reached, if it failed: they compete for one column too few.
  std::span<const int> reachedRows() const { return reachedRows_; }

  /// Matches as many as it can of the rows from `first` up to `last`, and returns the others.
  std::vector<int> matchRows(int first, int last);
  /// The same, but slower: a row is left out only if it conflicts with rows before it.
  std::vector<int> matchInOrder(int first, int last);
  std::vector<int> matchAll() { return matchRows(0, incidence_->rowCount()); }

 private:
  struct Frame {
    int row;
    int next;
  };

  int freeColumn(int row) const;
  bool search(int row);

  const Incidence* incidence_;
  std::vector<int> columnOf_;
  std::vector<int> rowOf_;
  std::vector<bool> hidden_;
  std::vector<int> visits_;  ///< For each column, the last search that reached it.
  int visit_ = 0;
  std::vector<Frame> path_;
  std::vector<int> reachedRows_;
};

/// Rows and columns of one coarse part of the Dulmage–Mendelsohn decomposition, in rising order.
struct Part {
  std::vector<int> rows;
  std::vector<int> columns;
};

/// The rows that compete for too few columns. The matching must be maximal.
Part overdetermined(const Incidence& incidence, const Matching& matching);
/// The columns that share too few rows. The matching must be maximal.
Part underdetermined(const Incidence& incidence, const Matching& matching);

}  // namespace orrery::structure
