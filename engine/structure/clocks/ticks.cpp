#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

#include "structure/clocks/clocks.h"
#include "structure/clocks/partitions.h"
#include "structure/singularity.h"
#include "symbolic/walk.h"

namespace orrery::structure {
namespace {

using ir::Scalar;

/// A base clock counts in steps, `resolution` to each of its intervals, so that all its sub-clocks tick on whole steps.
struct BaseClock {
  std::int64_t resolution = 1;
  // The rest serves clocks that are not periodic. `steps`, `since` and `interval` are variables.
  NodeId tick = {};
  NodeId steps = {};     ///< The step of its next tick.
  NodeId since = {};     ///< When it last ticked, counted from the start.
  NodeId interval = {};  ///< From then to its next tick; no node for an event clock.
};

struct SubClock {
  NodeId tick;
  NodeId first;     ///< True at its first tick.
  NodeId interval;  ///< What `interval()` gives.
};

class ClockLowering {
 public:
  ClockLowering(Analysis& analysis, const Partitions& partitions)
      : analysis_(analysis),
        graph_(analysis.graph),
        partitions_(partitions),
        clocks_(partitions.all.size()),
        inputs_(partitions.all.size()),
        rewrite_(graph_, symbolic::Rewriter::Symbols::Atomic, [this](NodeId id) { return lower(id); }) {}

  void run() {
    const Handles<VariableId> written = analysis_.variables();
    makeClocks();
    for (const VariableId index : written) {
      if (analysis_.variable(index).role >= Role::Discrete) join(index, partitions_.ofVariable[index]);
    }
    Equations& equations = analysis_.model.equations;
    for (const EquationId k : equations.ids()) equations[k].tick = clocks_[partitions_.ofEquation[k]].tick;
    std::erase_if(equations, [&](const Equation& equation) { return graph_.type(equation.left) == Scalar::Clock; });
    for (std::size_t k = 0; k < analysis_.actions.size(); ++k) {
      Action& action = analysis_.actions[k];
      const NodeId tick = clocks_[partitions_.ofAction[k]].tick;
      action.clock = {};
      if (!tick) continue;
      action.guard = graph_.ifElse(tick, action.guard, Graph::kFalse);
      action.atEvents = true;
    }
    rewriteAll();
    for (std::size_t k = 0; k < clocks_.size(); ++k) {
      const Partition& partition = partitions_.all[k];
      if (!isDiscretized(static_cast<int>(k))) continue;
      const NodeId step = graph_.ifElse(clocks_[k].first, Graph::kZero, rewrite_(clocks_[k].interval));
      analysis_.solverPartitions.push_back({clocks_[k].tick, step, partition.method, partition.origin, inputs_[k]});
    }
  }

 private:
  bool isDiscretized(int partition) const {
    return partitions_.all[partition].clocked && partitions_.all[partition].hasDerivatives;
  }

  void rewriteAll() {
    for (NodeId* expression : analysis_.expressions()) *expression = rewrite_(*expression);
    // Rewriting one of these may add another.
    while (!added_.empty()) {
      Equation equation = added_.back();
      added_.pop_back();
      equation.right = rewrite_(equation.right);
      analysis_.model.equations.push_back(equation);
    }
    for (Equation& equation : analysis_.model.equations) {
      if (!equation.tick) continue;
      equation.left = symbolic::withoutEvents(graph_, equation.left);
      equation.right = symbolic::withoutEvents(graph_, equation.right);
    }
  }

  void join(VariableId index, int partition) {
    const NodeId tick = clocks_[partition].tick;
    if (!tick) return;
    Traits& traits = analysis_.traits[index];
    flat::scalar::Variable& variable = analysis_.variable(index);
    if (variable.inFamily) unsupported(partitions_.all[partition].origin.range, "a clocked array of this size");
    if (variable.type == Scalar::Clock) {
      traits.status = Status::Known;
      traits.alias = tick;
      return;
    }
    traits.tick = tick;
    traits.startsFixed = true;
    if (!isDiscretized(partition)) variable.role = Role::Discrete;
    if (variable.source < 0) return;
    std::ranges::find(analysis_.clocks, analysis_.variableOf(tick), &ClockPartition::tick)->variables.push_back(index);
  }

