#include "structure/graph/tearing.h"

#include <algorithm>
#include <array>
#include <limits>
#include <queue>

namespace orrery::structure {
namespace {

/// Bounds on the search, which keep it near linear in large systems.
constexpr std::size_t kCandidates = 100;
constexpr std::size_t kPruningWork = 2'000'000;

/// Follows what becomes computable as columns are given, and can take that back.
class Propagation {
 public:
  Propagation(const Incidence& incidence, const Incidence& solvable)
      : incidence_(incidence), solvable_(solvable), users_(incidence.transposed()), known_(incidence.columnCount()) {
    for (int row = 0; row < incidence.rowCount(); ++row) open_.push_back(static_cast<int>(incidence[row].size()));
    for (int row = 0; row < incidence.rowCount(); ++row) {
      if (open_[row] == 1) ready_.push_back(row);
    }
    run();
  }

  /// Given columns have no row.
  const std::vector<Tearing::Step>& steps() const { return steps_; }
  bool complete() const { return static_cast<int>(steps_.size()) == incidence_.columnCount(); }
  bool known(int column) const { return known_[column]; }
  int open(int row) const { return open_[row]; }
  std::size_t degree(int column) const { return users_[column].size(); }

  void give(int column) {
    if (known_[column]) return;
    learn({kNone, column});
    run();
  }

  void rewind(std::size_t stepCount) {
    for (; steps_.size() > stepCount; steps_.pop_back()) {
      known_[steps_.back().column] = false;
      for (const int row : users_[steps_.back().column]) ++open_[row];
    }
  }

 private:
  void learn(Tearing::Step step) {
    known_[step.column] = true;
    steps_.push_back(step);
    for (const int row : users_[step.column]) {
      if (--open_[row] == 1) ready_.push_back(row);
    }
  }

  void run() {
    // Breadth first, since short chains keep rounding errors small. `learn` appends to `ready_`.
    std::size_t next = 0;
    while (next < ready_.size()) {
      const int row = ready_[next++];
      const std::span<const int> columns = solvable_[row];
      const auto column = std::ranges::find_if(columns, [&](int c) { return !known_[c]; });
      if (column != columns.end()) learn({row, *column});
    }
    ready_.clear();
  }

  const Incidence& incidence_;
  const Incidence& solvable_;
  Incidence users_;
  std::vector<bool> known_;
  std::vector<int> open_;
  std::vector<int> ready_;
  std::vector<Tearing::Step> steps_;
};

/// The open columns of the rows that are nearest to being computable.
std::vector<int> candidates(const Incidence& incidence, const Propagation& state) {
  int fewest = std::numeric_limits<int>::max();
  for (int row = 0; row < incidence.rowCount(); ++row) {
    if (state.open(row) > 0) fewest = std::min(fewest, std::max(state.open(row), 2));
  }
  std::vector<int> result;
  std::vector<bool> listed(incidence.columnCount());
  for (int row = 0; row < incidence.rowCount() && result.size() < kCandidates; ++row) {
    if (state.open(row) == 0 || state.open(row) > fewest) continue;
    for (const int column : incidence[row]) {
      if (state.known(column) || listed[column]) continue;
      listed[column] = true;
      result.push_back(column);
    }
  }
  return result;
}

int bestColumn(const Incidence& incidence, Propagation& state, std::span<const int> weights) {
  const std::size_t before = state.steps().size();
  int best = kNone;
  std::pair<std::size_t, std::size_t> bestScore;
  for (const int column : candidates(incidence, state)) {
    state.give(column);
    const std::pair score((state.steps().size() - before) * weights[column], state.degree(column));
    state.rewind(before);
    if (best != kNone && score <= bestScore) continue;
    best = column;
    bestScore = score;
  }
  return best;
}

Tearing tearingOf(const Incidence& incidence, const Propagation& state) {
  Tearing result;
  std::vector<bool> used(incidence.rowCount());
  for (const Tearing::Step& step : state.steps()) {
    if (step.row == kNone) {
      result.torn.push_back(step.column);
    } else {
      result.steps.push_back(step);
      used[step.row] = true;
    }
  }
  for (int row = 0; row < incidence.rowCount(); ++row) {
    if (!used[row]) result.residuals.push_back(row);
  }
  return result;
}

/// Gaussian elimination on the pattern alone. A pivot is a solvable entry that no earlier one has changed, so the
/// pivots can be put in an order in which each is a plain assignment.
class MarkowitzSearch {
 public:
  MarkowitzSearch(const Incidence& incidence, const Incidence& solvable, std::span<const int> weights)
      : weights_(weights), users_(incidence.columnCount()) {
    for (int row = 0; row < incidence.rowCount(); ++row) {
      columns_.emplace_back(incidence[row].begin(), incidence[row].end());
      solvable_.emplace_back(solvable[row].begin(), solvable[row].end());
      for (const int column : incidence[row]) users_[column].push_back(row);
    }
  }

  /// For each row, the column of its pivot or `kNone`.
  std::vector<int> run() {
    std::vector<int> pivots(columns_.size(), kNone);
    for (int row = 0; row < std::ssize(columns_); ++row) offer(row);
    while (!queue_.empty()) {
      const Choice choice = queue_.top();
      queue_.pop();
      const int row = choice[kRow];
      if (bestIn(row) != choice) continue;
      pivots[row] = choice[kColumn];
      eliminate(row, pivots[row]);
    }
    return pivots;
  }

