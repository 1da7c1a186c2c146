#include "structure/modes/switches.h"

#include <algorithm>
#include <array>
#include <set>

#include "structure/modes/surfaces.h"
#include "symbolic/steps.h"
#include "symbolic/walk.h"

namespace orrery::structure {
namespace {

using symbolic::Rewriter;

bool isContinuous(const Analysis& analysis, const Equation& equation) {
  return !equation.assigns && !equation.tick && analysis.isReal(equation);
}

void dropZeroParameters(Analysis& analysis) {
  Graph& graph = analysis.graph;
  Rewriter rewrite(graph, Rewriter::Symbols::Atomic, [&](NodeId id) {
    const VariableId index = analysis.variableOf(id);
    const bool zero = index && graph.type(id) == ir::Scalar::Real && analysis.variable(index).value == 0 &&
                      analysis.variable(index).role == Role::Parameter;
    return zero ? Graph::kZero : NodeId();
  });
  for (Equation& equation : analysis.model.equations) {
    equation.left = rewrite(equation.left);
    equation.right = rewrite(equation.right);
  }
}

/// The nodes whose values the roots are computed from, operands first. Conditions are left out.
std::vector<NodeId> valueNodes(const Graph& graph, std::span<const NodeId> roots) {
  std::vector<NodeId> nodes;
  symbolic::visit(graph, roots, [&](NodeId id) {
    if (isInvariant(graph, id) || graph.type(id) == ir::Scalar::Boolean) return false;
    nodes.push_back(id);
    return !symbolic::isSymbol(graph.op(id));
  });
  std::ranges::sort(nodes);
  return nodes;
}

std::vector<NodeId> unknownsIn(const Graph& graph, NodeId root) {
  std::vector<NodeId> nodes = valueNodes(graph, {&root, 1});
  std::erase_if(nodes, [&](NodeId id) {
    return !symbolic::isSymbol(graph.op(id)) || id == Graph::kTime ||
           graph.variability(id) != ir::Variability::Continuous;
  });
  return nodes;
}

/// What multiplies something else that varies. In `(1 - k)*x`, k counts too.
std::set<NodeId> factorsOf(const Graph& graph, std::span<const NodeId> nodes) {
  std::set<NodeId> factors;
  for (const NodeId id : nodes) {
    if (graph.op(id) != Op::Multiply) continue;
    const std::span<const NodeId> operands = graph.operands(id);
    if (isInvariant(graph, operands[0]) || isInvariant(graph, operands[1])) continue;
    for (const NodeId factor : operands) {
      factors.insert(factor);
      const NodeId sum = graph.op(factor) == Op::Negate ? graph.operand(factor, 0) : factor;
      if (graph.op(sum) == Op::Subtract) factors.insert(graph.operands(sum).begin(), graph.operands(sum).end());
    }
  }
  return factors;
}

/// Whether it keeps its value from one event to the next.
bool lasts(const Graph& graph, NodeId condition) {
  bool momentary = false;
  symbolic::visit(graph, {&condition, 1}, [&](NodeId id) {
    momentary = momentary || graph.op(id) == Op::Sample || id == Graph::kInitial || id == Graph::kTerminal;
    return true;
  });
  return !momentary && graph.variability(condition) == ir::Variability::Discrete;
}

/// The residual with every switch in its other position, unless that would bring in another derivative.
NodeId leakOf(const Analysis& analysis, const Equation& equation, Rewriter& opposite) {
  const NodeId leak = opposite(analysis.residual(equation));
  const auto isRate = [&](NodeId id) { return analysis.graph.op(id) == Op::Der; };
  return std::ranges::any_of(symbolic::symbols(analysis.graph, leak), isRate) ? NodeId() : leak;
}

/// A relation whose sides are equal throughout a mode must not fold, since either of its values may be the right one.
void keepRelations(Analysis& analysis) {
  Graph& graph = analysis.graph;
  const VariableId zero = analysis.addInput("zero", ir::Variability::Continuous);
  Rewriter rewrite(graph, Rewriter::Symbols::Atomic, {}, [&](NodeId, NodeId id) {
    const std::span<const NodeId> sides = graph.operands(id);
    if (!symbolic::isRelation(graph.op(id)) || !graph[id].events || std::ranges::count(sides, Graph::kTime) > 0)
      return id;
    return graph.rebuild(id, std::array{graph.add(sides[0], analysis.node(zero)), sides[1]});
  });
  for (Equation& equation : analysis.model.equations) {
    if (!analysis.isReal(equation)) equation.right = rewrite(equation.right);
  }
}

/// A delay in a branch that is left out must go on recording its input.
void keepDelays(Analysis& analysis, std::span<const NodeId> nodes) {
  for (const NodeId id : nodes) {
    if (analysis.graph.op(id) != Op::Delay) continue;
    const flat::Origin origin{analysis.graph.range(id), {}};
    const VariableId delayed = analysis.addVariable("delayed", origin, ir::Scalar::Real, Role::Continuous);
    analysis.model.equations.push_back({analysis.node(delayed), id, origin});
  }
}

std::vector<NodeId> continuousNodes(const Analysis& analysis) {
  std::vector<NodeId> sides;
  for (const Equation& equation : analysis.model.equations) {
    if (isContinuous(analysis, equation)) sides.insert(sides.end(), {equation.left, equation.right});
  }
  return valueNodes(analysis.graph, sides);
}

/// A `min` or `max` as the `if` that it is.
NodeId asBranches(Graph& graph, NodeId id) {
  if (graph.op(id) != Op::Min && graph.op(id) != Op::Max) return id;
  const NodeId a = graph.operand(id, 0);
  const NodeId b = graph.operand(id, 1);
  return graph.ifElse(graph.apply(graph.op(id) == Op::Min ? Op::Less : Op::Greater, a, b), a, b);
}

}  // namespace

void giveSwitchesEvents(Analysis& analysis) {
  Graph& graph = analysis.graph;
  for (Equation& equation : analysis.model.equations) {
    const auto chooses = [&](NodeId side) {
      const Op op = graph.op(side);
      return op == Op::Min || op == Op::Max || (op == Op::If && symbolic::stepsWithoutEvent(graph, side));
    };
    const auto fits = [&](NodeId side) { return chooses(side) || isInvariant(graph, side); };
    if (!fits(equation.left) || !fits(equation.right) || !isContinuous(analysis, equation)) continue;
    const std::array sides = {asBranches(graph, equation.left), asBranches(graph, equation.right)};
    const NodeId choice = chooses(sides[0]) ? sides[0] : sides[1];
    if (graph.op(choice) != Op::If || symbolic::hasDomain(graph, sides)) continue;
    const NodeId condition = graph.operand(choice, 0);
    const auto unknownsWhere = [&](bool value) {
      const NodeId residual = graph.subtract(sides[0], sides[1]);
      return unknownsIn(graph, symbolic::substitute(graph, residual, condition, Graph::boolean(value)));
    };
    const std::vector<NodeId> taken = unknownsWhere(true);
    const std::vector<NodeId> other = unknownsWhere(false);
    if (taken.empty() || other.empty() || taken == other) continue;
    Rewriter announce(graph, Rewriter::Symbols::Atomic, {}, [&](NodeId, NodeId id) {
      const bool orders = isInequality(graph.op(id));
      return orders && !graph[id].events ? withEvents(graph, id, equation.origin.range) : id;
    });
    const NodeId announced = announce(condition);
    equation.left = symbolic::substitute(graph, sides[0], condition, announced);
    equation.right = symbolic::substitute(graph, sides[1], condition, announced);
  }
}

std::vector<NodeId> findSwitches(Analysis& analysis) {
  dropZeroParameters(analysis);
  Graph& graph = analysis.graph;
  const std::vector<NodeId> nodes = continuousNodes(analysis);
  std::set<NodeId> factors = factorsOf(graph, nodes);
  for (const Equation& equation : analysis.model.equations) {
    if (factors.contains(equation.left)) factors.insert(equation.right);
  }
  std::vector<NodeId> conditions;
  for (const NodeId id : nodes) {
    if (graph.op(id) == Op::Variable && graph.variability(id) == ir::Variability::Discrete && factors.contains(id)) {
      for (const NodeId value : {Graph::kZero, Graph::kOne}) conditions.push_back(graph.apply(Op::Equal, id, value));
    }
    if (graph.op(id) != Op::If) continue;
    const std::span<const NodeId> parts = graph.operands(id);
    if (std::ranges::count(conditions, parts[0]) > 0 || !lasts(graph, parts[0])) continue;
    const bool vanishes = factors.contains(id) && std::ranges::count(parts, Graph::kZero) > 0;
    if (vanishes || unknownsIn(graph, parts[1]) != unknownsIn(graph, parts[2])) conditions.push_back(parts[0]);
  }
  return conditions;
}

std::vector<VariableId> fixSwitches(Analysis& analysis, const std::vector<bool>& positions) {
  Graph& graph = analysis.graph;
  const std::vector<NodeId> conditions = findSwitches(analysis);
  const std::vector<NodeId> nodes = continuousNodes(analysis);
  Rewriter chosen(graph);
  Rewriter opposite(graph);
  for (std::size_t k = 0; k < conditions.size(); ++k) {
    chosen.set(conditions[k], Graph::boolean(positions[k]));
    opposite.set(conditions[k], Graph::boolean(!positions[k]));
    const std::span<const NodeId> sides = graph.operands(conditions[k]);
    if (positions[k] && graph.op(conditions[k]) == Op::Equal && graph.isConstant(sides[1]))
      chosen.set(sides[0], sides[1]);
  }
  for (Equation& equation : analysis.model.equations) {
    if (!isContinuous(analysis, equation)) continue;
    const NodeId left = chosen(equation.left);
    const NodeId right = chosen(equation.right);
    if (left == equation.left && right == equation.right) continue;
    // A factor that has become a constant must be put in, for the structure to show.
    if (left != equation.left || !isInvariant(graph, right) || !isInvariant(graph, opposite(equation.right)))
      equation.leak = leakOf(analysis, equation, opposite);
    equation.left = left;
    equation.right = right;
  }
  std::vector<VariableId> variables;
  for (const NodeId condition : conditions) {
    variables.push_back(analysis.addCondition(analysis.system.print(condition), condition));
  }
  keepDelays(analysis, nodes);
  keepRelations(analysis);
  return variables;
}

}  // namespace orrery::structure