  NodeId lower(NodeId id) {
    const Op op = graph_.op(id);
    if (op == Op::Previous) return graph_.pre(graph_.operand(id, 0));
    if (!symbolic::isClockOperator(op)) return {};
    if (!partitions_.ofOperator.contains(id)) return op == Op::Hold ? rewrite_(graph_.operand(id, 0)) : misplaced(id);
    const int own = partitions_.ofOperator.at(id);
    if (op == Op::Interval) return rewrite_(clocks_[own].interval);
    if (op == Op::FirstTick) return clocks_[own].first;
    const NodeId operand = graph_.operands(id).empty() ? NodeId() : graph_.operand(id, 0);
    if (op < Op::ClockedSample) return misplaced(id);
    if (isInvariant(graph_, operand) && graph_.op(operand) == graph_.op(rewrite_(operand))) return rewrite_(operand);
    NodeId value;
    if (op == Op::ClockedSample) {
      // A clock sees the left limit, which also breaks every loop through it.
      value = operand == Graph::kTime ? operand : graph_.pre(variableFor(operand, kNone, partitions_.all[own].origin));
    } else {
      const int from = partitions_.ofOperand.at(id);
      value = variableFor(operand, from, partitions_.all[from].origin);
      if (isDiscretized(from)) value = copy(value, from, partitions_.all[from].origin, true);
    }
    if (!isDiscretized(own)) return value;
    value = copy(value, own, partitions_.all[own].origin, true);
    inputs_[own].push_back(analysis_.variableOf(value));
    return value;
  }

  [[noreturn]] NodeId misplaced(NodeId id) const {
    fail("clock", graph_.range(id) ? graph_.range(id) : analysis_.system.model->range,
         analysis_.system.print(id) + " cannot be used here");
  }

  NodeId variableFor(NodeId value, int partition, const flat::Origin& origin) {
    return graph_.op(value) == Op::Variable ? value : copy(value, partition, origin, false);
  }

  /// A new variable in the partition (`kNone` for continuous time) that equals `value`.
  NodeId copy(NodeId value, int partition, const flat::Origin& origin, bool stepwise) {
    const Scalar type = graph_.type(value);
    const Role role = type == Scalar::Real && !stepwise ? Role::Continuous : Role::Discrete;
    const VariableId index = analysis_.addVariable("(" + analysis_.system.print(value) + ")", origin, type, role);
    if (analysis_.variableOf(value)) analysis_.variable(index).start = analysis_.startOf(analysis_.variableOf(value));
    if (partition != kNone) join(index, partition);
    const bool assigns = analysis_.variable(index).role == Role::Discrete;
    analysis_.traits[index].assigned = assigns;
    added_.push_back({analysis_.node(index),
                      value,
                      origin,
                      Equation::Kind::Model,
                      assigns,
                      {},
                      partition != kNone ? clocks_[partition].tick : NodeId()});
    return analysis_.node(index);
  }

  NodeId declare(const std::string& name, Scalar type, NodeId start) {
    const VariableId index = analysis_.addVariable(name, origin_, type, Role::Discrete);
    analysis_.variable(index).start = start;
    analysis_.traits[index].assigned = true;
    analysis_.traits[index].startsFixed = true;
    return analysis_.node(index);
  }

  void define(NodeId variable, NodeId value) {
    added_.push_back({variable, value, origin_, Equation::Kind::Generated, true});
  }

  /// The variable takes the value at each tick.
  void update(NodeId variable, NodeId tick, NodeId value) {
    define(variable, graph_.ifElse(tick, value, graph_.pre(variable)));
  }

