#include "runtime/events/impulses.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "runtime/executable_code.h"
#include "structure/singularity.h"
#include "symbolic/walk.h"

namespace orrery::runtime {

namespace {

std::vector<int> findDifferentiated(const codegen::SystemProgram& program) {
  std::vector<int> found;
  if (program.crossings.empty() && program.samples.empty()) return found;
  const symbolic::Graph& graph = program.graph();
  std::vector<bool> mayJump(program.system().variables.size());
  for (const structure::ClockPartition& clock : program.sorted->clocks) {
    for (const int variable : clock.variables) mayJump[variable] = true;
  }
  for (const structure::State& state : program.sorted->states) mayJump[state.variable] = true;
  std::vector<symbolic::NodeId> sides;
  for (const flat::scalar::Equation& equation : program.system().equations)
    sides.insert(sides.end(), {equation.left, equation.right});
  symbolic::visit(graph, sides, [&](symbolic::NodeId id) {
    if (graph.op(id) == symbolic::Op::Der && graph.op(graph.operand(id, 0)) == symbolic::Op::Variable) {
      const int variable = graph[graph.operand(id, 0)].index;
      const std::optional<codegen::Reading> reading = program.reading(variable, 0);
      const int holder = reading ? reading->slot - program.variables : -1;
      if (holder >= 0 && holder < std::ssize(mayJump) && !mayJump[holder]) found.push_back(variable);
    }
    return graph.variability(id) > ir::Variability::Parameter;
  });
  return found;
}

}  // namespace

Impulses::Impulses(const Executable& executable) : program_(executable.program()) {
  std::optional<std::vector<int>>& variables = executable.code().differentiated;
  if (!variables) variables = findDifferentiated(program_);
  for (const int variable : *variables) watched_.push_back({variable, *program_.reading(variable, 0)});
}

void Impulses::observe(const double* slots) {
  for (Watched& each : watched_) {
    each.before = std::exchange(each.now, each.reading.factor * slots[each.reading.slot]);
    each.peak = std::max(each.peak, std::abs(each.now));
  }
}

void Impulses::check(double time, Diagnostics& diagnostics) {
  constexpr double kShareOfPeak = 1e-3;
  constexpr double kRoundingNoise = 1e-12;
  const auto jumper = std::ranges::find_if(watched_, [&](const Watched& each) {
    return std::abs(each.now - each.before) > std::max(kShareOfPeak * each.peak, kRoundingNoise);
  });
  if (jumper == watched_.end()) return;
  const flat::scalar::System& system = program_.system();
  diagnostics.warn(
      "impulse", structure::placeOf(system, system.origin(jumper->variable)),
      fmt::format("'{0}' jumps from {1:.6g} to {2:.6g} at time {3:.10g}, so der({0}) is an impulse, which is "
                  "left out",
                  system.name(jumper->variable), jumper->before, jumper->now, time),
      {{{}, "no charge or momentum passes in that instant; replace the step by a short ramp"}});
  watched_.clear();
}

}  // namespace orrery::runtime
