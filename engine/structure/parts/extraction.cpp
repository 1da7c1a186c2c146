#include "structure/parts/extraction.h"

#include <algorithm>

#include "structure/analysis.h"
#include "symbolic/walk.h"

namespace orrery::structure {
namespace {

class Extractor {
 public:
  using NodeId = symbolic::NodeId;
  using Op = symbolic::Op;
  using Role = flat::scalar::Role;

  Extractor(const flat::scalar::System& whole, const Separation& separation, const double* values, bool joint)
      : whole_(whole), source_(*whole.graph), separation_(separation), values_(values), joint_(joint) {
    system_.model = whole.model;
    system_.isExtract = true;
    system_.graph = std::make_unique<symbolic::Graph>(source_.module(), source_.context());
  }

  void addRow(int row) {
    rows_.push_back(row);
    if (const flat::scalar::Action* action = actionAt(row)) {
      pending_.insert(pending_.end(), {action->guard, action->value, action->target, action->message});
    } else {
      pending_.insert(pending_.end(), {separation_.equations[row].left, separation_.equations[row].right});
    }
  }
  void addVariable(VariableId variable) { pending_.push_back(whole_.node(variable)); }

  Extract finish() {
    collect();
    for (const VariableId original : result_.originals) {
      flat::scalar::Variable& variable = system_.variables.emplace_back(whole_.variables[original]);
      variable.inFamily = false;
      if (isKnown(original)) variable.role = Role::Parameter;
      if (variable.source >= 0) continue;
      system_.helpers.push_back(whole_.helpers[variable.element]);
      variable.element = static_cast<int>(system_.helpers.size()) - 1;
    }
    // In their old order, so that operands are arranged as they were.
    std::ranges::sort(nodes_);
    for (const NodeId node : nodes_) copies_.set(node, copy(node));
    system_.graph->setPlace({});
    listed_.resize(result_.originals.size());
    for (const VariableId variable : result_.originals.ids()) copyAttributes(variable);
    std::ranges::sort(rows_);
    for (const int row : rows_) copyRow(row);
    return std::move(result_);
  }

 private:
  const flat::scalar::Action* actionAt(int row) const {
    const auto action = static_cast<int>(row - std::ssize(separation_.equations));
    if (action < 0) return nullptr;
    const auto initial = static_cast<int>(action - std::ssize(whole_.written->actions));
    return initial < 0 ? &whole_.written->actions[action] : &whole_.written->initialActions[initial];
  }

  bool isKnown(VariableId variable) const {
    return whole_.variables[variable].role <= (joint_ ? Role::FreeParameter : Role::Parameter);
  }
  static bool isNumber(const flat::scalar::Variable& variable) {
    return variable.type != ir::Scalar::String && variable.type != ir::Scalar::Object;
  }
  bool isInput(NodeId id) const {
    if (!joint_) return false;
    const VariableId variable = whole_.variableOf(id);
    return source_.op(id) == Op::Der ||
           (variable && !isKnown(variable) && separation_.owners[variable] != Separation::kJoint);
  }
  VariableId ownOf(VariableId original) const {
    return VariableId(
        static_cast<int>(std::ranges::lower_bound(result_.originals, original) - result_.originals.begin()));
  }
  NodeId copyOf(NodeId node) const { return node ? copies_.at(node) : node; }

  /// Whether the operation varies about as slowly as its operands do.
  bool keepsPace(NodeId id) const {
    const symbolic::Node node = source_[id];
    switch (node.op) {
      case Op::Add:
      case Op::Subtract:
      case Op::Multiply:
      case Op::Negate:
      case Op::Sqrt: return true;
      case Op::Divide: return isInvariant(source_, node.operands[1]);
      case Op::Power: return source_.isConstant(node.operands[1]) && source_.value(node.operands[1]) > 0;
      case Op::If: return isInvariant(source_, node.operands[0]);
      default: return node.operandCount == 0 || isInvariant(source_, id);
    }
  }

  void collect() {
    while (!pending_.empty()) {
      const NodeId id = pending_.back();
      pending_.pop_back();
      if (!id || copies_.contains(id)) continue;
      copies_.set(id, {});
      nodes_.push_back(id);
      if (isInput(id)) continue;
      const symbolic::Node node = source_[id];
      pending_.insert(pending_.end(), node.operands, node.operands + node.operandCount);
      if (joint_ && !result_.mayHidePulses) result_.mayHidePulses = !keepsPace(id);
      const VariableId original = whole_.variableOf(id);
      if (!original) continue;
      result_.originals.push_back(original);
      const flat::scalar::Variable& variable = whole_.variables[original];
      if (isKnown(original)) {
        if (!isNumber(variable)) pending_.push_back(variable.binding);
        continue;
      }
      pending_.insert(pending_.end(), {variable.start, variable.min, variable.max, variable.nominal});
      if (joint_) addRow(separation_.definitions[original]);
    }
    std::ranges::sort(result_.originals);
  }

