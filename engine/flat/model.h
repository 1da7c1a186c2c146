#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/handle.h"
#include "ir/module.h"

/// The flat model: variables and equations with no hierarchy, connections or records left, but arrays still whole.
namespace orrery::flat {

using ComponentId = Handle<struct ComponentTag>;
/// A position in `Model::variables`. Its number is the `index` of an `ir::Op::Variable`, and the `slot` of an instance.
using VariableId = Handle<struct FlatVariableTag>;

/// One node of the instance tree. The first is the model itself, with an empty path.
struct Component {
  std::string path;  ///< "pendulum[1].revolute"
  /// Full names of its class, then of every class that this extends. They lie in `Model::classLists`.
  std::span<const std::string> classes;
  ComponentId parent;
  SourceRange declaration;
};

struct Origin {
  enum class Kind : std::uint8_t { Equation, Binding, Connection };
  SourceRange range;
  ComponentId component;
  Kind kind = Kind::Equation;
};

enum class StateSelect : std::uint8_t { Never, Avoid, Default, Prefer, Always };
enum class Causality : std::uint8_t { None, Input, Output };

/// One entry, which stands for all elements of a variable.
template <class Choice>
std::span<const Choice> forAll(Choice choice) {
  static constexpr std::array kChoices = {Choice(0), Choice(1), Choice(2), Choice(3), Choice(4)};
  return {&kChoices[static_cast<std::size_t>(choice)], 1};
}

/// A scalar or array of one primitive type.
struct Variable {
  std::string name;  ///< "r[1].p.v"; the variable's own subscripts are not part of it.
  ir::Type type;
  /// Discrete for all but Reals, and for Reals declared `discrete` or assigned in a `when`.
  ir::Variability variability = ir::Variability::Continuous;
  Causality causality = Causality::None;  ///< As declared, at any depth.
  bool flow = false;
  bool isProtected = false;
  /// Its notation lets it begin at `start` unless something else determines it, so no initial condition is missing.
  bool startsByDefault = false;
  Origin origin;
  std::string_view description;  ///< It lies in the syntax tree, or is interned.

  /// The value of a constant or parameter. Null if initialization finds it (`fixed = false`), and for other variables,
  /// whose bindings are among the equations. It may depend on parameters that initialization finds.
  const ir::Expr* binding = nullptr;
  /// Its value shaped the model or it asks for `Evaluate`, so a new value means compiling again. `binding` is then a
  /// Literal.
  bool structural = false;
  /// Final, protected or constant: the user cannot give it another value.
  bool final = false;
  /// A parameter that a live run may take away from zero, so that no product with it is dropped.
  bool mayLeaveZero = false;
  /// It serves to steer a live run, and is no concern of the user's.
  bool isHidden = false;
  /// Of a top-level input that nothing determines: the value that it has unless it is set.
  const ir::Expr* restingValue = nullptr;

  // Each attribute is null, a scalar that holds for every element, or an array of the variable's shape.
  const ir::Expr* start = nullptr;
  const ir::Expr* min = nullptr;
  const ir::Expr* max = nullptr;
  const ir::Expr* nominal = nullptr;
  /// How deep in the instance tree `start` was set. Of two aliases, the lower number's start wins.
  int startDepth = 0;
  // Each of these has one entry for all elements, or one for each in the module's arena.
  std::span<const bool> fixed = forAll(false);
  std::span<const StateSelect> stateSelect = forAll(StateSelect::Default);
  Name unit;
  Name displayUnit;
  /// A temperature with `absoluteValue = false`, which converts between units without their offsets.
  bool isDifference = false;

  /// "a.x[1,2]", for a position in row-major order.
  std::string elementName(int element) const;
};

struct Equation;

struct Branch {
  const ir::Expr* condition = nullptr;  ///< Null for `else`.
  std::vector<Equation> body;
};

struct Equation {
  enum class Kind : std::uint8_t {
    /// `left = right`, of one shape. Inside a `when` without a clock, `left` is a variable, perhaps subscripted.
    Equal,
    /// `branches` with as many scalar equations each. Those chosen by structural parameters are resolved already.
    If,
    When,  ///< `branches`; a condition is a Boolean scalar or vector, or a clock.
    /// Iterator `iterator` over the Integer Range `left`, whose operands are Literals; one branch. Only loops past
    /// `limits::kExpandedElements` stay.
    For,
    Action,     ///< `statements` holds one Assert, Terminate, Reinit or Evaluate.
    Algorithm,  ///< `statements`; it defines the whole of every variable that it assigns.
  };
  Kind kind = Kind::Equal;
  Origin origin;
  const ir::Expr* left = nullptr;
  const ir::Expr* right = nullptr;
  int iterator = 0;
  std::vector<Branch> branches = {};
  ir::Block statements = {};
};

/// What the `experiment` annotation gives.
struct Experiment {
  std::optional<double> startTime;
  std::optional<double> stopTime;
  std::optional<double> interval;
  std::optional<double> tolerance;
  std::string solver;
};

/// A number that can be set from outside during a run.
struct Inlet {
  std::string name;  ///< An element of a top-level input, or a hidden name that begins with `$`.
  ir::Type type;
  VariableId parameter;  ///< The variable that is set.
  VariableId held;       ///< The discrete variable that takes its value at each event.
};

/// A body, or a shape of a Lagrangian, that a spring can pull on. The spring holds the point
/// `origin + (offset + s*direction + q)*axes`, where q and s are inlets.
struct Grip {
  std::string inlet;  ///< It is 1 while the spring is attached here.
  std::vector<ComponentId> shapes = {};
  VariableId origin = {};
  VariableId axes = {};
  VariableId offset = {};  ///< A body has neither this nor a direction.
  VariableId direction = {};
  VariableId mass = {};  ///< Only a body has one.
  VariableId point = {};
  VariableId velocity = {};
  VariableId force = {};
};

struct Model {
  std::string name;
  SourceRange range;
  std::unique_ptr<ir::Module> module;
  std::vector<Component> components;
  std::vector<std::vector<std::string>> classLists;
  std::vector<Variable> variables;
  std::vector<Equation> equations;
  std::vector<Equation> initialEquations;
  Experiment experiment;
  // Only in a model that was compiled to be steered.
  std::vector<Inlet> inlets;
  std::vector<Grip> grips;

  Variable& variable(VariableId id) { return variables[id.index]; }
  const Variable& variable(VariableId id) const { return variables[id.index]; }
  VariableId lastVariable() const { return VariableId(variables.size() - 1); }
  /// The whole of a variable, as an expression.
  const ir::Expr* reference(VariableId id, SourceRange range) const;
};

enum class AssertionLevel : std::uint8_t { Warning = 1, Error };

Equation assertion(ir::Module& module, const Origin& origin, const ir::Expr* holds, std::string message,
                   AssertionLevel level);

}  // namespace orrery::flat
