#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "flat/scalar/system.h"
#include "vm/state_choice.h"
#include "vm/variant.h"

/// The sorted system: what to compute, in which order, to initialize a model and to find its derivatives.
///
/// Variables are those of the scalar system, which gains helpers: every derivative is a variable of its own. The only
/// symbols left in expressions are Time, Variable, Element and Pre. Der, Previous, Initial, Homotopy and the clock
/// operators are gone, and so are the eliminated variables. A variable's `role`, not its node's variability, tells
/// whether it is discrete.
///
/// A run goes:
///  1. Compute `System::parameters` from their bindings.
///  2. Set every other variable to its `start`, or to zero (false, "") without one, free parameters first.
///  3. Run `initialization`, which has no Pre, Delay, Sample or Terminal, with relations taken literally. What it does
///     not assign keeps its start value. Free parameters are known from here on.
///  4. Run `initialActions`, choose the states of each `StateSet`, and set pre(v) to v.
///  5. Iterate `simulation` to a fixed point, as at any event, and integrate.
namespace orrery::structure {

using flat::scalar::ByVariable;
using flat::scalar::VariableId;
using symbolic::NodeId;

/// A position in a list of `Equations`: that of the sorted system, unless another is named.
using EquationId = Handle<struct EquationTag>;

/// An equation after alias elimination. Blocks name theirs, for messages and explanations.
struct Equation {
  enum class Kind : std::uint8_t {
    Model,
    Initial,     ///< An initial equation, or a start value that is fixed or assumed.
    Derivative,  ///< Index reduction made it.
    Generated,   ///< It makes a clock tick, or ties a state set to its candidates.
  };
  NodeId left;
  NodeId right;
  flat::Origin origin;
  Kind kind = Kind::Model;
  bool assigns = false;    ///< It can be solved only for `left`, a Variable.
  EquationId source = {};  ///< Only during index reduction: the equation of the model whose derivative it is.
  NodeId tick = {};        ///< In a clocked partition, the Boolean variable that is true while its clock ticks.
  /// Only before index reduction, in an equation that a switch has chosen: the residual of the one that it has not.
  /// A trace of it decides what ideal switches leave open, as the leakage of real ones does.
  NodeId leak = {};
  NodeId slopeGap = {};  ///< Of `y = semiLinear(x, a, b)`, while aliases are eliminated: `a - b`.
};

using Equations = Table<EquationId, Equation>;

/// What index reduction did to one equation.
struct Differentiation {
  Equation original;
  std::vector<Equation> derivatives;  ///< The first, the second and so on.
  /// Its variables whose derivatives the model itself uses. Without any, it defines a variable of another constraint.
  std::vector<VariableId> constrained;
};

struct Assignment {
  VariableId variable = {};
  NodeId value;
  EquationId equation = {};
};

struct Residual {
  NodeId value;
  EquationId equation = {};
};

struct MatrixEntry {
  int row = 0;
  int column = 0;
  NodeId value;
};

/// A torn algebraic loop. Given the `unknowns`, `inner` computes the loop's other Reals; then the `residuals`, as many
/// as the unknowns, must be zero. While it is solved, relations and roundings with `events` and the variables in
/// `discrete` are held. At events and in initialization they are then brought up to date, and the loop is solved again
/// until none changes. A loop of discrete variables alone has no unknowns.
struct Loop {
  /// The residuals are affine in the unknowns, so one Newton step from any point solves it.
  bool linear = false;
  /// `inner` may magnify errors by more than the compiler can tell, so the runtime must be able to undo the tearing.
  bool mayMagnify = false;
  std::vector<VariableId> unknowns;
  std::vector<Assignment> inner;
  std::vector<Residual> residuals;
  std::vector<Assignment> discrete;
  /// Of several roots, the one is meant that is nearest to the start values of these unknowns and inner variables.
  std::vector<VariableId> guides;
  /// The inner variables in which some equation is not linear. With the unknowns, they tell one root from another.
  std::vector<VariableId> nonlinear;

  /// After `inner`, `tangents` sets scratch variables, and `jacobian` lists the nonzero derivatives of residuals (rows)
  /// by unknowns (columns). Those of a linear loop need neither the unknowns nor `inner`. If `jacobian` is empty, the
  /// runtime differentiates the code.
  std::vector<Assignment> tangents;
  std::vector<MatrixEntry> jacobian;
  /// For a large loop, as in `vm::Loop`. `entries` is empty if there is a `jacobian`.
  std::vector<std::pair<int, int>> entries;
  std::vector<std::pair<int, int>> untornEntries;
};

/// `target`, an Element, gets `value` for each combination of the counters (see `flat::scalar::Family`), in any order.
struct FamilyAssignment {
  NodeId target;
  NodeId value;
  std::vector<int> sizes;
  EquationId equation = {};
};

struct Block {
  // Each is null unless the block is of that kind.
  const Assignment* assignment() const { return std::get_if<Assignment>(&work); }
  const FamilyAssignment* family() const { return std::get_if<FamilyAssignment>(&work); }
  const Loop* loop() const {
    const auto* shared = std::get_if<std::shared_ptr<const Loop>>(&work);
    return shared != nullptr ? shared->get() : nullptr;
  }

