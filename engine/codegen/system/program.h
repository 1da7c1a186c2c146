#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "codegen/code.h"
#include "codegen/system/slot_list.h"
#include "structure/sorted_system.h"
#include "symbolic/node_map.h"

namespace orrery::codegen {

using symbolic::NodeId;

/// What the code of a model asks of the runtime, through `Host::serve`.
enum class Service : std::uint8_t {
  Solve,      ///< loop: solves it with its relations held.
  Settle,     ///< loop: the same, then watches its relations; at an event, until they agree with the solution.
  Delay,      ///< delay, delay time: gives the delayed value.
  Transport,  ///< transport, end (0 or 1), position: gives the value at that end.
  Reinit,     ///< slot, value: takes effect after the pass.
  Terminate,  ///< position in `SortedSystem::actions`, message
};

/// A relation or rounding that holds its value between events.
struct Crossing {
  enum class Kind : std::uint8_t {
    Relation,  ///< `watched` is its left side less its right.
    Rounding,  ///< `watched` is its operand.
    Timer,     ///< It compares the time with a discrete value, which is `watched`.
  };
  Kind kind = Kind::Relation;
  symbolic::Op op = symbolic::Op::Less;
  NodeId node;
  int held = 0;
  int watched = 0;  ///< `monitor` leaves it alone in a branch that is not taken.
};

struct SampleSlots {
  NodeId node;
  int due = 0;
  int start = 0;
  int interval = 0;
};

/// `record` sets all but the output.
struct DelaySlots {
  NodeId node;
  int output = 0;
  int input = 0;
  int delay = 0;
  int longest = 0;
  bool constant = false;  ///< The delay time is a parameter.
};

/// A `spatialDistribution`. `record` sets its operands, in their order.
struct TransportSlots {
  NodeId node;
  int outputs = 0;  ///< Two.
  int operands = 0;
  int pointCount = 0;
};

struct LoopCode {
  const structure::Loop* loop = nullptr;
  RoutineId residuals;  ///< From the unknowns, sets the inner variables and the residuals.
  RoutineId jacobian;   ///< After `residuals`, sets the entries of `Loop::jacobian`. There may be none.
  RoutineId update;     ///< Watches the relations and assigns the discrete variables. There may be none.
  SlotList unknowns;
  int residualSlots = 0;
  int jacobianSlots = 0;
  SlotList relations;  ///< Their held values.
  SlotList discrete;
};

/// Variables and their `pre` values, in the same order.
struct PreSlots {
  SlotList variables;
  SlotList previous;
};

/// Where a result is read: `factor` times a slot, or with no slot, `factor` itself.
struct Reading {
  int slot = -1;
  double factor = 1;
  bool varies = false;
};

/// The code of a sorted system, and the meaning of its slots.
struct SystemProgram {
  const structure::SortedSystem* sorted = nullptr;  ///< It outlives the program.
  Program code;

  // Once, in this order.
  RoutineId parameters;
  RoutineId starts;  ///< Also the attributes.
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

  int variables = 0;  ///< The slot of variable 0. The others follow.
  int time = 0;
  /// What timers take for the time: `time >= t` reads the first, and `time > t` the second. At an event they lie just
  /// ahead, so that the relation has its value after the instant.
  int horizon = 0;
  int strictHorizon = 0;
  int terminal = 0;
  int updating = 0;
  int deadBand = 0;   ///< While updating, a relation whose sides are closer than this keeps its value.
  int replaying = 0;  ///< Impure calls are skipped, since the frame has their results.

  SlotList states;
  SlotList rates;
  PreSlots discretePre;
  PreSlots continuousPre;
  PreSlots unannounced;  ///< The part of `discretePre` that can change with no relation to announce it.
  std::vector<int> discretePreVariables;
  SlotList held;        ///< All that changes only at events, or with the choice of states.
  SlotList frame;       ///< With `held`, all that is needed to compute any variable.
  SlotList computed;    ///< What the blocks of the simulation assign.
  SlotList guesses;     ///< The unknowns of the simulation's nonlinear loops.
  SlotList rateInputs;  ///< The part of `held` that `derivatives` reads.

  std::vector<Crossing> crossings;
  std::vector<SampleSlots> samples;
  std::vector<DelaySlots> delays;
  std::vector<TransportSlots> transports;
  std::vector<LoopCode> loops;
  std::vector<int> constraints;       ///< For each state set, the first slot of its constraints' values.
  std::vector<int> derivativeBlocks;  ///< Positions in `SortedSystem::simulation`.
  bool hasChecks = false;

  symbolic::NodeMap<int> attributes;        ///< Of the states and the unknowns of loops.
  symbolic::NodeMap<int> hoisted;           ///< What `constants` computes.
  std::unordered_map<int, int> overridden;  ///< By parameter, a slot that keeps `parameters` from computing it.
  int assumptionsHold = 0;                  ///< Set by `assumptions`, after `parameters`.
  RoutineId assumptions;

  const flat::scalar::System& system() const { return *sorted->system; }
  const symbolic::Graph& graph() const { return *sorted->system->graph; }
  int slot(int variable) const { return variables + variable; }
  /// Nothing if that derivative is not computed.
  std::optional<Reading> reading(int variable, int derivative) const;
};

}  // namespace orrery::codegen
