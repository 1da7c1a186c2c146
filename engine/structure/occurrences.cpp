#include "structure/occurrences.h"

#include <algorithm>
#include <utility>

namespace orrery::structure {
namespace {

bool isVariable(Op op) { return op == Op::Variable || op == Op::Element; }

/// The operands whose present values the node needs.
std::span<const NodeId> presentOperands(const Graph& graph, NodeId id) {
  switch (graph.op(id)) {
    case Op::Pre:
    case Op::Previous: return {};
    case Op::Delay: return graph.operands(id).subspan(1);
    case Op::SpatialDistribution: return graph.operands(id).subspan(2);
    default: return graph.operands(id);
  }
}

/// Whether the node's value is constant piece by piece, or tells nothing of its operands' present values.
bool hidesOperands(Op op) {
  return (op >= Op::Not && op <= Op::NotEqual) || op == Op::Sign || symbolic::isRounding(op) || op == Op::ToString ||
         (op >= Op::Sample && op != Op::Homotopy);
}

}  // namespace

Scanner::Scanner(const Analysis& analysis, Phase phase)
    : analysis_(analysis), graph_(analysis.graph), phase_(phase), only_(symbolic::kVarying), seen_(graph_) {
  // Only initialization can have unknowns among the parameters.
  const auto isFree = [](const flat::scalar::Variable& variable) { return variable.role == Role::FreeParameter; };
  if (phase == Phase::Initialization && std::ranges::any_of(analysis.system.variables, isFree))
    only_ = symbolic::kAnything;
}

void Scanner::begin() {
  seen_.clear();
  found_.clear();
}

std::span<const Occurrence> Scanner::operator()(const Equation& equation) {
  begin();
  if (equation.assigns || !analysis_.isReal(equation)) {
    for (const NodeId side : {equation.left, equation.right}) {
      const bool eligible = side == equation.left || !equation.assigns;
      if (eligible && isVariable(graph_.op(side)) && isFresh(side)) {
        found_.push_back({side, equation.assigns || canDetermine(equation, side)});
      }
    }
    conditions_.push_back(equation.left);
    conditions_.push_back(equation.right);
  } else {
    values_.push_back(equation.right);
    values_.push_back(equation.left);
    walkValues();
    for (Occurrence& found : found_) {
      found.solvable = graph_.type(found.symbol) == ir::Scalar::Real && canDetermine(equation, found.symbol);
    }
  }
  if (equation.tick && graph_.op(equation.tick) == Op::Variable) conditions_.push_back(equation.tick);
  walkConditions();
  return found_;
}

bool Scanner::isFresh(NodeId id) { return graph_.holds(id, only_) && seen_.insert(id); }

void Scanner::walkValues() {
  while (!values_.empty()) {
    const NodeId id = values_.back();
    values_.pop_back();
    if (!isFresh(id)) continue;
    const Op op = graph_.op(id);
    if (isVariable(op)) {
      found_.push_back({id, true});
      continue;
    }
    if (isWideCall(graph_, id)) {
      const std::vector<Occurrence>& inputs = inputsOf(id);
      for (auto input = inputs.rbegin(); input != inputs.rend(); ++input) {
        (input->solvable ? values_ : conditions_).push_back(input->symbol);
      }
      continue;
    }
    std::span<const NodeId> operands = presentOperands(graph_, id);
    if (op == Op::If || op == Op::Select) {
      conditions_.push_back(operands.front());
      operands = operands.subspan(1);
    }
    std::vector<NodeId>& stack = hidesOperands(op) ? conditions_ : values_;
    for (std::size_t k = operands.size(); k-- > 0;) stack.push_back(operands[k]);
  }
}

void Scanner::walkConditions() {
  while (!conditions_.empty()) {
    const NodeId id = conditions_.back();
    conditions_.pop_back();
    if (!isFresh(id)) continue;
    if (isVariable(graph_.op(id))) {
      found_.push_back({id, false});
    } else if (isWideCall(graph_, id)) {
      for (const Occurrence& input : inputsOf(id)) conditions_.push_back(input.symbol);
    } else {
      for (const NodeId operand : presentOperands(graph_, id)) conditions_.push_back(operand);
    }
  }
}

/// The variables in the call's arguments; those that stand only in conditions are not `solvable`.
const std::vector<Occurrence>& Scanner::inputsOf(NodeId call) {
  const auto [entry, fresh] = wideCalls_.try_emplace(call);
  if (!fresh) return entry->second;
  if (!nested_) nested_ = std::make_unique<Scanner>(analysis_, phase_);
  const std::span<const NodeId> arguments = graph_.operands(call);
  nested_->begin();
  nested_->values_.assign(arguments.rbegin(), arguments.rend());
  nested_->walkValues();
  nested_->walkConditions();
  return entry->second = nested_->found_;
}

bool Scanner::canDetermine(const Equation& equation, NodeId symbol) const {
  const VariableId index = analysis_.variableOf(symbol);
  if (phase_ == Phase::Initialization || !index) return true;
  if (graph_.variability(symbol) == ir::Variability::Continuous && analysis_.clocks.empty()) return true;
  const Traits& traits = analysis_.traits[index];
  return !traits.assigned && (traits.tick == equation.tick || analysis_.clocks.empty());
}

MemberCursor::MemberCursor(const Graph& graph, const Family& family, std::span<const NodeId> symbols)
    : sizes_(family.sizes), counters_(sizes_.size()), strides_(sizes_.size()), done_(ir::elementCount(sizes_) == 0) {
  const int loops = static_cast<int>(sizes_.size());
  for (const NodeId symbol : symbols) {
    const flat::scalar::Access access =
        graph.op(symbol) == Op::Element
            ? flat::scalar::access(graph, symbol, loops)
            : flat::scalar::Access{flat::scalar::variableOf(graph, symbol), std::vector<int>(loops)};
    variables_.push_back(access.first);
    for (int loop = 0; loop < loops; ++loop) strides_[loop].push_back(access.strides[loop]);
  }
}

void MemberCursor::advance() {
  for (std::size_t loop = sizes_.size(); loop-- > 0;) {
    const bool wraps = ++counters_[loop] == sizes_[loop];
    const int steps = wraps ? 1 - sizes_[loop] : 1;
    for (std::size_t k = 0; k < variables_.size(); ++k) variables_[k].index += steps * strides_[loop][k];
    if (!wraps) return;
    counters_[loop] = 0;
  }
  done_ = true;
}

Rows::Rows(Analysis& analysis, EquationSet& set, Phase phase, ByVariable<bool> unknown)
    : analysis_(analysis),
      set_(set),
      phase_(phase),
      unknown_(std::move(unknown)),
      scan_(analysis, phase),
      incidence_(analysis.variableCount()) {
  for (const Family& family : set.families) addRows(family);
  for (const EquationId equation : set.equations.ids()) addRow(equation);
}

int Rows::familyOf(int row) const {
  const auto family = std::ranges::upper_bound(families_, row, {}, &Span::last);
  if (family == families_.end() || row < family->first || family->expanded) return kNone;
  return static_cast<int>(family - families_.begin());
}

const flat::Origin& Rows::originOf(int row) const {
  if (equations_[row]) return set_.equations[equations_[row]].origin;
  const int family = familyOf(row);
  return family != kNone ? set_.families[family].equation.origin
                         : analysis_.system.origin(VariableId(incidence_[row].front()));
}

int Rows::add(const Equation& equation) { return addRow(set_.equations.add(equation)); }

void Rows::add(const Family& family) {
  set_.families.push_back(family);
  addRows(family);
}

int Rows::addBare(VariableId variable) {
  equations_.emplace_back();
  return incidence_.addRow({&variable.index, 1});
}

int Rows::addRow(EquationId equation) {
  while (incidence_.columnCount() < analysis_.variableCount()) incidence_.addColumn();
  columns_.clear();
  for (const Occurrence& occurrence : scan_(set_.equations[equation])) {
    const VariableId variable = analysis_.variableOf(occurrence.symbol);
    if (occurrence.solvable && isUnknown(variable)) columns_.push_back(variable.index);
  }
  equations_.push_back(equation);
  return incidence_.addRow(columns_);
}

void Rows::addRows(const Family& family) {
  std::vector<NodeId> symbols;
  for (const Occurrence& occurrence : scan_(family.equation)) {
    if (occurrence.solvable) symbols.push_back(occurrence.symbol);
  }
  const int first = count();
  for (MemberCursor member(analysis_.graph, family, symbols); !member.done(); member.advance()) {
    columns_.clear();
    for (const VariableId variable : member.variables()) {
      if (isUnknown(variable)) columns_.push_back(variable.index);
    }
    incidence_.addRow(columns_);
  }
  equations_.resize(count());
  families_.push_back({first, count()});
}

void Rows::expand(int family) {
  Span& span = families_[family];
  span.expanded = true;
  int equation = set_.equations.nextId().index;
  analysis_.expand(set_.families[family], set_.equations);
  for (int row = span.first; row < span.last; ++row) equations_[row] = EquationId(equation++);
}

std::vector<Family> Rows::wholeFamilies() const {
  std::vector<Family> kept;
  for (std::size_t family = 0; family < families_.size(); ++family) {
    if (!families_[family].expanded) kept.push_back(set_.families[family]);
  }
  return kept;
}

std::vector<VariableId> variablesOf(const Part& part) {
  return std::vector<VariableId>(part.columns.begin(), part.columns.end());
}

ByVariable<bool> unknownsOf(const Analysis& analysis) {
  ByVariable<bool> unknown(analysis.traits.size());
  for (const VariableId index : analysis.variables()) unknown[index] = analysis.traits[index].status == Status::Unknown;
  return unknown;
}

ByVariable<bool> highestUnknownsOf(const Analysis& analysis) {
  ByVariable<bool> highest(analysis.traits.size());
  for (const VariableId index : analysis.variables())
    highest[index] = analysis.traits[index].status == Status::Unknown && !analysis.traits[index].derivative;
  return highest;
}

}  // namespace orrery::structure
