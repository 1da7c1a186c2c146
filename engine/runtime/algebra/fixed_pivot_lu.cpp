#include "runtime/algebra/fixed_pivot_lu.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <queue>

namespace orrery::runtime {

/// Eliminates once, and notes each operation.
class FixedPivotLu::Planner {
 public:
  Planner(int size, std::span<const std::pair<int, int>> entries, const double* values, FixedPivotLu& lu)
      : lu_(lu), rows_(size), columns_(size), above_(size), lastOffers_(size), marks_(size) {
    lu.entries_ = entries;
    lu.rowScales_.resize(size);
    lu.scaleRows(values);
    for (int k = 0; const auto& [row, column] : entries) add(row, column, values[k++] * lu.rowScales_[row]);
  }

  bool run(std::size_t mostOperations) {
    // A long row makes the search slow, however few operations it leads to.
    constexpr std::uint64_t kSearchedPerEntry = 5000;
    const auto isCostly = [&] {
      return lu_.updates_.size() > mostOperations || searched_ > kSearchedPerEntry * lu_.entries_.size();
    };
    for (int column = 0; column < std::ssize(columns_) && !isCostly(); ++column) offer(column);
    while (!queue_.empty()) {
      const auto [fill, offer, column] = queue_.top();
      queue_.pop();
      if (offer != lastOffers_[column]) continue;
      const Entry pivot = bestIn(column);
      if (pivot.line < 0 || isCostly()) return false;
      eliminate(pivot, column);
    }
    if (lu_.rows_.size() < rows_.size()) return false;
    finishSubstitutions();
    return true;
  }

 private:
  struct Entry {
    int line = -1;  ///< In a row its column, and in a column its row.
    int place = 0;
  };
  using Line = std::vector<Entry>;

  int add(int row, int column, double value) {
    const auto place = static_cast<int>(lu_.values_.size());
    lu_.values_.push_back(value);
    rows_[row].push_back({column, place});
    columns_[column].push_back({row, place});
    return place;
  }

  /// In the shortest row, of the entries that are not small within their column.
  Entry bestIn(int column) const {
    constexpr double kLeastShare = 0.01;
    const auto magnitude = [&](Entry entry) { return std::abs(lu_.values_[entry.place]); };
    const auto rank = [&](Entry entry) { return std::pair(rows_[entry.line].size(), -magnitude(entry)); };
    double largest = 0;
    for (const Entry entry : columns_[column]) largest = std::max(largest, magnitude(entry));
    Entry best;
    for (const Entry entry : columns_[column]) {
      if (magnitude(entry) > kLeastShare * largest && (best.line < 0 || rank(entry) < rank(best))) best = entry;
    }
    return best;
  }

  /// Queues a column by the number of entries that its best pivot would add.
  void offer(int column) {
    const int offer = lastOffers_[column] = ++offers_;
    int fill = 0;
    if (const Entry pivot = bestIn(column); pivot.line >= 0) {
      for (const Entry entry : rows_[pivot.line]) marks_[entry.line] = offer;
      for (const Entry below : columns_[column]) {
        const Line& row = rows_[below.line];
        fill += static_cast<int>(std::ssize(rows_[pivot.line]) -
                                 std::ranges::count_if(row, [&](Entry entry) { return marks_[entry.line] == offer; }));
        searched_ += row.size();
      }
    }
    queue_.push({-fill, offer, column});
  }

  void eliminate(Entry pivot, int column) {
    const auto leave = [](Line& line, int crossing) {
      std::erase_if(line, [&](Entry entry) { return entry.line == crossing; });
    };
    leave(rows_[pivot.line], column);
    leave(columns_[column], pivot.line);
    const Line right = std::exchange(rows_[pivot.line], {});
    const Line below = std::exchange(columns_[column], {});
    const auto stage = static_cast<int>(lu_.stages_.size());
    for (const Entry source : right) {
      leave(columns_[source.line], pivot.line);
      above_[source.line].push_back({stage, source.place});
    }
    std::vector<int> changed;
    for (const auto [row, factor] : below) {
      leave(rows_[row], column);
      lu_.lower_.push_back({row, factor, stage});
      const double multiplier = lu_.values_[factor] / lu_.values_[pivot.place];
      for (const Entry source : right) {
        const auto known = std::ranges::find(rows_[row], source.line, &Entry::line);
        const int target = known != rows_[row].end() ? known->place : add(row, source.line, 0);
        lu_.values_[target] -= multiplier * lu_.values_[source.place];
        lu_.updates_.push_back({target, factor, source.place});
      }
      for (const Entry entry : rows_[row]) changed.push_back(entry.line);
    }
    for (const Entry source : right) changed.push_back(source.line);
    std::ranges::sort(changed);
    changed.erase(std::unique(changed.begin(), changed.end()), changed.end());
    for (const int other : changed) offer(other);
    lu_.rows_.push_back(pivot.line);
    lu_.columns_.push_back(column);
    lu_.stages_.push_back({pivot.place, static_cast<int>(lu_.lower_.size()), static_cast<int>(lu_.updates_.size())});
  }

