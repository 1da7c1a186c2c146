#include "structure/modes/linear_sums.h"

#include <cmath>
#include <utility>

#include "structure/weighted_parts.h"

namespace orrery::structure {
namespace {

using symbolic::Graph;
using symbolic::NodeId;

constexpr int kSignificantBits = 42;

void addTerm(LinearSums::Sum& sum, NodeId term, double weight) {
  double& total = sum[term];
  total += weight;
  if (std::abs(total) <= std::ldexp(std::abs(weight), -kSignificantBits)) sum.erase(term);
}

/// Adds the parts of a term that is itself a sum, a multiple or a number.
bool addParts(const Graph& graph, LinearSums::Sum& sum, NodeId term, double weight) {
  if (!graph.isConstant(term) || term == Graph::kOne)
    return addWeightedParts(graph, term, weight, [&](NodeId part, double share) { addTerm(sum, part, share); });
  if (term != Graph::kZero) addTerm(sum, Graph::kOne, weight * graph.value(term));
  return true;
}

}  // namespace

/// An operand is numbered below its user, so taking the last term first visits each once.
LinearSums::Sum LinearSums::reduce(NodeId expression, int budget) const {
  Sum open = {{expression, 1}};
  Sum done;
  while (!open.empty()) {
    if (--budget < 0) return {};
    const auto [term, weight] = *open.rbegin();
    open.erase(term);
    if (addParts(graph_, open, term, weight)) continue;
    const auto equation = equations_.find(term);
    if (equation == equations_.end()) {
      addTerm(done, term, weight);
      continue;
    }
    for (const auto& [other, share] : equation->second) {
      if (other != term) addTerm(open, other, -weight * share);
    }
  }
  return done;
}

void LinearSums::addEquation(NodeId residual) {
  constexpr int kBudget = 200;
  Sum sum = reduce(residual, kBudget);
  if (sum.empty() || sum.rbegin()->first == Graph::kOne) return;
  const auto [last, factor] = *sum.rbegin();
  for (auto& [term, weight] : sum) weight /= factor;
  equations_.emplace(last, std::move(sum));
}

LinearSums::Normal LinearSums::normalize(NodeId expression) const {
  constexpr int kBudget = 10'000;
  Normal normal{reduce(expression, kBudget)};
  if (normal.sum.empty() || normal.sum.rbegin()->first == Graph::kOne) return {};
  normal.factor = normal.sum.rbegin()->second;
  for (auto& [term, weight] : normal.sum) {
    int exponent = 0;
    const double digits = std::round(std::ldexp(std::frexp(weight / normal.factor, &exponent), kSignificantBits));
    weight = std::ldexp(digits, exponent - kSignificantBits);
  }
  return normal;
}

}  // namespace orrery::structure