  /// A loop lies elsewhere, since most blocks are far smaller, and initialization may have it too.
  std::variant<Assignment, FamilyAssignment, std::shared_ptr<const Loop>> work;
  /// If there is one, the block runs only while this Boolean variable is true, and its variables otherwise keep their
  /// values. It is true only in one pass of an event iteration.
  NodeId tick = {};
};

struct State {
  VariableId variable = {};
  VariableId derivative = {};  ///< A block of `simulation` computes it, unless it is a state itself.
};

/// States that are chosen during the run. Equations in `simulation` tie `states[k]` to the candidate whose position is
/// in the Integer variable `selectors[k]`, which no block assigns. After initialization and after each step, evaluate
/// `constraints` and call `vm::chooseStates`. If it changes the choice, store the selectors, set each state to the
/// value of its candidate, and restart the integrator. The choice changes no result, so this is no event.
struct StateSet {
  std::vector<VariableId> states;  ///< They are among `SortedSystem::states` too.
  std::vector<VariableId> selectors;
  std::vector<VariableId> candidates;
  /// The Jacobian of the constraints. Its columns are `dependentCount` variables that are never states, then the
  /// candidates.
  std::vector<MatrixEntry> constraints;
  int dependentCount = 0;

  vm::ConstraintPattern pattern() const;
};

/// The equations that one clock drives.
struct ClockPartition {
  VariableId tick = {};  ///< The Boolean variable in `Block::tick`.
  std::string description;
  flat::Origin origin;
  std::vector<VariableId> variables;
};

/// A variable, or a derivative of one, whose own derivative the equations use.
struct Store {
  VariableId variable = {};
  int derivative = 0;
};

/// A constraint on stores that may be off. `levels` are the inputs that say by how much, how fast that changes, and so
/// on.
struct Slip {
  Equation constraint;
  std::vector<VariableId> levels = {};
};

/// Where conditions switch, and the model may slide or rest. See `vm::Surface`.
struct Surface {
  std::string name;  ///< The same in every variant.
  std::string condition;
  SourceRange place;
  int order = 1;
  std::vector<NodeId> levels;
  VariableId bias = {};
  VariableId share = {};
};

struct SortedSystem {
  /// An extension of what was sorted, with further helpers and assumptions, and with the attributes of aliases merged.
  std::shared_ptr<flat::scalar::System> system;
  Equations equations;

  /// Each block needs only parameters, time, states, selectors, pre values and what earlier blocks compute. The value
  /// operands of Delay and SpatialDistribution are the exception: they may be computed later.
  std::vector<Block> simulation;
  std::vector<Block> initialization;
  /// The Real that goes from 0 (simplified) to 1 (actual) in `initialization`; none if it has no homotopy. It starts
  /// at 1.
  VariableId homotopy = {};

  std::vector<State> states;  ///< In the order of their variables.
  std::vector<StateSet> stateSets;
  std::vector<ClockPartition> clocks;
  std::vector<Differentiation> differentiations;

  int commonCount = 0;  ///< The variables before this number are the same in every variant.
  std::vector<Store> stores;
  std::vector<VariableId> switches;  ///< For each of `Variant::positions`, the Boolean that tells what it should be.
  std::vector<Surface> surfaces;
  std::vector<Slip> slips;

  std::vector<flat::scalar::Action> actions;  ///< The target of a Reinit is a state, or a candidate in a set.
  /// They have the symbols of `initialization`, and include the checks of redundant initial conditions.
  std::vector<flat::scalar::Action> initialActions;

  /// Of a variable that was eliminated, what it equals: plus or minus another, or an expression of parameters.
  ByVariable<NodeId> aliases;
  ByVariable<VariableId> derivatives;  ///< The variable that is its derivative, if any is.
  int unknownCount = 0;                ///< Of the model as written.
  /// States, `pre` values and parameters that take their start values because nothing else determines them.
  std::vector<VariableId> assumedStarts;
  std::vector<VariableId> looseStores;  ///< See `vm::System::looseStores`.

  /// What to evaluate for a variable or one of its derivatives. No node if nothing computes that derivative.
  NodeId valueOf(VariableId variable, int order = 0) const;
  /// The inverse of `derivatives`.
  ByVariable<VariableId> primitives() const;
};

/// The result does not refer to `scalar`, which may be dropped or sorted again.
SortedSystem sort(const flat::scalar::System& scalar, Diagnostics& diagnostics, const vm::Variant& variant = {});
/// The same, for a system that is no longer needed, and so is not copied.
SortedSystem sort(flat::scalar::System&& scalar, Diagnostics& diagnostics, const vm::Variant& variant = {});

/// The conditions that `Variant::positions` stand for. It adds helpers to `system` too.
std::vector<NodeId> switchesOf(flat::scalar::System& system);

/// States, aliases, and the blocks in order.
std::string dump(const SortedSystem& sorted);

}  // namespace orrery::structure