  /// They work on a vector in the order of the pivots.
  void finishSubstitutions() {
    std::vector<int> stages(rows_.size());
    for (int k = 0; k < std::ssize(stages); ++k) stages[lu_.rows_[k]] = k;
    for (Update& update : lu_.lower_) update.target = stages[update.target];
    for (auto k = static_cast<int>(stages.size()); k-- > 0;) {
      for (const Entry entry : above_[lu_.columns_[k]]) lu_.upper_.push_back({entry.line, entry.place, k});
    }
  }

  FixedPivotLu& lu_;
  std::vector<Line> rows_;  ///< What is left of each.
  std::vector<Line> columns_;
  std::vector<Line> above_;  ///< By column, its entries in the rows of earlier pivots, which go by their numbers.
  /// The least fill goes first, and then the latest offer, so that the elimination goes on where it is.
  std::priority_queue<std::array<int, 3>> queue_;
  std::vector<int> lastOffers_;  ///< By column. Earlier ones are out of date.
  std::vector<int> marks_;       ///< By column, the last offer whose row had it.
  int offers_ = 0;
  std::uint64_t searched_ = 0;
};

std::optional<FixedPivotLu> FixedPivotLu::plan(int size, std::span<const std::pair<int, int>> entries,
                                               const double* values, std::size_t mostOperations) {
  FixedPivotLu lu;
  if (!Planner(size, entries, values, lu).run(mostOperations)) return std::nullopt;
  lu.inversePivots_.resize(size);
  lu.work_.resize(size);
  return lu;
}

void FixedPivotLu::scaleRows(const double* values) {
  largest_.assign(rowScales_.size(), -1);
  for (int k = 0; k < std::ssize(entries_); ++k) {
    int& largest = largest_[entries_[k].first];
    if (largest < 0 || std::abs(values[k]) > std::abs(values[largest])) largest = k;
  }
  std::erase(largest_, -1);
  for (const int k : largest_) rowScales_[entries_[k].first] = values[k] != 0 ? 1 / std::abs(values[k]) : 1;
}

bool FixedPivotLu::factor(const double* values) {
  // The rounding error is in proportion to the largest entry that comes up (Wilkinson). This leaves nine digits.
  constexpr double kMostGrowth = 1e7;
  double* const a = values_.data();
  const auto scaled = [&](std::size_t k) { return values[k] * rowScales_[entries_[k].first]; };
  // A row that has shrunk would drown in the rounding of the others.
  constexpr double kLeastRow = 1e-2;
  if (std::ranges::any_of(largest_, [&](int k) { return std::abs(scaled(k)) < kLeastRow; })) scaleRows(values);
  const std::size_t given = entries_.size();
#pragma GCC unroll 4
  for (std::size_t k = 0; k < given; ++k) a[k] = scaled(k);
  std::fill(a + given, a + values_.size(), 0);
  const Update* lower = lower_.data();
  const Update* update = updates_.data();
  for (double* inversePivot = inversePivots_.data(); const Stage stage : stages_) {
    const double pivot = a[stage.pivot];
    if (pivot == 0 || !(std::abs(pivot) <= kMostGrowth)) return false;
    const double inverse = *inversePivot++ = 1 / pivot;
    for (const Update* end = lower_.data() + stage.lower; lower != end; ++lower) {
      if (std::abs(a[lower->factor]) > kMostGrowth) return false;
      a[lower->factor] *= inverse;
    }
#pragma GCC unroll 4
    for (const Update* end = updates_.data() + stage.updates; update != end; ++update)
      a[update->target] -= a[update->factor] * a[update->source];
  }
  const double* const inverses = inversePivots_.data();
#pragma GCC unroll 4
  for (const Update& upper : upper_) {
    if (std::abs(a[upper.factor]) > kMostGrowth) return false;
    a[upper.factor] *= inverses[upper.target];
  }
  return true;
}

void FixedPivotLu::solve(const double* b, double* x) {
  const double* const a = values_.data();
  double* const y = work_.data();
  const std::size_t size = work_.size();
  for (std::size_t k = 0; k < size; ++k) y[k] = b[rows_[k]] * rowScales_[rows_[k]];
#pragma GCC unroll 4
  for (const Update& update : lower_) y[update.target] -= a[update.factor] * y[update.source];
  for (std::size_t k = 0; k < size; ++k) y[k] *= inversePivots_[k];
#pragma GCC unroll 4
  for (const Update& update : upper_) y[update.target] -= a[update.factor] * y[update.source];
  for (std::size_t k = 0; k < size; ++k) x[columns_[k]] = y[k];
}

}  // namespace orrery::runtime