  NodeId startTime() {
    if (startTime_) return startTime_;
    startTime_ = analysis_.node(analysis_.addVariable("startTime", origin_, Scalar::Real, Role::FreeParameter));
    analysis_.initial.equations.push_back({startTime_, Graph::kTime, origin_, Equation::Kind::Initial});
    return startTime_;
  }

  NodeId reached(NodeId offset) {
    return graph_.apply(Op::GreaterEqual, Graph::kTime, graph_.add(startTime(), offset), true);
  }

  NodeId whole(std::int64_t n) { return graph_.constant(static_cast<double>(n)); }

  /// The duration of some steps, for a constructor with an interval.
  NodeId duration(NodeId steps, NodeId constructor, std::int64_t resolution) {
    const std::span<const NodeId> operands = graph_.operands(constructor);
    const NodeId divisor = graph_.op(constructor) == Op::RealClock ? Graph::kOne : operands[1];
    return graph_.divide(graph_.multiply(steps, operands[0]), graph_.multiply(divisor, whole(resolution)));
  }

  void makeClocks() {
    for (const Partition& partition : partitions_.all) {
      if (!partition.clocked) continue;
      std::int64_t& resolution = bases_[partition.base].resolution;
      resolution = std::lcm(resolution, std::lcm(partition.period.denominator, partition.shift.denominator));
    }
    // Partitions on the same clock share a tick, unless they have solvers of their own.
    std::map<std::tuple<NodeId, std::int64_t, std::int64_t, int>, SubClock> made;
    for (int k = 0; k < static_cast<int>(clocks_.size()); ++k) {
      const Partition& partition = partitions_.all[k];
      if (!partition.clocked) continue;
      origin_ = partition.origin;
      const Ratio resolution = bases_[partition.base].resolution;
      const std::int64_t period = (partition.period * resolution).numerator;
      const std::int64_t shift = (partition.shift * resolution).numerator;
      const auto [entry, isNew] = made.try_emplace({partition.base, period, shift, isDiscretized(k) ? k : kNone});
      if (isNew) entry->second = makeSubClock(partition, period, shift);
      clocks_[k] = entry->second;
    }
  }

  SubClock makeSubClock(const Partition& partition, std::int64_t period, std::int64_t shift) {
    const std::string name = fmt::format("clock{}", analysis_.clocks.size() + 1);
    BaseClock& base = bases_[partition.base];
    const NodeId tick = declare(name, Scalar::Boolean, Graph::kFalse);
    const NodeId next = declare(name + ".next", Scalar::Real, whole(shift));
    const NodeId due = graph_.pre(next);
    update(next, tick, graph_.add(due, whole(period)));
    analysis_.clocks.push_back({analysis_.variableOf(tick), describe(partition), origin_, {}});
    const NodeId first = graph_.apply(Op::Equal, due, whole(shift));
    if (isPeriodic(graph_, partition.base)) {
      define(tick, reached(duration(due, partition.base, base.resolution)));
      return {tick, first, duration(whole(period), partition.base, base.resolution)};
    }

    if (!base.tick) makeBaseClock(partition.base, base, name + ".base");
    const NodeId ahead = graph_.subtract(graph_.pre(base.steps), due);
    NodeId ticks = graph_.logicalAnd(base.tick, graph_.apply(Op::Equal, ahead, Graph::kZero));
    if (base.resolution > 1) {
      const NodeId part = graph_.subtract(Graph::kOne, graph_.divide(ahead, whole(base.resolution)));
      const NodeId offset = graph_.add(graph_.pre(base.since), graph_.multiply(part, graph_.pre(base.interval)));
      ticks =
          graph_.logicalOr(ticks, graph_.logicalAnd(graph_.apply(Op::Greater, ahead, Graph::kZero), reached(offset)));
    }
    define(tick, ticks);
    const NodeId last = declare(name + ".last", Scalar::Real, Graph::kZero);
    update(last, tick, Graph::kTime);
    const NodeId assumed =
        graph_.multiply(firstInterval(partition.base), graph_.divide(whole(period), whole(base.resolution)));
    return {tick, first, graph_.ifElse(first, assumed, graph_.subtract(Graph::kTime, graph_.pre(last)))};
  }

