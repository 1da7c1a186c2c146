#include "structure/dependence/combination.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <queue>
#include <tuple>
#include <utility>

namespace orrery::structure {
namespace {

/// Bounds on the multiplications of one elimination.
constexpr std::int64_t kLeastBudget = 100'000;
constexpr std::int64_t kBudgetPerWeight = 40;
/// Rows are dependent if a change of their weights by this share makes them exactly so.
constexpr double kBackwardError = 1e-12;

class WeightElimination {
 public:
  WeightElimination(Graph& graph, const std::vector<Combination>& rows)
      : graph_(graph), rows_(rows.size()), steps_(rows.size()) {
    symbolic::NodeTable columns(graph);
    for (int row = 0; row < std::ssize(rows); ++row) {
      rows_[row].reserve(rows[row].size());
      for (const auto& [term, weight] : rows[row]) {
        if (drops(weight)) continue;
        if (!columns.contains(term)) {
          columns.set(term, static_cast<int>(users_.size()));
          users_.emplace_back();
        }
        users_[columns[term]].push_back(row);
        rows_[row].push_back({columns[term], weight});
        budget_ += kBudgetPerWeight;
      }
      std::ranges::sort(rows_[row], {}, &Entry::column);
    }
  }

  std::optional<Dependence> run() {
    std::vector<int> turns(rows_.size(), kNone);
    for (int column = 0; column < std::ssize(users_); ++column) queue_.emplace(users_[column].size(), column);
    while (!queue_.empty()) {
      if (result_.multiplications > budget_) return std::nullopt;
      const auto [count, column] = queue_.top();
      queue_.pop();
      if (count == 0 || count != users_[column].size()) continue;
      const int row = pivotRow(column);
      turns[row] = static_cast<int>(result_.pivots.size());
      eliminate(row, column);
    }
    for (int row = 0; row < std::ssize(rows_); ++row) {
      if (turns[row] == kNone) result_.multipliers.emplace(row, multipliersOf(row, turns));
    }
    return std::move(result_);
  }

 private:
  struct Entry {
    int column;
    Weight weight;
  };
  using Row = std::vector<Entry>;
  /// This multiple of a pivot row was added.
  struct Step {
    int source;
    Weight factor;
  };
  using Key = std::pair<std::size_t, int>;

  const Weight& at(int row, int column) const {
    return std::ranges::lower_bound(rows_[row], column, {}, &Entry::column)->weight;
  }

  bool drops(const Weight& weight) {
    if (!weight.sample.vanishes()) return false;
    if (weight.node && !weight.sample.alwaysVanishes()) result_.coincidences.push_back(weight.node);
    return true;
  }

  /// A weight that varies may pass through zero, and one that is small in its row would swamp the other rows.
  int pivotRow(int column) const {
    if (users_[column].size() == 1) return users_[column].front();
    std::vector<std::tuple<bool, double, std::size_t, int>> costs;
    costs.reserve(users_[column].size());
    for (const int row : users_[column]) {
      const Weight& weight = at(row, column);
      double largest = std::numeric_limits<double>::min();
      for (const Entry& entry : rows_[row]) largest = std::max(largest, std::abs(entry.weight.sample.value));
      costs.emplace_back(weight.node && !isInvariant(graph_, weight.node),
                         -std::min(std::abs(weight.sample.value) / largest, 0.5), rows_[row].size(), row);
    }
    return std::get<3>(std::ranges::min(costs));
  }

  void eliminate(int row, int column) {
    const Weight pivot = at(row, column);
    const Row source = std::exchange(rows_[row], {});
    result_.pivots.push_back(pivot);
    for (const Entry& entry : source) std::erase(users_[entry.column], row);
    const Sample inverse = reciprocal(pivot.sample);
    for (const int target : std::exchange(users_[column], {})) {
      const Weight& weight = at(target, column);
      const Weight factor = simplified(
          {-(weight.sample * inverse), pivot.node ? graph_.negate(graph_.divide(weight.node, pivot.node)) : NodeId()});
      if (factor.node) steps_[target].push_back({row, factor});
      addMultiple(target, source, factor, column);
    }
    for (const Entry& entry : source) queue_.emplace(users_[entry.column].size(), entry.column);
  }

