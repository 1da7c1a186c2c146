#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "base/source.h"
#include "vm/code.h"
#include "vm/slot_list.h"
#include "vm/state_choice.h"
#include "vm/watch.h"

/// All that the runtime knows of a model: code, and the meaning of its slots. It is plain, constant data. A `source` is
/// a number that stands for a place in the model; only the compiler's side can say which.
namespace orrery::vm {

/// In place of a slot that does not exist.
constexpr int kNoSlot = -1;
constexpr int kNoSource = -1;

/// What the code of a model asks of the runtime, through `Host::serve`.
enum class Service : std::uint8_t {
  Solve,      ///< loop: solves it with its relations held.
  Settle,     ///< loop: the same, then watches its relations; at an event, until they agree with the solution.
  Delay,      ///< delay, delay time: gives the delayed value.
  Transport,  ///< transport, end (0 or 1), position: gives the value at that end.
  Reinit,     ///< slot, value: takes effect after the pass.
  Terminate,  ///< the number of the action, message
};

/// A relation or rounding that holds its value between events.
struct Crossing {
  enum class Kind : std::uint8_t {
    Relation,  ///< `watched` is its left side less its right.
    Rounding,  ///< `watched` is its operand.
    Timer,     ///< It compares the time with a discrete value, which is `watched`.
  };
  Kind kind = Kind::Relation;
  ir::Op op = ir::Op::Less;  ///< `Div` truncates.
  bool timeFirst = false;    ///< A timer has the time on its left.
  int source = 0;
  int held = 0;
  int watched = 0;  ///< `monitor` leaves it alone in a branch that is not taken.

  /// Of a relation: the sign that `watched` has while the relation has this value.
  double side(double value) const { return (op == ir::Op::Less || op == ir::Op::LessEqual) == (value != 0) ? -1 : 1; }
};

struct Sample {
  int source = 0;
  int due = 0;
  int start = 0;
  int interval = 0;
};

/// `record` sets the input, the delay time and its upper limit. The runtime sets the rest.
struct Delay {
  int source = 0;
  int serial = 0;  ///< The same in every variant.
  int output = 0;
  int input = 0;
  int delay = 0;
  int longest = 0;
  int phase = 0;          ///< How far the output has come through the input's history.
  bool constant = false;  ///< The delay time is a parameter.
};

/// A `spatialDistribution`. `record` sets its operands, in their order.
struct Transport {
  int source = 0;
  int outputs = 0;  ///< Two.
  int operands = 0;
  int pointCount = 0;
};

/// The slots of a variable's attributes.
struct Attributes {
  int start = kNoSlot;
  int nominal = kNoSlot;
  int min = kNoSlot;
  int max = kNoSlot;

  bool operator==(const Attributes&) const = default;
};

/// The `min` and `max` of consecutive variables, whose values lie in consecutive slots.
struct Bound {
  int variable = 0;
  int slot = 0;
  int count = 1;
  Attributes attributes;
};

/// A torn algebraic loop.
struct Loop {
  bool linear = false;
  RoutineId residuals;  ///< From the unknowns, sets the inner variables and the residuals.
  RoutineId jacobian;   ///< After `residuals`, sets the values of `entries`. There may be none.
  RoutineId update;     ///< Watches the relations and assigns the discrete variables. There may be none.
  SlotList unknowns;
  int residualSlots = 0;
  /// If there are any `inner`, the runtime keeps here how large each residual may be without a closer look.
  int allowanceSlots = 0;
  /// Two slots: the slot of the variable that was largest then, and its size. If it shrinks, so do the allowances.
  int referenceSlots = 0;
  /// Only in a nonlinear loop with `inner`. While the first slot is set, `residuals` leaves those variables as they
  /// are, and stores what it would assign to them in the next slots.
  int untornSlots = kNoSlot;
  int jacobianSlots = 0;
  int orientation = 0;  ///< The runtime keeps the sign of the determinant here.
  /// The rows and columns where the Jacobian may be nonzero, with ascending rows. If there are none, all may be.
  std::vector<std::pair<int, int>> entries;
  /// The same where the variables in `inner` are unknowns too, and their assignments equations, after the others.
  std::vector<std::pair<int, int>> untornEntries;
  std::vector<Attributes> attributes;  ///< Of the unknowns.
  std::vector<Bound> inner;            ///< The variables that `residuals` assigns, if they may magnify errors.
  SlotList nonlinear;                  ///< Those of them in which some equation is not linear.
  bool initial = false;                ///< It is part of the initialization, and so chooses among its roots.
  std::vector<Bound> guides;           ///< The variables whose start values tell which root is meant.
  SlotList relations;                  ///< Their held values.
  SlotList discrete;
};

/// States that are chosen during the run. Each state equals the candidate whose position is in its selector.
struct StateSet {
  ConstraintPattern pattern;
  int constraints = 0;  ///< The first slot of the pattern's values.
  std::vector<int> states;
  std::vector<int> selectors;
  std::vector<int> candidates;
};

/// Variables and their `pre` values, in the same order.
struct PreSlots {
  SlotList variables;
  SlotList previous;
};

/// Where a result is read: `factor` times a slot, or with no slot, `factor` itself.
struct Reading {
  int slot = kNoSlot;
  double factor = 1;
  bool varies = false;

