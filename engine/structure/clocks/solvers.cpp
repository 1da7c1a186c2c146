#include <fmt/core.h>

#include <algorithm>

#include "structure/clocks/clocks.h"
#include "structure/singularity.h"
#include "symbolic/walk.h"

namespace orrery::structure {
namespace {

/// The methods of section 16.8.2 of the specification. Each step leads from the tick before to this one.
class Discretization {
 public:
  Discretization(Analysis& analysis, const SolverPartition& partition)
      : analysis_(analysis), graph_(analysis.graph), partition_(partition) {
    for (const VariableId index : analysis.variables()) {
      Traits& traits = analysis.traits[index];
      if (traits.tick != partition.tick) continue;
      if (traits.status == Status::State) states_.push_back(index);
      members_.push_back(index);
    }
    for (const Equation& equation : analysis.model.equations) {
      if (equation.tick == partition.tick && !isInput(analysis.variableOf(equation.left)))
        equations_.push_back(equation);
    }
  }

  void run() {
    const std::vector<NodeId> slopes = method();
    for (std::size_t k = 0; k < states_.size(); ++k) {
      const NodeId state = analysis_.node(states_[k]);
      analysis_.model.equations.push_back({state,
                                           advance(state, 1, slopes[k]),
                                           partition_.origin,
                                           Equation::Kind::Generated,
                                           false,
                                           {},
                                           partition_.tick});
    }
    for (const VariableId index : members_) {
      analysis_.variable(index).role = Role::Discrete;
      Traits& traits = analysis_.traits[index];
      traits.startsFixed = true;
      traits.introduced = false;
      if (traits.status == Status::State) traits.status = Status::Unknown;
    }
  }

 private:
  using Slopes = std::vector<NodeId>;  ///< One for each state.

  bool isInput(VariableId index) const { return std::ranges::count(partition_.inputs, index) > 0; }

  /// The mean slope over a step.
  Slopes method() {
    Slopes now;
    Slopes before;
    for (const VariableId state : states_) {
      now.push_back(analysis_.node(analysis_.traits[state].derivative));
      before.push_back(graph_.pre(now.back()));
    }
    const std::string& name = partition_.method;
    if (name == "ExplicitEuler") return before;
    if (name == "ImplicitEuler") return now;
    if (name == "ImplicitTrapezoid") return mix(before, now, 0.5);
    if (name == "ExplicitMidPoint2") return stage(0.5, before);
    if (name == "ExplicitRungeKutta4" || name == "External") {
      const Slopes second = stage(0.5, before);
      const Slopes third = stage(0.5, second);
      return mix(mix(before, stage(1, third), 0.5), mix(second, third, 0.5), 2.0 / 3);
    }
    fail("clock", placeOf(analysis_, partition_.origin), fmt::format("there is no solver method \"{}\"", name));
  }

  NodeId mix(NodeId a, NodeId b, double share) {
    return graph_.add(graph_.multiply(graph_.constant(1 - share), a), graph_.multiply(graph_.constant(share), b));
  }

  Slopes mix(Slopes a, const Slopes& b, double share) {
    for (std::size_t k = 0; k < a.size(); ++k) a[k] = mix(a[k], b[k], share);
    return a;
  }

  NodeId advance(NodeId state, double share, NodeId slope) {
    const NodeId step = graph_.multiply(graph_.constant(share), partition_.step);
    return graph_.add(graph_.pre(state), graph_.multiply(step, slope));
  }

  /// Copies the partition's equations to a point within the step, reached along `slopes`. Returns the slopes there.
  Slopes stage(double share, const Slopes& slopes) {
    symbolic::Rewriter rewrite(graph_);
    const NodeId isFirst = graph_.apply(Op::Equal, partition_.step, Graph::kZero);
    rewrite.set(Graph::kTime,
                graph_.subtract(Graph::kTime, graph_.multiply(graph_.constant(1 - share), partition_.step)));
    for (const VariableId index : members_) {
      const NodeId symbol = analysis_.node(index);
      const auto state = std::ranges::find(states_, index);
      if (state != states_.end()) {
        rewrite.set(symbol, advance(symbol, share, slopes[state - states_.begin()]));
      } else if (!isInput(index)) {
        rewrite.set(symbol, copyOf(index));
      } else if (graph_.type(symbol) == ir::Scalar::Real) {
        rewrite.set(symbol, graph_.ifElse(isFirst, symbol, mix(graph_.pre(symbol), symbol, share)));
      }
    }
    for (Equation equation : equations_) {
      equation.left = rewrite(equation.left);
      equation.right = rewrite(equation.right);
      analysis_.model.equations.push_back(equation);
    }
    Slopes result;
    for (const VariableId state : states_)
      result.push_back(rewrite(analysis_.node(analysis_.traits[state].derivative)));
    return result;
  }

  NodeId copyOf(VariableId index) {
    const VariableId copy = analysis_.addVariable(analysis_.system.name(index) + ".stage", partition_.origin,
                                                  analysis_.variable(index).type, Role::Discrete);
    analysis_.variable(copy).start = analysis_.startOf(index);
    analysis_.traits[copy].assigned = analysis_.traits[index].assigned;
    analysis_.traits[copy].tick = partition_.tick;
    analysis_.traits[copy].startsFixed = true;
    return analysis_.node(copy);
  }

  Analysis& analysis_;
  Graph& graph_;
  const SolverPartition& partition_;
  std::vector<VariableId> members_;
  std::vector<VariableId> states_;
  std::vector<Equation> equations_;
};

}  // namespace

void discretizeClockedStates(Analysis& analysis) {
  for (const SolverPartition& partition : analysis.solverPartitions) {
    for (const StateSet& set : analysis.stateSets) {
      if (analysis.traits[set.candidates.front()].tick != partition.tick) continue;
      unsupported(partition.origin.range, "a clocked partition whose states change during the run");
    }
    Discretization(analysis, partition).run();
  }
}

}  // namespace orrery::structure
