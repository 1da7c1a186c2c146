#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <unordered_map>
#include <vector>

#include "structure/graph/incidence.h"
#include "structure/sorted_system.h"

/// What the stages of `sort` work on and hand to each other.
namespace orrery::structure {

using flat::scalar::Action;
using flat::scalar::Role;
using symbolic::Graph;
using symbolic::Op;

struct Family {
  Equation equation;
  std::vector<int> sizes;
};

struct EquationSet {
  Equations equations;
  std::vector<Family> families;
};

enum class Status : std::uint8_t {
  Known,  ///< No equation is needed for it: a parameter, a selector, an alias, or out of use.
  Unknown,
  State,
};

/// The values of `Traits::startDoubt` that are no depth in the instance tree.
constexpr int kFixedStart = std::numeric_limits<int>::min();
constexpr int kNoStart = std::numeric_limits<int>::max();

struct Traits {
  Status status = Status::Known;
  bool assigned = false;        ///< An equation that `assigns` defines it.
  bool differentiated = false;  ///< The model's own text has its derivative.
  bool introduced = false;      ///< A derivative that only index reduction asked for.
  bool startsFixed = false;     ///< Initialization leaves it alone, as it does clocked variables.
  int startDoubt = kNoStart;    ///< Of two start values, the less doubtful wins.
  VariableId derivative = {};
  VariableId primitive = {};  ///< The variable whose derivative it is.
  NodeId alias = {};
  NodeId tick = {};  ///< Of its clock partition.
};

/// A clock partition with derivatives, which is discretized once its states are known.
struct SolverPartition {
  NodeId tick;
  NodeId step;  ///< The time since the tick before; zero at the first.
  std::string method;
  flat::Origin origin;
  std::vector<VariableId> inputs;  ///< The variables that hold what it samples.
};

struct Analysis {
  Analysis(flat::scalar::System& scalarSystem, Diagnostics& messages);

  int variableCount() const { return static_cast<int>(traits.size()); }
  Handles<VariableId> variables() const { return traits.ids(); }
  flat::scalar::Variable& variable(VariableId index) const { return system.variables[index]; }
  NodeId node(VariableId index) const { return system.node(index); }
  VariableId variableOf(NodeId id) const { return flat::scalar::variableOf(graph, id); }
  NodeId residual(const Equation& equation) const { return graph.subtract(equation.left, equation.right); }
  bool isReal(const Equation& equation) const;
  NodeId startOf(VariableId index) const { return system.startOf(index); }
  /// The variable of which it is a derivative of any order, or else itself.
  VariableId baseOf(VariableId index) const;

  VariableId addVariable(std::string name, const flat::Origin& origin, ir::Scalar type, Role role);
  /// A Real that no equation determines, since the runtime sets it.
  VariableId addInput(std::string name, ir::Variability variability);
  /// A Boolean, and the equation that gives it this value.
  VariableId addCondition(std::string name, NodeId value);
  /// A run of Reals that share one name. Returns the first.
  VariableId addVariables(std::string name, const flat::Origin& origin, int count);
  /// The variable for its derivative, which is made if there is none.
  VariableId derivativeOf(VariableId index);
  /// Appends the family's equations one by one.
  void expand(const Family& family, Equations& equations) const;

  /// Every expression of the equations, actions, state sets and surfaces.
  std::vector<NodeId*> expressions();
  /// The variables of which those take the `pre` value (`Op::Pre`) or the derivative (`Op::Der`).
  ByVariable<bool> operandsOf(Op op);
  /// As `symbolic::symbols`, but remembered.
  const std::vector<NodeId>& symbolsOf(NodeId call);

  flat::scalar::System& system;
  Graph& graph;
  Diagnostics& diagnostics;
  Handles<VariableId> written;  ///< The variables that the scalar system came with.
  EquationSet model;
  EquationSet initial;
  std::vector<Action> actions;
  std::vector<Action> initialActions;
  ByVariable<Traits> traits;
  std::vector<Differentiation> differentiations;
  std::vector<StateSet> stateSets;
  std::vector<ClockPartition> clocks;
  std::vector<SolverPartition> solverPartitions;
  std::vector<Surface> surfaces;
  vm::Variant variant;
  std::unordered_map<NodeId, std::vector<NodeId>> callSymbols;  ///< For `symbolsOf`.
};

void appendExpressions(EquationSet& set, std::vector<NodeId*>& expressions);
void appendExpressions(std::vector<Action>& actions, std::vector<NodeId*>& expressions);
void appendExpressions(std::vector<StateSet>& sets, std::vector<NodeId*>& expressions);
void appendExpressions(std::vector<Surface>& surfaces, std::vector<NodeId*>& expressions);
std::vector<NodeId> valuesOf(const std::vector<NodeId*>& expressions);

bool hasFreeParameter(const Analysis& analysis, NodeId expression);

/// Such a call may have thousands of outputs, whose equations must not each go through all of its arguments.
inline bool isWideCall(const Graph& graph, NodeId id) {
  return graph.op(id) == Op::Call && graph.operands(id).size() > 64;
}

inline bool isInvariant(const Graph& graph, NodeId id) { return graph.variability(id) <= ir::Variability::Parameter; }

}  // namespace orrery::structure
