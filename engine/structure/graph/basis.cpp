#include "structure/graph/basis.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <queue>
#include <tuple>
#include <utility>

#include "base/disjoint_sets.h"
#include "structure/graph/incidence.h"

namespace orrery::structure {
namespace {

/// A difference this small beside its terms is rounding error.
constexpr double kCancellation = 1e-10;

using Row = std::vector<Coefficient>;

class Elimination {
 public:
  Elimination(std::vector<Row> rows, std::span<const Reluctance> columns)
      : rows_(std::move(rows)), columns_(columns), users_(columns.size()), pivoted_(rows_.size()) {
    basis_.chosen.resize(columns.size());
    basis_.contested.resize(columns.size());
    for (int row = 0; row < static_cast<int>(rows_.size()); ++row) {
      for (const Coefficient& entry : rows_[row]) users_[entry.column].push_back(row);
    }
  }

  Basis run() {
    std::map<int, std::vector<int>> ranks;
    for (int column = 0; column < static_cast<int>(columns_.size()); ++column) {
      if (columns_[column].rank != Reluctance::kBarred) ranks[columns_[column].rank].push_back(column);
    }
    for (const auto& [rank, members] : ranks) {
      rank_ = rank;
      eliminate(members, true);
      DisjointSets groups = groupOpenColumns(members);
      std::vector<int> open = members;
      std::erase_if(open, [&](int column) { return users_[column].empty(); });
      eliminate(open, false);
      std::vector<bool> hasSpare(columns_.size());
      for (const int column : open) {
        if (!basis_.chosen[column]) hasSpare[groups.find(column)] = true;
      }
      for (const int column : open) basis_.contested[column] = hasSpare[groups.find(column)];
    }
    for (int row = 0; row < static_cast<int>(rows_.size()); ++row) {
      if (pivoted_[row]) continue;
      basis_.dependentRows.push_back(row);
      basis_.remainders.push_back(std::move(rows_[row]));
    }
    return std::move(basis_);
  }

 private:
  using Key = std::tuple<int, std::size_t, int>;

  /// Columns with the fewest entries go first, which peels a tree without any fill.
  Key key(int column) const { return {columns_[column].tie, users_[column].size(), -column}; }

  const Coefficient& at(int row, int column) const {
    return *std::ranges::lower_bound(rows_[row], column, {}, &Coefficient::column);
  }

  DisjointSets groupOpenColumns(const std::vector<int>& members) const {
    DisjointSets groups(columns_.size());
    std::vector<int> firstInRow(rows_.size(), kNone);
    for (const int column : members) {
      for (const int row : users_[column]) {
        if (firstInRow[row] == kNone) firstInRow[row] = column;
        groups.join(firstInRow[row], column);
      }
    }
    return groups;
  }

  int pivotRow(int column, bool constantOnly) const {
    int best = kNone;
    double bestScore = 0;
    for (const int row : users_[column]) {
      const Coefficient& entry = at(row, column);
      if (constantOnly && !entry.constant) continue;
      double largest = 0;
      for (const Coefficient& other : rows_[row]) largest = std::max(largest, std::abs(other.value));
      const double size = std::min(std::abs(entry.value) / largest, 0.01);
      const double score = size / static_cast<double>(rows_[row].size());
      if (best != kNone && score <= bestScore) continue;
      best = row;
      bestScore = score;
    }
    return best;
  }

  void eliminate(const std::vector<int>& members, bool constantOnly) {
    std::priority_queue<Key, std::vector<Key>, std::greater<>> queue;
    for (const int column : members) {
      if (!users_[column].empty()) queue.push(key(column));
    }
    while (!queue.empty()) {
      const Key top = queue.top();
      queue.pop();
      const int column = -std::get<2>(top);
      const int row = top == key(column) ? pivotRow(column, constantOnly) : kNone;
      if (row == kNone) continue;
      for (const Coefficient& touched : pivot(row, column)) {
        if (columns_[touched.column].rank == rank_) queue.push(key(touched.column));
      }
    }
  }

  /// Takes the row out, and returns it.
  Row pivot(int row, int column) {
    const Coefficient pivot = at(row, column);
    Row source = std::exchange(rows_[row], {});
    pivoted_[row] = true;
    basis_.chosen[column] = true;
    for (const Coefficient& entry : source) std::erase(users_[entry.column], row);
    for (const int target : std::exchange(users_[column], {})) {
      const Coefficient entry = at(target, column);
      addMultiple(target, source, {column, -entry.value / pivot.value, entry.constant && pivot.constant});
      // Where this pivot vanishes, the target has to serve in its place, and so is not sure to serve another column.
      for (Coefficient& other : rows_[target]) other.constant = other.constant && pivot.constant;
    }
    return source;
  }

  void addMultiple(int target, const Row& source, Coefficient factor) {
    const Row old = std::exchange(rows_[target], {});
    Row& sum = rows_[target];
    sum.reserve(old.size() + source.size());
    auto own = old.begin();
    for (const Coefficient& entry : source) {
      for (; own != old.end() && own->column < entry.column; ++own) sum.push_back(*own);
      Coefficient term = {entry.column, factor.value * entry.value, factor.constant && entry.constant};
      if (own == old.end() || own->column != entry.column) {
        users_[entry.column].push_back(target);
        sum.push_back(term);
        continue;
      }
      term.value += own->value;
      term.constant = term.constant && own->constant;
      if (entry.column != factor.column && std::abs(term.value) > kCancellation * std::abs(own->value)) {
        sum.push_back(term);
      } else {
        std::erase(users_[entry.column], target);
      }
      ++own;
    }
    sum.insert(sum.end(), own, old.end());
  }

  std::vector<Row> rows_;
  std::span<const Reluctance> columns_;
  std::vector<std::vector<int>> users_;  ///< For each column, the rows left that have an entry in it.
  std::vector<bool> pivoted_;
  int rank_ = 0;
  Basis basis_;
};

}  // namespace

Basis chooseBasis(std::vector<std::vector<Coefficient>> rows, std::span<const Reluctance> columns) {
  return Elimination(std::move(rows), columns).run();
}

}  // namespace orrery::structure