  NodeId firstInterval(NodeId constructor) {
    if (graph_.op(constructor) == Op::EventClock) return graph_.operand(constructor, 1);
    symbolic::Rewriter atStart(graph_, symbolic::Rewriter::Symbols::Entered, [&](NodeId id) {
      const VariableId index = analysis_.variableOf(id);
      return index && !isInvariant(graph_, id) ? analysis_.startOf(index) : NodeId();
    });
    return atStart(duration(Graph::kOne, constructor, 1));
  }

  void makeBaseClock(NodeId constructor, BaseClock& base, const std::string& name) {
    base.tick = declare(name, Scalar::Boolean, Graph::kFalse);
    base.steps = declare(name + ".next", Scalar::Real, Graph::kZero);
    update(base.steps, base.tick, graph_.add(graph_.pre(base.steps), whole(base.resolution)));
    if (graph_.op(constructor) == Op::EventClock) {
      if (base.resolution > 1) {
        fail("clock", placeOf(analysis_, origin_), "an event clock cannot be divided, since its next tick is unknown");
      }
      // The clock ticks at edge(pre(condition)).
      const NodeId was = graph_.pre(variableFor(graph_.operand(constructor, 0), kNone, origin_));
      const NodeId before = copy(was, kNone, origin_, true);
      define(base.tick, graph_.logicalAnd(was, graph_.logicalNot(graph_.pre(before))));
      return;
    }
    base.since = declare(name + ".since", Scalar::Real, Graph::kZero);
    base.interval = declare(name + ".interval", Scalar::Real, Graph::kZero);
    const NodeId due = graph_.add(graph_.pre(base.since), graph_.pre(base.interval));
    define(base.tick, reached(due));
    update(base.since, base.tick, due);
    update(base.interval, base.tick, duration(Graph::kOne, constructor, 1));
  }

  std::string describe(const Partition& partition) const {
    const auto text = [](Ratio ratio) {
      return ratio.denominator == 1 ? fmt::format("{}", ratio.numerator)
                                    : fmt::format("{}/{}", ratio.numerator, ratio.denominator);
    };
    std::string description = analysis_.system.print(partition.base);
    if (partition.period != 1) description += " with its interval times " + text(partition.period);
    if (partition.shift != 0) description += fmt::format(", {} of its intervals late", text(partition.shift));
    return description;
  }

  Analysis& analysis_;
  Graph& graph_;
  const Partitions& partitions_;
  std::vector<SubClock> clocks_;                 ///< For each partition; no nodes for continuous time.
  std::vector<std::vector<VariableId>> inputs_;  ///< For each partition with a solver.
  std::map<NodeId, BaseClock> bases_;
  std::vector<Equation> added_;  ///< Their right sides are not yet rewritten.
  symbolic::Rewriter rewrite_;
  flat::Origin origin_;
  NodeId startTime_;
};

}  // namespace

void partitionClocks(Analysis& analysis) {
  const auto isClocked = [&](const NodeId* expression) { return analysis.graph.holds(*expression, symbolic::kClocks); };
  const bool any =
      std::ranges::any_of(analysis.model.equations, [](const Equation& e) { return e.tick.index >= 0; }) ||
      std::ranges::any_of(analysis.actions, [](const Action& action) { return action.clock.index >= 0; }) ||
      std::ranges::any_of(analysis.expressions(), isClocked);
  if (!any) return;
  Partitions partitions = findPartitions(analysis);
  inferClocks(analysis, partitions);
  ClockLowering(analysis, partitions).run();
}

}  // namespace orrery::structure