  double in(const double* slots) const { return slot != kNoSlot ? factor * slots[slot] : factor; }
};

/// Where conditions switch: `levels[0]` is zero there, and each further level is the derivative of the one before.
/// `derivatives` computes them. The conditions add `bias` to the first level, so a large one forces them to a side. An
/// event comes when `share` leaves the range from 0 to 1.
struct Surface {
  std::string name;  ///< The same in every variant.
  SourceRange place;
  std::vector<int> levels;
  int bias = 0;
  int share = 0;
};

/// Where a square matrix may be nonzero, by compressed rows. Each row's columns ascend and include the diagonal.
struct Sparsity {
  std::vector<int> rowStarts;
  std::vector<int> columns;
};

struct System {
  Program code;

  // Once, in this order.
  RoutineId parameters;  ///< With `updating` set, it makes no objects and no impure calls, and may be run again.
  RoutineId starts;      ///< Also the attributes.
  RoutineId initialization;
  RoutineId initialActions;  ///< Also does the work of `record`.
  RoutineId constants;       ///< What depends on parameters alone, taken out of the routines below.

  RoutineId derivatives;
  /// Watches the crossings, and computes what the next three need. With `updating` set, it is one pass of an event.
  RoutineId monitor;
  RoutineId eventActions;  ///< After each pass.
  RoutineId checks;        ///< At each accepted point.
  RoutineId record;        ///< The inputs of delays and transports, and the constraints of state sets.
  RoutineId outputs;       ///< After `monitor`, computes everything else.

  RoutineId assumptions;  ///< After `parameters`, sets `assumptionsHold`.
  int assumptionsHold = 0;

  int variables = 0;  ///< The slot of variable 0. The others follow.
  int time = 0;
  /// What timers take for the time: `time >= t` reads the first, and `time > t` the second. At an event they lie just
  /// ahead, so that the relation has its value after the instant.
  int horizon = 0;
  int strictHorizon = 0;
  int terminal = 0;
  int updating = 0;
  int deadBand = 0;        ///< While updating, a relation whose sides are closer than this keeps its value.
  int replaying = 0;       ///< Delays keep their outputs.
  int atRow = 0;           ///< Impure calls are skipped, since the frame has their results.
  int homotopy = kNoSlot;  ///< It goes from 0 (simplified) to 1 (actual) in `initialization`.

  SlotList states;
  SlotList rates;
  std::vector<std::pair<int, int>> nominals;  ///< The states that have one, each with its slot.
  PreSlots discretePre;
  PreSlots continuousPre;
  PreSlots unannounced;  ///< The part of `discretePre` that can change with no relation to announce it.
  SlotList held;         ///< All that changes only at events, or with the choice of states.
  SlotList frame;        ///< With `held`, all that is needed to compute any variable.
  SlotList computed;     ///< What the blocks of the simulation assign.
  SlotList rateInputs;   ///< The part of `held` that `derivatives` reads.

  std::vector<Crossing> crossings;
  std::vector<Sample> samples;
  std::vector<Delay> delays;
  std::vector<Transport> transports;
  std::vector<Loop> loops;
  std::vector<StateSet> stateSets;
  std::vector<Surface> surfaces;
  /// For each constraint that may be off: the slot of that amount, of its derivative, and so on.
  std::vector<std::vector<int>> slips;
  SlotList switches;  ///< What each of `Variant::positions` should be.
  /// Variables whose derivatives the model uses, which are no states, and which an event could make jump.
  SlotList dependentStores;
  bool storesJumpAtKinks = false;  ///< They could also jump where no event announces it.
  SlotList looseStores;  ///< They are empty before the start, although the constraints may not let them stay so.
  std::vector<Bound> parameterBounds;
  std::vector<Bound> variableBounds;
  bool hasChecks = false;
  bool hasInitialEquations = false;  ///< Besides start values that are fixed.

  // What `derivatives`, `monitor` and `outputs` leave to be watched.
  WatchList rateWatches;
  WatchList monitorWatches;
  WatchList outputWatches;
};

}  // namespace orrery::vm