 private:
  /// Weight, change in the number of entries, length of the row, row and column. The least goes first.
  using Choice = std::array<int, 5>;
  static constexpr int kRow = 3;
  static constexpr int kColumn = 4;
  /// Longer rows and columns are left alone, which keeps the work linear.
  static constexpr std::size_t kLongest = 64;

  /// Long rows overlap and so seem cheap, but their steps would shoot across a grid.
  static constexpr std::size_t kLongestStep = 5;
  /// A step may add a few entries, since it also saves a row and a column.
  static constexpr int kMostAdded = 3;

  static bool has(const std::vector<int>& list, int item) { return std::ranges::find(list, item) != list.end(); }

  std::optional<Choice> bestIn(int row) const {
    const std::vector<int>& own = columns_[row];
    // What needs no other unknown is always a step.
    if (own.size() == 1 && !solvable_[row].empty()) return Choice{0, 0, 1, row, own.front()};
    std::optional<Choice> best;
    if (own.size() > kLongestStep) return best;
    for (const int column : solvable_[row]) {
      const std::vector<int>& users = users_[column];
      const auto isLong = [&](int user) { return columns_[user].size() > kLongest; };
      if (users.size() > kLongest || std::ranges::any_of(users, isLong)) continue;
      auto change = static_cast<int>(1 - std::ssize(own) - std::ssize(users));
      for (const int user : users) {
        for (const int other : own) change += has(columns_[user], other) ? 0 : 1;
      }
      const Choice choice{weights_[column], change, static_cast<int>(own.size()), row, column};
      if (change <= kMostAdded && (!best || choice < *best)) best = choice;
    }
    return best;
  }

  void offer(int row) {
    if (const std::optional<Choice> choice = bestIn(row)) queue_.push(*choice);
  }

  void eliminate(int row, int column) {
    std::vector<int> others = std::exchange(columns_[row], {});
    solvable_[row].clear();
    for (const int other : others) std::erase(users_[other], row);
    std::erase(others, column);
    std::vector<int> changed = std::exchange(users_[column], {});
    for (const int user : changed) {
      std::erase(columns_[user], column);
      std::erase_if(solvable_[user], [&](int other) { return other == column || has(others, other); });
      for (const int other : others) {
        if (has(columns_[user], other)) continue;
        columns_[user].push_back(other);
        users_[other].push_back(user);
      }
    }
    // The cost of a pivot depends on all rows that share its column.
    for (std::size_t k = changed.size(); k-- > 0;) {
      const std::vector<int>& columns = columns_[changed[k]];
      if (columns.size() <= kLongest) others.insert(others.end(), columns.begin(), columns.end());
    }
    for (const int other : others) {
      if (users_[other].size() <= kLongest) changed.insert(changed.end(), users_[other].begin(), users_[other].end());
    }
    std::sort(changed.data(), changed.data() + changed.size());
    changed.erase(std::unique(changed.begin(), changed.end()), changed.end());
    for (const int user : changed) offer(user);
  }

  std::span<const int> weights_;
  std::vector<std::vector<int>> columns_;   ///< By row, those that are left.
  std::vector<std::vector<int>> solvable_;  ///< By row, those that may still be its pivot.
  std::vector<std::vector<int>> users_;     ///< By column, the rows that are left.
  std::priority_queue<Choice, std::vector<Choice>, std::greater<>> queue_;
};

}  // namespace

Tearing tearSparsely(const Incidence& incidence, const Incidence& solvable, std::span<const int> weights) {
  Incidence pivots(incidence.columnCount());
  std::vector<bool> isPivot(incidence.columnCount());
  for (const int column : MarkowitzSearch(incidence, solvable, weights).run()) {
    pivots.addRow({&column, column != kNone ? 1U : 0U});
    if (column != kNone) isPivot[column] = true;
  }
  Propagation state(incidence, pivots);
  for (int column = 0; column < incidence.columnCount(); ++column) {
    if (!isPivot[column]) state.give(column);
  }
  return tearingOf(incidence, state);
}

Tearing tear(const Incidence& incidence, const Incidence& solvable, std::span<const int> weights) {
  return *tearWithin(incidence, solvable, weights, incidence.columnCount());
}

std::optional<Tearing> tearWithin(const Incidence& incidence, const Incidence& solvable, std::span<const int> weights,
                                  int mostTorn) {
  Propagation state(incidence, solvable);
  const std::size_t start = state.steps().size();
  std::vector<int> torn;
  const Incidence solvers = solvable.transposed();
  for (int column = 0; column < incidence.columnCount(); ++column) {
    if (!solvers[column].empty()) continue;
    torn.push_back(column);
    state.give(column);
  }
  const std::size_t forced = torn.size();
  while (!state.complete() && std::ssize(torn) <= mostTorn) {
    torn.push_back(bestColumn(incidence, state, weights));
    state.give(torn.back());
  }
  if (std::ssize(torn) > mostTorn) return std::nullopt;

  // Later choices can make an earlier one needless.
  const auto replay = [&](int without) {
    state.rewind(start);
    for (const int column : torn) {
      if (column != without) state.give(column);
    }
    return state.complete();
  };
  if (torn.size() * state.steps().size() < kPruningWork) {
    for (std::size_t k = torn.size(); k-- > forced;) {
      if (replay(torn[k])) torn.erase(torn.begin() + static_cast<std::ptrdiff_t>(k));
    }
    replay(kNone);
  }
  return tearingOf(incidence, state);
}

}  // namespace orrery::structure
