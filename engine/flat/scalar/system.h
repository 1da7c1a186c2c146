#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "base/table.h"
#include "flat/model.h"
#include "symbolic/graph.h"

/// The scalar system: the flat model element by element, over one expression graph. If-equations, when-equations and
/// algorithms have all become plain equations and guarded actions.
namespace orrery::flat::scalar {

using symbolic::NodeId;

/// A position in `System::variables`. Its number is the `index` of the variable's node.
using VariableId = Handle<struct VariableTag>;
template <class T>
using ByVariable = Table<VariableId, T>;

/// The elements of an array are adjacent, so one is found from another.
constexpr VariableId operator+(VariableId variable, int offset) { return VariableId(variable.index + offset); }

/// The variable that a Variable node stands for, and none for any other node.
inline VariableId variableOf(const symbolic::Graph& graph, NodeId id) {
  return graph.op(id) == symbolic::Op::Variable ? VariableId(graph[id].index) : VariableId();
}

enum class Role : std::uint8_t {
  /// A constant or a folded parameter. No equation names it but through an Element. A new value means compiling again.
  Constant,
  Parameter,      ///< Tunable: `binding` is computed before each run, unless the user gives a value.
  FreeParameter,  ///< An unknown of initialization: `fixed = false`, or bound to such by an initial equation.
  Discrete,       ///< Not a Real, or a Real that changes only at events. Clocks are among these.
  Continuous,     ///< Clocked Reals are among these, until the clocks are inferred.
};

/// One scalar. The elements of a flat variable are adjacent, in row-major order.
struct Variable {
  /// Its position in `Model::variables`, or -1 for a helper (a when's condition), which results do not show.
  int source = -1;
  int element = 0;                     ///< Of the flat variable, or for a helper its position in `System::helpers`.
  ir::Scalar type = ir::Scalar::Real;  ///< An enumeration is an Integer here.
  Role role = Role::Continuous;
  StateSelect stateSelect = StateSelect::Default;
  bool fixed = false;
  /// An Element node may reach it. It must keep its place among its neighbours, so it cannot be eliminated.
  bool inFamily = false;
  std::uint16_t depth = 0;  ///< Of an unknown: the dots in its name.
  /// Of a Constant (a Constant or String node) or a Parameter (an expression of Parameters).
  NodeId binding = {};
  // Expressions of parameters, free ones too; no node where the model gives none. `sort` adds default starts.
  NodeId start = {};
  NodeId min = {};
  NodeId max = {};
  NodeId nominal = {};
  /// The present value of a Constant or Parameter. NaN for strings, external objects and what only a run can compute.
  double value = std::numeric_limits<double>::quiet_NaN();
};

struct Helper {
  std::string name;
  Origin origin;
};

/// A when-equation gives each condition c a Boolean helper h, with the equation `h = c`, and each variable the Assign
///     v = if active then value else pre(v),     active = not initial() and h and not pre(h)
/// where `active` holds at initialization only for `when initial()`. So with `Graph::kInitial` replaced by true, the
/// same equations serve initialization, and pre(h) is gone from them. Afterwards, pre(h) must start equal to h.
struct Equation {
  enum class Kind : std::uint8_t {
    Equal,   ///< To be solved for any unknown. Sides of a type other than Real can only be solved for a whole side.
    Assign,  ///< From a `when` or an algorithm: `left` is a Variable, and the equation can be matched only to it.
  };
  NodeId left;
  NodeId right;
  Origin origin;
  Kind kind = Kind::Equal;
  NodeId clock = {};  ///< Of the clocked `when` that it stands in.
};

/// The same equation for every combination of loop counters. Counter k is the node `Iterator` k, and runs from 0 to
/// `sizes[k] - 1`. Conditions on the counters have been resolved by cutting the domain into boxes, one family each, so
/// every Element lies within its array at every point. A family has no events, delays, clocks or impure calls.
struct Family {
  Equation equation;
  std::vector<int> sizes;

