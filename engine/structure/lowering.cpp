#include "structure/lowering.h"

#include <algorithm>
#include <unordered_map>

#include "structure/occurrences.h"
#include "symbolic/walk.h"

namespace orrery::structure {
namespace {

class DerivativeLowering {
 public:
  explicit DerivativeLowering(Analysis& analysis)
      : analysis_(analysis),
        graph_(analysis.graph),
        rewrite_(graph_, symbolic::kDerivatives, symbolic::Rewriter::Symbols::Atomic,
                 [this](NodeId id) { return lower(id); }) {}

  void run() {
    for (EquationSet* set : {&analysis_.model, &analysis_.initial}) expandIrregular(*set);
    for (EquationSet* set : {&analysis_.model, &analysis_.initial}) {
      for (const Family& family : set->families) linkMembers(family);
    }
    std::vector<NodeId*> written;
    appendExpressions(analysis_.model, written);
    for (NodeId* expression : written) rewrite_(*expression);
    for (Traits& traits : analysis_.traits) traits.differentiated = static_cast<bool>(traits.derivative);
    for (NodeId* expression : analysis_.expressions()) *expression = rewrite_(*expression);
  }

 private:
  std::vector<NodeId> symbolsOf(const Family& family) const {
    std::vector<NodeId> symbols = symbolic::symbols(graph_, family.equation.left);
    for (const NodeId symbol : symbolic::symbols(graph_, family.equation.right)) symbols.push_back(symbol);
    return symbols;
  }

  /// Only first derivatives have an array of their own.
  void expandIrregular(EquationSet& set) const {
    std::erase_if(set.families, [&](const Family& family) {
      const bool irregular = std::ranges::any_of(symbolsOf(family), [&](NodeId symbol) {
        const Op op = graph_.op(symbol);
        return op == Op::Pre || (op == Op::Der && graph_.op(graph_.operand(symbol, 0)) == Op::Der);
      });
      if (irregular) analysis_.expand(family, set.equations);
      return irregular;
    });
  }

  void linkMembers(const Family& family) {
    for (const NodeId symbol : symbolsOf(family)) {
      const NodeId element = graph_.op(symbol) == Op::Der ? graph_.operand(symbol, 0) : NodeId();
      if (!element || graph_.op(element) != Op::Element) continue;
      MemberCursor member(graph_, family, {&element, 1});
      const int shift = shiftOf(member.variables().front());
      for (; !member.done(); member.advance()) link(member.variables().front(), shift);
      rewrite_.set(symbol, graph_.element(graph_[element].index + shift, graph_.operand(element, 0), ir::Scalar::Real,
                                          ir::Variability::Continuous));
    }
  }

  /// The derivatives of an array lie side by side too, this far from the array.
  int shiftOf(VariableId index) {
    const int source = analysis_.variable(index).source;
    const auto [entry, isNew] = shifts_.try_emplace(source);
    if (isNew) {
      const flat::Variable& array = analysis_.system.model->variables[source];
      const int count = static_cast<int>(ir::elementCount(array.type.dims));
      entry->second = analysis_.addVariables("der(" + array.name + ")", array.origin, count).index -
                      analysis_.system.firstElement[source].index;
    }
    return entry->second;
  }

  void link(VariableId index, int shift) {
    analysis_.traits[index].derivative = index + shift;
    analysis_.traits[index + shift].primitive = index;
    analysis_.traits[index + shift].status = Status::Unknown;
    analysis_.variable(index + shift).inFamily = true;
  }

  NodeId lower(NodeId id) {
    if (graph_.op(id) != Op::Der) return {};
    const VariableId index = analysis_.variableOf(rewrite_(graph_.operand(id, 0)));
    if (!index || analysis_.variable(index).role != Role::Continuous) return Graph::kZero;
    return analysis_.node(analysis_.derivativeOf(index));
  }

  Analysis& analysis_;
  Graph& graph_;
  symbolic::Rewriter rewrite_;
  std::unordered_map<int, int> shifts_;  ///< By flat variable.
};

}  // namespace

void lowerFixedStarts(Analysis& analysis) {
  Graph& graph = analysis.graph;
  const ByVariable<bool> remembered = analysis.operandsOf(Op::Pre);
  for (const VariableId index : analysis.written) {
    const flat::scalar::Variable& variable = analysis.variable(index);
    if (!variable.fixed || variable.role < Role::Discrete || analysis.traits[index].startsFixed) continue;
    // For a discrete variable, it fixes the value before the start.
    const bool discrete = variable.role == Role::Discrete;
    if (discrete ? !remembered[index] : variable.inFamily) continue;
    const NodeId target = discrete ? graph.pre(analysis.node(index)) : analysis.node(index);
    analysis.initial.equations.push_back(
        {target, analysis.startOf(index), analysis.system.origin(index), Equation::Kind::Initial});
  }
}

void lowerDerivatives(Analysis& analysis) { DerivativeLowering(analysis).run(); }

void lowerForSimulation(Analysis& analysis) {
  Graph& graph = analysis.graph;
  symbolic::Rewriter rewrite(
      graph, symbolic::kTimeOperators, symbolic::Rewriter::Symbols::Atomic, {},
      [&](NodeId, NodeId id) { return graph.op(id) == Op::Homotopy ? graph.operand(id, 0) : id; });
  rewrite.set(Graph::kInitial, Graph::kFalse);
  std::vector<NodeId*> expressions;
  appendExpressions(analysis.model, expressions);
  appendExpressions(analysis.actions, expressions);
  appendExpressions(analysis.stateSets, expressions);
  appendExpressions(analysis.surfaces, expressions);
  for (NodeId* expression : expressions) *expression = rewrite(*expression);
  std::erase_if(analysis.actions, [](const Action& action) { return action.guard == Graph::kFalse; });
}

}  // namespace orrery::structure
