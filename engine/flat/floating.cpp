#include "flat/floating.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <tuple>
#include <unordered_set>
#include <utility>

#include "base/hash_map.h"
#include "ir/builder.h"

namespace orrery::flat {
namespace {

/// Products of two such numbers still fit 64 bits.
constexpr std::int64_t kLargestCoefficient = 1 << 30;
constexpr int kNoColumn = -1;

bool mayBeVoltage(const Variable& v) { return v.unit == "V" || (v.unit.empty() && v.name.ends_with(".v")); }

/// Whole coefficients by column, in rising order. The last column leads.
using IntegerRow = std::vector<std::pair<int, std::int64_t>>;

/// Sparse elimination without fractions, and so without rounding.
class Echelon {
 public:
  explicit Echelon(std::size_t columns) : pivots_(columns) {}

  void add(IntegerRow row) {
    while (!row.empty() && isExact) {
      IntegerRow& pivot = pivots_[row.back().first];
      // The simpler row stays, which keeps chains of aliases short.
      const auto weight = [](const IntegerRow& r) { return std::pair(r.size(), r.front().first); };
      if (pivot.empty() || weight(row) < weight(pivot)) std::swap(row, pivot);
      if (!row.empty()) row = without(row, row.back().second, pivot);
    }
  }

  /// Leaves in each row only its leading column and free ones.
  void reduce() {
    for (IntegerRow& row : pivots_) {
      for (std::size_t k = 0; k + 1 < row.size() && isExact;) {
        const IntegerRow& pivot = pivots_[row[k].first];
        if (pivot.empty()) {
          ++k;
        } else {
          row = without(row, row[k].second, pivot);
          k = 0;
        }
      }
    }
  }

  /// Empty for a free column.
  const IntegerRow& pivot(int column) const { return pivots_[column]; }

  bool isExact = true;

 private:
  /// Cancels the leading column of `pivot`, whose coefficient in `row` is `coefficient`.
  IntegerRow without(const IntegerRow& row, std::int64_t coefficient, const IntegerRow& pivot) {
    IntegerRow sum;
    sum.reserve(row.size() + pivot.size());
    auto own = row.begin();
    for (const auto& [column, value] : pivot) {
      for (; own != row.end() && own->first <= column; ++own)
        sum.emplace_back(own->first, own->second * pivot.back().second);
      if (sum.empty() || sum.back().first != column) sum.emplace_back(column, 0);
      sum.back().second -= value * coefficient;
    }
    for (; own != row.end(); ++own) sum.emplace_back(own->first, own->second * pivot.back().second);
    std::int64_t common = 0;
    for (const auto& [column, value] : sum) common = std::gcd(common, value);
    std::erase_if(sum, [](const auto& entry) { return entry.second == 0; });
    for (auto& [column, value] : sum) {
      value /= common;
      isExact = isExact && std::abs(value) <= kLargestCoefficient;
    }
    return sum;
  }

  std::vector<IntegerRow> pivots_;
};

/// Asks of a shift of the variables that it changes no sum: neither an equation, nor an operand of anything nonlinear.
class Shifts {
 public:
  explicit Shifts(const Model& model)
      : model_(model), columns_(model.variables.size(), kNoColumn), echelon_(model.variables.size()) {}

  std::vector<FloatingCircuit> circuits() {
    numberColumns();
    if (ports_.empty()) return {};
    scan(model_.equations);
    echelon_.reduce();
    // Potentials have the lowest columns, so each that floats is free, or equals a free one.
    std::map<int, FloatingCircuit> byFreeColumn;
    std::unordered_set<int> uneven;
    for (int column = 0; column < std::ssize(ports_) && echelon_.isExact; ++column) {
      const IntegerRow& row = echelon_.pivot(column);
      if (row.empty() || (row.size() == 2 && row[0].second == -row[1].second)) {
        byFreeColumn[row.empty() ? column : row[0].first].ports.push_back(ports_[column]);
      } else {
        for (const auto& entry : row) uneven.insert(entry.first);
      }
    }
    std::vector<FloatingCircuit> found;
    for (auto& [column, circuit] : byFreeColumn) {
      if (uneven.contains(column) || circuit.ports.size() < 2) continue;
      const Variable& potential = model_.variable(ports_[column].potential);
      circuit.electrical = mayBeVoltage(potential) &&
                           (!potential.unit.empty() || model_.variable(ports_[column].flow).name.ends_with(".i"));
      found.push_back(std::move(circuit));
    }
    return found;
  }

