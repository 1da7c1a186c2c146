#include "service/explain/row_values.h"

#include <cmath>
#include <limits>

#include "symbolic/evaluate.h"
#include "symbolic/walk.h"

namespace orrery::service {

RowValues::RowValues(Run& run, const flat::scalar::System& system, std::span<const symbolic::NodeId> roots)
    : run_(run), graph_(*system.graph) {
  for (const symbolic::NodeId symbol : symbolic::reachable(graph_, roots)) {
    const flat::scalar::VariableId variable =
        system.variableOf(graph_.op(symbol) == symbolic::Op::Pre ? graph_.operand(symbol, 0) : symbol);
    if (!variable) continue;
    const Quantity quantity{system.variables[variable].source, system.variables[variable].element};
    if (quantity.variable < 0 || !run.model().compilation().executable->has(quantity)) continue;
    columns_[symbol] = quantities_.size();
    quantities_.push_back(quantity);
  }
}

void RowValues::read(std::size_t first, std::size_t last) {
  const Rows rows{first, last + 1};
  const std::span<const double> times = run_.times(rows);
  const auto count = static_cast<double>(times.size());
  time_ = times.empty() ? std::nan("") : (times.front() + times.back()) / 2;
  values_.assign(quantities_.size(), times.empty() ? std::nan("") : 0);
  if (quantities_.empty()) return;
  const std::vector<double> table = run_.table(quantities_, rows);
  for (std::size_t k = 0; k < table.size(); ++k) values_[k % values_.size()] += table[k] / count;
}

double RowValues::operator()(symbolic::NodeId expression) const {
  return symbolic::Evaluation(graph_, [this](symbolic::NodeId symbol) {
    if (symbol == symbolic::Graph::kTime) return std::nextafter(time_, std::numeric_limits<double>::infinity());
    const auto column = columns_.find(symbol);
    return column != columns_.end() ? values_[column->second] : std::nan("");
  })(expression);
}

}  // namespace orrery::service