  void addMultiple(int target, const Row& source, const Weight& factor, int cleared) {
    Row& sum = rows_[target];
    std::swap(old_, sum);
    sum.clear();
    result_.multiplications += std::ssize(source);
    auto own = old_.begin();
    for (const auto& [column, weight] : source) {
      for (; own != old_.end() && own->column < column; ++own) sum.push_back(*own);
      if (own == old_.end() || own->column != column) {
        users_[column].push_back(target);
        sum.push_back({column, productOf(graph_, factor, weight)});
        continue;
      }
      const Weight& before = (own++)->weight;
      if (column == cleared) continue;
      sum.push_back({column, sumOf(graph_, before, productOf(graph_, factor, weight))});
      if (!drops(sum.back().weight)) continue;
      sum.pop_back();
      std::erase(users_[column], target);
    }
    sum.insert(sum.end(), own, old_.end());
  }

  /// Balances mostly add up with weights of 1 and -1, which the quotients on the way would hide.
  Weight simplified(const Weight& weight) const {
    for (const double unit : {1.0, -1.0}) {
      if (weight.node && (weight.sample + Sample::of(-unit)).alwaysVanishes())
        return {Sample::of(unit), graph_.constant(unit)};
    }
    return weight;
  }

  /// Traces the steps back, from the latest pivot row to the earliest.
  std::map<int, Weight> multipliersOf(int dependent, const std::vector<int>& turns) {
    std::map<int, Weight> multipliers;
    std::map<std::pair<int, int>, Weight> waiting = {{{0, dependent}, {Sample::of(1), Graph::kOne}}};
    while (!waiting.empty()) {
      const auto next = waiting.extract(std::prev(waiting.end()));
      const int row = next.key().second;
      if (drops(next.mapped())) continue;
      const Weight& multiplier = multipliers[row] = simplified(next.mapped());
      for (const auto& [source, factor] : steps_[row]) {
        const Weight share = productOf(graph_, multiplier, factor);
        const auto [entry, isNew] = waiting.try_emplace({turns[source], source}, share);
        if (!isNew) entry->second = sumOf(graph_, entry->second, share);
      }
    }
    return multipliers;
  }

  Graph& graph_;
  std::vector<Row> rows_;
  Row old_;
  std::vector<std::vector<Step>> steps_;  ///< For each row.
  std::vector<std::vector<int>> users_;   ///< For each column, the rows left that have an entry in it.
  /// The column with the fewest of those goes first, to keep the fill low.
  std::priority_queue<Key, std::vector<Key>, std::greater<>> queue_;
  std::int64_t budget_ = kLeastBudget;
  Dependence result_;
};

/// Errors that have grown in the elimination may have passed for zeros, so the sum is tried on the rows themselves.
bool addsUpToZero(const std::vector<Combination>& rows, const std::map<int, Weight>& multipliers) {
  std::map<NodeId, Sample> sums;
  for (auto [row, multiplier] : multipliers) {
    multiplier.sample.terms = std::abs(multiplier.sample.value);
    for (const auto& [term, weight] : rows[row]) sums[term] = sums[term] + multiplier.sample * weight.sample;
  }
  return std::ranges::all_of(sums, [](const auto& entry) {
    return entry.second.residue == 0 || std::abs(entry.second.value) <= kBackwardError * entry.second.terms;
  });
}

}  // namespace

Weight sumOf(Graph& graph, const Weight& a, const Weight& b) {
  return {a.sample + b.sample, a.node ? graph.add(a.node, b.node) : NodeId(), a.node};
}

Weight productOf(Graph& graph, const Weight& a, const Weight& b) {
  return {a.sample * b.sample, a.node ? graph.multiply(a.node, b.node) : NodeId()};
}

std::optional<Dependence> findDependence(Graph& graph, const std::vector<Combination>& rows) {
  return WeightElimination(graph, rows).run();
}

void keepProven(const std::vector<Combination>& rows, Dependence& dependence) {
  std::erase_if(dependence.multipliers, [&](const auto& entry) { return !addsUpToZero(rows, entry.second); });
}

}  // namespace orrery::structure
