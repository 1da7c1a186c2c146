#include "structure/graph/incidence.h"

#include <algorithm>
#include <numeric>

namespace orrery::structure {

int Incidence::addRow(std::span<const int> columns) {
  entries_.insert(entries_.end(), columns.begin(), columns.end());
  starts_.push_back(static_cast<int>(entries_.size()));
  return rowCount() - 1;
}

Incidence Incidence::transposed() const {
  Incidence result(rowCount());
  result.starts_.assign(columnCount_ + 1, 0);
  for (const int column : entries_) ++result.starts_[column + 1];
  std::partial_sum(result.starts_.begin(), result.starts_.end(), result.starts_.begin());
  result.entries_.resize(entries_.size());
  std::vector<int> next = result.starts_;
  for (int row = 0; row < rowCount(); ++row) {
    for (const int column : (*this)[row]) result.entries_[next[column]++] = row;
  }
  return result;
}

DisjointSets::DisjointSets(int count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0); }

int DisjointSets::add() { return parents_.emplace_back(static_cast<int>(parents_.size())); }

int DisjointSets::find(int member) {
  while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
  return member;
}

void DisjointSets::join(int a, int b) {
  a = find(a);
  b = find(b);
  parents_[std::max(a, b)] = std::min(a, b);
}

}  // namespace orrery::structure
