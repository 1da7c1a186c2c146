#include "structure/graph/tearing.h"

#include <algorithm>
#include <limits>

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

}  // namespace

Tearing tear(const Incidence& incidence, const Incidence& solvable, std::span<const int> weights) {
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
  while (!state.complete()) {
    torn.push_back(bestColumn(incidence, state, weights));
    state.give(torn.back());
  }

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

}  // namespace orrery::structure