 private:
  /// A sum falls into groups of terms with one factor in common, such as a parameter or `der`. Each is a row.
  struct Term {
    int group = 0;
    int column = 0;
    std::int64_t times = 0;
  };

  /// The group that has one factor more: `der`, or a product or quotient with a variable.
  int groupWith(int group, ir::Op op, int variable) {
    return groups_.try_emplace({group, op, variable}, static_cast<int>(groups_.size()) + 1).first->second;
  }

  void numberColumns() {
    std::vector<std::vector<int>> members(model_.components.size());
    for (int i = 0; i < std::ssize(model_.variables); ++i) {
      const Variable& v = model_.variables[i];
      if (v.variability == ir::Variability::Continuous && v.origin.component)
        members[v.origin.component.index].push_back(i);
    }
    const auto canShift = [&](int i) {
      const Variable& v = model_.variables[i];
      return !v.flow && v.type.isScalar() && v.variability == ir::Variability::Continuous;
    };
    int next = 0;
    for (std::vector<int>& pair : members) {
      if (pair.size() != 2) continue;
      if (model_.variables[pair[0]].flow) std::swap(pair[0], pair[1]);
      if (!canShift(pair[0]) || !model_.variables[pair[1]].flow) continue;
      ports_.push_back({VariableId(pair[0]), VariableId(pair[1])});
      columns_[pair[0]] = next++;
    }
    for (int i = 0; i < std::ssize(model_.variables); ++i) {
      if (columns_[i] == kNoColumn && canShift(i)) columns_[i] = next++;
    }
  }

  void scan(const std::vector<Equation>& equations) {
    for (const Equation& equation : equations) {
      for (const Branch& branch : equation.branches) {
        scan(branch.condition);
        scan(branch.body);
      }
      if (equation.kind == Equation::Kind::Algorithm) scan(equation.statements);
      if (equation.kind != Equation::Kind::Equal) continue;
      collect(*equation.left, 1, 0);
      collect(*equation.right, -1, 0);
      require(0);
    }
  }

  void scan(const ir::Block& block) {
    for (const ir::Statement& statement : block) {
      for (const ir::Expr* target : statement.targets) scan(target);
      for (const ir::Expr* value : statement.values) scan(value);
      for (const ir::Branch& branch : statement.branches) {
        scan(branch.condition);
        scan(branch.body);
      }
    }
  }

  void scan(const ir::Expr* expr) {
    if (expr == nullptr || expr->variability <= ir::Variability::Parameter) return;
    if (expr->op == ir::Op::Variable ? columns_[expr->index] == kNoColumn : std::exchange(scanned_[expr], true)) return;
    const std::size_t first = terms_.size();
    collect(*expr, 1, 0);
    require(first);
  }

