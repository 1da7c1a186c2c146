#include "structure/graph/matching.h"

#include <utility>

namespace orrery::structure {
namespace {

std::vector<int> positionsOf(const std::vector<bool>& marks) {
  std::vector<int> positions;
  for (int k = 0; k < std::ssize(marks); ++k) {
    if (marks[k]) positions.push_back(k);
  }
  return positions;
}

/// Everything on alternating paths from the unmatched rows of `incidence`.
template <class IsFree, class RowOf>
Part reachFromFreeRows(const Incidence& incidence, IsFree isFree, RowOf rowOf) {
  std::vector<int> rows;
  for (int row = 0; row < incidence.rowCount(); ++row) {
    if (isFree(row)) rows.push_back(row);
  }
  std::vector<bool> seen(incidence.columnCount());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (const int column : incidence[rows[i]]) {
      if (seen[column] || rowOf(column) == kNone) continue;
      seen[column] = true;
      rows.push_back(rowOf(column));
    }
  }
  std::vector<bool> reached(incidence.rowCount());
  for (const int row : rows) reached[row] = true;
  return {positionsOf(reached), positionsOf(seen)};
}

}  // namespace

void Matching::grow() {
  columnOf_.resize(incidence_->rowCount(), kNone);
  rowOf_.resize(incidence_->columnCount(), kNone);
  hidden_.resize(incidence_->columnCount());
  visits_.resize(incidence_->columnCount());
}

void Matching::pair(int row, int column) {
  columnOf_[row] = column;
  rowOf_[column] = row;
}

void Matching::hide(int column) {
  hidden_[column] = true;
  if (rowOf_[column] == kNone) return;
  columnOf_[rowOf_[column]] = kNone;
  rowOf_[column] = kNone;
}

int Matching::freeColumn(int row) const {
  for (const int column : (*incidence_)[row]) {
    if (rowOf_[column] == kNone && !hidden_[column]) return column;
  }
  return kNone;
}

bool Matching::augment(int row) {
  ++visit_;
  return search(row);
}

bool Matching::search(int row) {
  reachedRows_.assign(1, row);
  path_.assign(1, {row, 0});
  int free = freeColumn(row);
  while (free == kNone && !path_.empty()) {
    Frame& frame = path_.back();
    const std::span<const int> columns = (*incidence_)[frame.row];
    if (frame.next == static_cast<int>(columns.size())) {
      path_.pop_back();
      continue;
    }
    const int column = columns[frame.next++];
    if (hidden_[column] || visits_[column] == visit_) continue;
    visits_[column] = visit_;
    const int owner = rowOf_[column];
    reachedRows_.push_back(owner);
    path_.push_back({owner, 0});
    free = freeColumn(owner);
  }
  if (free == kNone) return false;
  for (; !path_.empty(); path_.pop_back()) {
    const int released = columnOf_[path_.back().row];
    pair(path_.back().row, free);
    free = released;
  }
  return true;
}

std::vector<int> Matching::matchRows(int first, int last) {
  std::vector<int> waiting;
  for (int row = first; row < last; ++row) {
    if (columnOf_[row] != kNone) continue;
    const int column = freeColumn(row);
    if (column == kNone) {
      waiting.push_back(row);
    } else {
      pair(row, column);
    }
  }
  // The searches of one phase share their marks, so a phase is linear in the pattern (Pothen and Fan).
  for (bool progress = true; progress && !waiting.empty();) {
    ++visit_;
    progress = std::erase_if(waiting, [&](int row) { return search(row); }) > 0;
  }
  return waiting;
}

std::vector<int> Matching::matchInOrder(int first, int last) {
  std::vector<int> left;
  ++visit_;
  for (int row = first; row < last; ++row) {
    // What a failed search has reached leads nowhere, so its marks can stay.
    if (search(row)) {
      ++visit_;
    } else {
      left.push_back(row);
    }
  }
  return left;
}

Part overdetermined(const Incidence& incidence, const Matching& matching) {
  return reachFromFreeRows(
      incidence, [&](int row) { return matching.columnOf(row) == kNone; },
      [&](int column) { return matching.rowOf(column); });
}

Part underdetermined(const Incidence& incidence, const Matching& matching) {
  Part part = reachFromFreeRows(
      incidence.transposed(), [&](int column) { return matching.rowOf(column) == kNone; },
      [&](int row) { return matching.columnOf(row); });
  std::swap(part.rows, part.columns);
  return part;
}

}  // namespace orrery::structure