  NodeId addInput(NodeId symbol) {
    int order = 0;
    NodeId base = symbol;
    for (; source_.op(base) == Op::Der; ++order) base = source_.operand(base, 0);
    const VariableId variable = whole_.variableOf(base);
    const VariableId parameter =
        system_.addHelper(whole_.print(symbol), whole_.origin(variable), source_.type(symbol), Role::Parameter);
    system_.parameters.push_back(parameter);
    result_.inputs.push_back({variable, order, parameter});
    return system_.node(parameter);
  }

  NodeId copy(NodeId id) {
    if (id.index <= symbolic::Graph::kTerminal.index) return id;
    if (isInput(id)) return addInput(id);
    symbolic::Graph& graph = *system_.graph;
    const symbolic::Node node = source_[id];
    operands_.clear();
    for (const NodeId operand : source_.operands(id)) operands_.push_back(copies_.at(operand));
    graph.setPlace(source_.range(id));
    if (symbolic::isArithmetic(node.op))
      return graph.apply(node.op, operands_[0], node.operandCount > 1 ? operands_[1] : NodeId(), node.events);
    switch (node.op) {
      case Op::Constant: return graph.constant(source_.value(id));
      case Op::String: return graph.string(source_.text(id));
      case Op::Variable: return system_.node(ownOf(whole_.variableOf(id)));
      case Op::Der: return graph.der(operands_[0]);
      case Op::Pre: return graph.pre(operands_[0]);
      case Op::If: return graph.ifElse(operands_[0], operands_[1], operands_[2]);
      case Op::Select: return graph.select(operands_[0], std::span(operands_).subspan(1));
      case Op::Call: return graph.call(source_.callee(id), operands_);
      case Op::Output: return graph.output(operands_[0], node.index, node.element);
      case Op::ToString: return graph.toString(source_.formattedType(id), operands_);
      default: return graph.make(node.op, operands_, node.index);
    }
  }

  /// After those that its binding names.
  void listParameter(VariableId parameter) {
    if (listed_[parameter]) return;
    listed_[parameter] = true;
    const VariableId original = result_.originals[parameter];
    flat::scalar::Variable& variable = system_.variables[parameter];
    variable.start = variable.min = variable.max = variable.nominal = {};
    if (isNumber(variable)) variable.value = values_[original.index];
    variable.binding = isNumber(variable) ? system_.graph->constant(variable.value) : copyOf(variable.binding);
    if (!isNumber(variable) && variable.binding) {
      for (const NodeId symbol : symbolic::symbols(*system_.graph, variable.binding))
        listParameter(system_.variableOf(symbol));
    }
    system_.parameters.push_back(parameter);
  }

  void copyAttributes(VariableId own) {
    if (isKnown(result_.originals[own])) return listParameter(own);
    flat::scalar::Variable& variable = system_.variables[own];
    for (NodeId* attribute : {&variable.start, &variable.min, &variable.max, &variable.nominal})
      *attribute = copyOf(*attribute);
    const NodeId start = variable.start;
    if (!variable.fixed || variable.type != ir::Scalar::Real || !start || !system_.graph->isConstant(start)) return;
    // As a parameter it is data, so parts that differ only in their start values have the same code.
    const VariableId holder =
        system_.addHelper("start", whole_.origin(result_.originals[own]), ir::Scalar::Real, Role::Parameter);
    system_.variables[holder].binding = start;
    system_.variables[holder].value = system_.graph->value(start);
    system_.variables[own].start = system_.node(holder);
    system_.parameters.push_back(holder);
  }

  void copyRow(int row) {
    if (const flat::scalar::Action* original = actionAt(row)) {
      const bool initial = row >= std::ssize(separation_.equations) + std::ssize(whole_.written->actions);
      flat::scalar::Action& action =
          (initial ? system_.written->initialActions : system_.written->actions).emplace_back(*original);
      for (NodeId* node : {&action.guard, &action.value, &action.target, &action.message}) *node = copyOf(*node);
      return;
    }
    auto& equations =
        row < separation_.firstInitialEquation ? system_.written->equations : system_.written->initialEquations;
    flat::scalar::Equation& equation = equations.emplace_back(separation_.equations[row]);
    equation.left = copyOf(equation.left);
    equation.right = copyOf(equation.right);
  }

  const flat::scalar::System& whole_;
  const symbolic::Graph& source_;
  const Separation& separation_;
  const double* values_;
  bool joint_;
  Extract result_;
  flat::scalar::System& system_ = result_.system;
  std::vector<int> rows_;
  std::vector<NodeId> pending_;
  std::vector<NodeId> nodes_;
  std::vector<NodeId> operands_;
  symbolic::NodeMap<NodeId> copies_{source_};
  ByVariable<bool> listed_;
};

}  // namespace

Extract extractPart(const flat::scalar::System& whole, const Separation& separation, int part, const double* values) {
  Extractor extractor(whole, separation, values, false);
  for (const int row : separation.parts[part]) extractor.addRow(row);
  return extractor.finish();
}

Extract extractJoint(const flat::scalar::System& whole, const Separation& separation,
                     std::span<const VariableId> variables, const double* values) {
  Extractor extractor(whole, separation, values, true);
  for (const VariableId variable : variables) extractor.addVariable(variable);
  return extractor.finish();
}

}  // namespace orrery::structure
