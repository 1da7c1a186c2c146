#include "vm/state_choice.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace orrery::vm {
namespace {

/// The present choice stays until its determinant is this many times smaller than the best one's.
constexpr double kHysteresis = 2;

/// Gaussian elimination with complete pivoting among some columns at a time.
class Pivoting {
 public:
  Pivoting(const ConstraintPattern& set, std::span<const double> values)
      : width_(set.dependentCount + set.candidateCount), rows_(width_ - set.stateCount) {
    for (std::vector<double>& row : rows_) row.resize(width_);
    for (std::size_t k = 0; k < values.size(); ++k) rows_[set.entries[k].first][set.entries[k].second] = values[k];
  }

  /// Takes the largest entry in any of `columns` as the pivot. Returns its column and its size.
  std::pair<int, double> step(std::span<const int> columns) {
    std::size_t bestRow = 0;
    int bestColumn = columns.front();
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      for (const int column : columns) {
        if (std::abs(rows_[row][column]) <= std::abs(rows_[bestRow][bestColumn])) continue;
        bestRow = row;
        bestColumn = column;
      }
    }
    std::swap(rows_[bestRow], rows_.back());
    const std::vector<double> pivot = std::move(rows_.back());
    rows_.pop_back();
    for (std::vector<double>& row : rows_) {
      if (row[bestColumn] == 0) continue;
      const double factor = row[bestColumn] / pivot[bestColumn];
      for (std::size_t column = 0; column < width_; ++column) row[column] -= factor * pivot[column];
    }
    return {bestColumn, std::abs(pivot[bestColumn])};
  }

  /// Spends the remaining rows on `columns`, and takes the pivots out of that list. Returns log |determinant|.
  double finish(std::vector<int>& columns) {
    double logarithm = 0;
    while (!rows_.empty()) {
      const auto [column, size] = step(columns);
      std::erase(columns, column);
      logarithm += std::log(size);
    }
    return logarithm;
  }

 private:
  std::size_t width_;
  std::vector<std::vector<double>> rows_;
};

}  // namespace

bool chooseStates(const ConstraintPattern& set, std::span<const double> values, std::vector<int>& choice) {
  Pivoting reduced(set, values);
  for (int column = 0; column < set.dependentCount; ++column) reduced.step({&column, 1});
  std::vector<int> best;
  std::vector<int> dummies;
  for (int position = 0; position < set.candidateCount; ++position) {
    best.push_back(set.dependentCount + position);
    if (std::ranges::count(choice, position) == 0) dummies.push_back(best.back());
  }
  const double bestSize = Pivoting(reduced).finish(best);
  const bool clearlyBetter = choice.empty() || bestSize > reduced.finish(dummies) + std::log(kHysteresis);
  if (!clearlyBetter) return false;
  for (int& column : best) column -= set.dependentCount;
  return std::exchange(choice, best) != best;
}

}  // namespace orrery::vm