  std::int64_t count() const { return ir::elementCount(sizes); }
};

/// The variable that an Element stands for: `first` plus the sum of each stride times its counter.
struct Access {
  VariableId first;
  std::vector<int> strides;
};

struct Action {
  enum class Kind : std::uint8_t {
    Assert,     ///< `value` must be true, or else `message` is reported.
    Terminate,  ///< With `message`.
    Reinit,     ///< Sets the state `target`, a Variable, to `value`.
    Evaluate,   ///< `value` is a Call, made for its effects (or its assertions).
  };
  Kind kind = Kind::Assert;
  Origin origin;
  NodeId guard = symbolic::Graph::kTrue;  ///< Nothing else is evaluated unless this holds.
  NodeId value = {};
  NodeId target = {};
  NodeId message = {};
  bool warning = false;  ///< An Assert of level `warning`.
  /// It stands in a `when`, so `guard` holds only in one pass of an event iteration. Others apply at every step.
  bool atEvents = false;
  NodeId clock = {};  ///< Of the clocked `when` that it stands in.
};

/// The model's equations and actions. Later stages only read them.
struct Sections {
  std::vector<Equation> equations;
  std::vector<Family> families;
  /// Initial equations and algorithms, and the bindings of free parameters. `fixed` starts are not among them.
  std::vector<Equation> initialEquations;
  std::vector<Family> initialFamilies;
  std::vector<Action> actions;         ///< In the model's order.
  std::vector<Action> initialActions;  ///< Once, after initialization.
};

struct System {
  const Model* model = nullptr;  ///< It outlives the system.
  bool isExtract = false;        ///< It holds only some of the model's variables, and has no `firstElement`.
  std::unique_ptr<symbolic::Graph> graph;
  ByVariable<Variable> variables;
  std::vector<VariableId> firstElement;  ///< For each flat variable, its first scalar.
  /// The flat variables that have no scalars, with their values as Literals: large parameter matrices that are only
  /// multiplied. A new value means compiling again.
  std::map<int, const ir::Expr*> matrices;
  /// The functions that multiply their one vector by a constant matrix, each with that matrix.
  std::map<const ir::Function*, const ir::Value*> products;
  std::vector<Helper> helpers;
  std::vector<VariableId> parameters;  ///< Those with `Role::Parameter`, each after all that its binding names.
  std::shared_ptr<Sections> written = std::make_shared<Sections>();

  /// Boolean expressions of Parameters that were taken to be true. If new values make one false, compile again.
  std::vector<NodeId> assumptions;
  /// Each factor of Parameters that is zero now, with what it multiplied. The equations no longer hold these products.
  std::vector<std::pair<NodeId, NodeId>> droppedProducts;

  /// The same system, to which nodes, variables and assumptions can be added without changing this one. It shares what
  /// is `written`, and the operands of the graph.
  System extension() const;

  VariableId variableOf(NodeId id) const { return scalar::variableOf(*graph, id); }
  /// The symbol for a variable, or the value of a Constant.
  NodeId node(VariableId variable) const;
  /// The value of a flat variable among `matrices`, and otherwise null.
  const ir::Value* matrixOf(int source) const;
  /// "a.x[1,2]"
  std::string name(VariableId variable) const;
  const Origin& origin(VariableId variable) const;
  /// Its start attribute, or else the value nearest to its type's default that `min` and `max` allow.
  NodeId startOf(VariableId variable) const;
  VariableId addHelper(std::string name, const Origin& origin, ir::Scalar type, Role role);

  /// The present value of an expression of parameters, if it is known before a run.
  std::optional<double> valueOf(NodeId expression) const;
  /// Whether an expression of parameters is now known not to be zero. If so, that becomes an assumption.
  bool assumeNonzero(NodeId expression);
  /// Whether an expression of parameters names one with `flat::Variable::mayLeaveZero`.
  bool mayLeaveZero(NodeId expression) const;

  std::string print(NodeId expression) const;
  std::string print(const Equation& equation) const;
};

/// `loops` is the number of the family's loops.
Access access(const symbolic::Graph& graph, NodeId element, int loops);
/// Appends the family's equations one by one, the last counter running fastest.
void expand(const System& system, const Family& family, std::vector<Equation>& equations);

struct Options {
  /// Flat variables, parameters, on whose present values no product may be dropped: the inputs of a linearization.
  std::vector<int> perturbed;
};

System scalarize(const Model& model, externals::Context& context, const Options& options = {});

/// Inlines the calls that were kept for their `derivative` annotations or marked `InlineAfterIndexReduction`, in place.
void inlineLateCalls(System& system, std::span<NodeId* const> expressions);

/// What an Output node computes, written out if that can be done at all; or else the node itself.
NodeId inlineCall(System& system, NodeId output);

/// Solves `output = value` for an argument of the call, if an `inverse` annotation tells how. `output` is an Output
/// node, and `argument` one of its call's operands. Gives the expression that `argument` equals, or no node.
NodeId invertCall(System& system, NodeId output, NodeId argument, NodeId value);

/// Variables, equations and actions, a line each.
std::string dump(const System& system);

}  // namespace orrery::flat::scalar
