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
  std::vector<Equation> equations;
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
  int derivative = kNone;
  int primitive = kNone;  ///< The variable whose derivative it is.
  NodeId alias = {};
  NodeId tick = {};  ///< Of its clock partition.
};

/// A clock partition with derivatives, which is discretized once its states are known.
struct SolverPartition {
  NodeId tick;
  NodeId step;  ///< The time since the tick before; zero at the first.
  std::string method;
  flat::Origin origin;
  std::vector<int> inputs;  ///< The variables that hold what it samples.
};

struct Analysis {
  Analysis(flat::scalar::System& scalarSystem, Diagnostics& messages);

  int variableCount() const { return static_cast<int>(traits.size()); }
  flat::scalar::Variable& variable(int index) const { return system.variables[index]; }
  NodeId node(int index) const { return system.node(index); }
  /// The number of a Variable node, and otherwise `kNone`.
  int indexOf(NodeId id) const { return graph.op(id) == Op::Variable ? graph[id].index : kNone; }
  NodeId residual(const Equation& equation) const { return graph.subtract(equation.left, equation.right); }
  bool isReal(const Equation& equation) const;
  NodeId startOf(int index) const { return system.startOf(index); }
  /// The variable of which it is a derivative of any order, or else itself.
  int baseOf(int index) const;

  int addVariable(std::string name, const flat::Origin& origin, ir::Scalar type, Role role);
  /// A Real that no equation determines, since the runtime sets it.
  int addInput(std::string name, ir::Variability variability);
  /// A Boolean, and the equation that gives it this value.
  int addCondition(std::string name, NodeId value);
  /// A run of Reals that share one name. Returns the first.
  int addVariables(std::string name, const flat::Origin& origin, int count);
  /// The variable for its derivative, which is made if there is none.
  int derivativeOf(int index);
  /// Appends the family's equations one by one.
  void expand(const Family& family, std::vector<Equation>& equations) const;

  /// Every expression of the equations, actions, state sets and surfaces.
  std::vector<NodeId*> expressions();
  /// As `symbolic::symbols`, but remembered.
  const std::vector<NodeId>& symbolsOf(NodeId call);

  flat::scalar::System& system;
  Graph& graph;
  Diagnostics& diagnostics;
  int writtenCount;  ///< The variables before this number are those that the scalar system came with.
  EquationSet model;
  EquationSet initial;
  std::vector<Action> actions;
  std::vector<Action> initialActions;
  std::vector<Traits> traits;  ///< For each variable.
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