  void collect(const ir::Expr& expr, std::int64_t times, int group) {
    using ir::Op;
    const ir::Operands operands = expr.operands;
    if (expr.op == Op::Variable && columns_[expr.index] != kNoColumn)
      terms_.push_back({group, columns_[expr.index], times});
    if (expr.type.isScalar() && (expr.op == Op::Add || expr.op == Op::Subtract)) {
      collect(*operands[0], times, group);
      return collect(*operands[1], expr.op == Op::Add ? times : -times, group);
    }
    if (expr.op == Op::Negate) return collect(*operands[0], -times, group);
    if (expr.op == Op::Der) return collect(*operands[0], times, groupWith(group, expr.op, 0));
    for (std::size_t k = expr.op == Op::Multiply ? 0 : 1; (expr.op == Op::Multiply || expr.op == Op::Divide) && k < 2;
         ++k) {
      const ir::Expr& factor = *operands[k];
      if (!expr.type.isScalar() || factor.variability > ir::Variability::Parameter) continue;
      if (factor.op == Op::Variable) return collect(*operands[1 - k], times, groupWith(group, expr.op, factor.index));
      if (factor.op != Op::Literal || expr.op == Op::Divide) continue;
      const double product = factor.value->asNumber() * static_cast<double>(times);
      if (product == std::round(product) && std::abs(product) < 1000)
        return collect(*operands[1 - k], static_cast<std::int64_t>(product), group);
    }
    for (const ir::Expr* operand : operands) scan(operand);
  }

  /// Takes away the terms from `first` on.
  void require(std::size_t first) {
    std::ranges::sort(std::span(terms_).subspan(first), std::greater(),
                      [](const Term& term) { return std::pair(term.group, term.column); });
    while (terms_.size() > first) {
      IntegerRow row;
      for (const int group = terms_.back().group; terms_.size() > first && terms_.back().group == group;
           terms_.pop_back()) {
        if (row.empty() || row.back().first != terms_.back().column) row.emplace_back(terms_.back().column, 0);
        row.back().second += terms_.back().times;
      }
      std::erase_if(row, [](const auto& entry) { return entry.second == 0; });
      // Nor may a voltage between two ports change, as it could across current sources in series.
      IntegerRow potentials = row;
      std::erase_if(potentials, [&](const auto& entry) { return entry.first >= std::ssize(ports_); });
      std::int64_t balance = 0;
      for (const auto& entry : potentials) balance += entry.second;
      if (balance == 0 && potentials.size() < row.size()) echelon_.add(std::move(potentials));
      echelon_.add(std::move(row));
    }
  }

  const Model& model_;
  std::vector<int> columns_;                  ///< For each variable.
  std::vector<FloatingCircuit::Port> ports_;  ///< By the column of the potential.
  HashMap<const ir::Expr*, bool> scanned_;
  std::map<std::tuple<int, ir::Op, int>, int> groups_;
  std::vector<Term> terms_;  ///< Of the sums that are being read, the innermost last.
  Echelon echelon_;
};

}  // namespace

std::vector<FloatingCircuit> floatingCircuits(const Model& model) { return Shifts(model).circuits(); }

bool hasVoltages(const Model& model) { return std::ranges::any_of(model.variables, mayBeVoltage); }

std::vector<VariableId> balancedFlows(const Model& model, const Equation& equation) {
  std::vector<VariableId> flows;
  if (equation.kind != Equation::Kind::Equal || equation.origin.kind != Origin::Kind::Connection) return flows;
  ir::anyPart(*equation.left, [&](const ir::Expr& part) {
    if (part.op == ir::Op::Variable && model.variables[part.index].flow) flows.emplace_back(part.index);
    return false;
  });
  return flows;
}

std::vector<ComponentId> looseComponents(const Model& model) {
  std::map<int, bool> connected;
  for (const Equation& equation : model.equations) {
    const std::vector<VariableId> flows = balancedFlows(model, equation);
    for (const VariableId flow : flows) {
      const ComponentId part = model.components[model.variable(flow).origin.component.index].parent;
      if (!part || model.components[part.index].parent != ComponentId(0)) continue;
      const bool fromOutside = flows.size() > 1 && equation.origin.component == ComponentId(0);
      connected[part.index] = connected[part.index] || fromOutside;
    }
  }
  std::vector<ComponentId> loose;
  for (const auto& [part, isConnected] : connected) {
    if (!isConnected) loose.emplace_back(part);
  }
  return loose;
}

}  // namespace orrery::flat
