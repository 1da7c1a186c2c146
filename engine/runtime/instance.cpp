#include "runtime/instance.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "codegen/system/dependencies.h"
#include "runtime/executable_code.h"

namespace orrery::runtime {

using codegen::Service;

std::optional<codegen::Reading> readingOf(const codegen::SystemProgram& program, Quantity quantity) {
  return program.reading(program.system().firstElement[quantity.variable] + quantity.element, quantity.derivative);
}

Instance::Instance(const Executable& executable, const Environment& environment, Diagnostics& diagnostics)
    : executable_(executable),
      program_(executable.program()),
      diagnostics_(diagnostics),
      machine_(*executable.code().executor, context_, *this),
      loops_(program_.loops.size()),
      delays_(program_.delays.size()),
      stateChoices_(program_.sorted->stateSets.size()) {
  context_.readFile = [read = environment.readFile](const std::string& path) {
    return read ? read(path) : std::nullopt;
  };
  context_.print = [this, print = environment.print](const std::string& line) {
    if (print && !replaying()) print(line);
  };
}

Instance::Replay::Replay(Instance& instance)
    : instance_(instance),
      slots_(instance.slots(), instance.slots() + instance.program_.code.slotCount),
      loops_(instance.loops_.size()) {
  loops_.swap(instance.loops_);
  instance.machine_[instance.program_.replaying] = 1;
  instance.machine_[instance.program_.updating] = 0;
  for (const codegen::SampleSlots& sample : instance.program_.samples) instance.machine_[sample.due] = 0;
}

Instance::Replay::~Replay() {
  std::ranges::copy(slots_, instance_.slots());
  loops_.swap(instance_.loops_);
}

LoopSolver& Instance::loop(double number) {
  const auto index = static_cast<std::size_t>(number);
  if (!loops_[index]) loops_[index] = std::make_unique<LoopSolver>(program_, program_.loops[index], machine_);
  return *loops_[index];
}

double Instance::serve(int service, std::span<const double> arguments) {
  const auto number = static_cast<int>(arguments[0]);
  switch (static_cast<Service>(service)) {
    case Service::Solve: loop(number).solve(effort_); break;
    case Service::Settle:
      if (machine_[program_.updating] != 0) {
        loop(number).settle(fresh_);
      } else {
        loop(number).solve(effort_);
        if (program_.loops[number].update) machine_.run(program_.loops[number].update);
      }
      break;
    case Service::Delay: {
      double& output = machine_[program_.delays[number].output];
      if (!replaying()) output = delays_[number].at(time() - arguments[1]);
      return output;
    }
    case Service::Transport: {
      const auto end = static_cast<int>(arguments[1]);
      double& output = machine_[program_.transports[number].outputs + end];
      if (!replaying()) output = transports_[number].at(end, arguments[2]);
      return output;
    }
    case Service::Reinit: reinits_.emplace_back(number, arguments[1]); break;
    case Service::Terminate:
      if (termination_) break;
      termination_ = {number < 0 ? SourceRange() : program_.sorted->actions[number].origin.range,
                      machine_.text(arguments[1])};
      break;
  }
  return 0;
}

void Instance::warn(SourceRange range, const std::string& message) {
  if (replaying() || std::ranges::find(warned_, range) != warned_.end()) return;
  warned_.push_back(range);
  diagnostics_.add(blame_.byPlace({Severity::Warning, Failure::Model, "assertion", range,
                                   fmt::format("{} (first at time {:.10g})", message, time())}));
}

Diagnostic Instance::explain(int subject, Diagnostic failure) {
  if (subject < 0 || failure.failure != Failure::Run) return failure;
  const symbolic::NodeId node(subject);
  if (failure.code != "assertion") failure.notes.push_back(blame_.describe(node));
  return blame_.at(node, std::move(failure));
}

void Instance::moveTo(double time, const double* states) {
  // A loop with several solutions may have jumped to another at a later point, which has now been given up.
  if (time < this->time() && !replaying()) program_.guesses.scatter(acceptedGuesses_.data(), slots());
  machine_[program_.time] = machine_[program_.horizon] = machine_[program_.strictHorizon] = time;
  program_.states.scatter(states, slots());
}

void Instance::monitor() {
  if (!program_.crossings.empty() && !replaying()) ++evaluations_;
  for (const codegen::Crossing& crossing : program_.crossings) machine_[crossing.watched] = std::nan("");
  effort_ = Effort::Persistent;
  machine_.run(program_.monitor);
}

void Instance::accept() {
  machine_.run(program_.checks);
  recordHistories(false);
  program_.guesses.gather(slots(), acceptedGuesses_.data());
  // A failure is remembered while the steps stay too short to have left it behind.
  if (time() - std::exchange(acceptedTime_, time()) > 1e-8 * std::abs(time())) trialFailure_.reset();
}

void Instance::complete() {
  effort_ = Effort::Persistent;
  machine_.run(program_.outputs);
  if (program_.computed.allFinite(slots())) return;
  if (std::optional<Diagnostic> failure = findNonNumber(false)) throw Error(std::move(*failure));
}

std::optional<Diagnostic> Instance::findNonNumber(bool amongDerivatives) const {
  const structure::SortedSystem& sorted = *program_.sorted;
  int culprit = -1;
  const auto look = [&](int variable) {
    if (culprit < 0 && !std::isfinite(machine_[program_.slot(variable)])) culprit = variable;
  };
  for (const structure::State& state : sorted.states) look(state.variable);
  const structure::Assignment* assignment = nullptr;
  for (int k = 0; culprit < 0 && k < std::ssize(sorted.simulation); ++k) {
    if (amongDerivatives && !std::ranges::binary_search(program_.derivativeBlocks, k)) continue;
    codegen::forEachResult(program_.graph(), sorted.simulation[k], look);
    assignment = std::get_if<structure::Assignment>(&sorted.simulation[k].work);
  }
  if (culprit < 0) return std::nullopt;
  const bool solved = assignment != nullptr && assignment->equation >= 0;
  const flat::Origin& origin =
      solved ? sorted.equations[assignment->equation].origin : program_.system().origin(culprit);
  const bool infinite = std::isinf(machine_[program_.slot(culprit)]);
  Diagnostic failure{Severity::Error, Failure::Run, "not-a-number", origin.range,
                     program_.system().name(culprit) + (infinite ? " has become infinite" : " is not a number")};
  if (assignment != nullptr) failure.notes.push_back(blame_.describe(blame_.firstNonNumber(assignment->value)));
  return blamed(*program_.system().model, origin.component, std::move(failure));
}

bool Instance::derivatives(double time, const double* states, double* rates) {
  // When shorter steps do not help, the solution that was followed has come to an end, and another may go on.
  constexpr int kFailuresBeforePersisting = 12;
  ++evaluations_;
  moveTo(time, states);
  const bool cornered =
      trialFailure_ && time - acceptedTime_ < 1e-8 * std::abs(time) && failuresInRow_ < kFailuresBeforePersisting;
  effort_ = cornered || failuresInRow_ == kFailuresBeforePersisting ? Effort::Persistent : Effort::Local;
  if (machine_.tryRun(program_.derivatives)) {
    program_.rates.gather(slots(), rates);
    if (program_.rates.allFinite(slots())) {
      failuresInRow_ = 0;
      return true;
    }
    trialFailure_ = findNonNumber(true);
  } else {
    trialFailure_ = machine_.failure();
  }
  ++failuresInRow_;
  ++undefinedPoints_;
  program_.guesses.scatter(acceptedGuesses_.data(), slots());
  return false;
}

bool Instance::explore(double time, const double* states, double* rates) {
  std::optional<Diagnostic> failure = std::exchange(trialFailure_, {});
  const int failures = std::exchange(failuresInRow_, 0);
  const std::vector<double> guesses = program_.guesses.gather(slots());
  const bool defined = derivatives(time, states, rates);
  program_.guesses.scatter(guesses.data(), slots());
  failuresInRow_ = failures;
  trialFailure_ = std::move(failure);
  return defined;
}

const Sparsity& Instance::sparsity() {
  Sparsity& pattern = executable_.code().sparsity;
  if (pattern.rowStarts.empty()) {
    codegen::derivativeSparsity(*program_.sorted, program_.derivativeBlocks, pattern.rowStarts, pattern.columns);
  }
  return pattern;
}

void Instance::recordHistories(bool afterEvent) {
  machine_.run(program_.record);
  for (std::size_t k = 0; k < delays_.size(); ++k) {
    const codegen::DelaySlots& delay = program_.delays[k];
    const double length = machine_[delay.delay];
    if (length < 0 || length > machine_[delay.longest]) {
      failRun("delay-out-of-range", program_.graph().range(delay.node),
              fmt::format("the delay time {} is not between 0 and {}", length, machine_[delay.longest]));
    }
    if (afterEvent) {
      delays_[k].recordEvent(time(), machine_[delay.input], delay.constant);
    } else {
      delays_[k].record(time(), machine_[delay.input], machine_[delay.longest]);
    }
  }
  for (std::size_t k = 0; k < transports_.size(); ++k) {
    const double* operands = &machine_[program_.transports[k].operands];
    transports_[k].record(operands[0], operands[1], operands[2], operands[3] != 0);
  }
}

void Instance::loadStateSets() {
  for (std::size_t k = 0; k < stateChoices_.size(); ++k) {
    const structure::StateSet& set = program_.sorted->stateSets[k];
    for (std::size_t i = 0; i < set.states.size(); ++i) {
      machine_[program_.slot(set.selectors[i])] = stateChoices_[k][i];
      machine_[program_.slot(set.states[i])] = machine_[program_.slot(set.candidates[stateChoices_[k][i]])];
    }
  }
}

bool Instance::chooseStates() {
  bool changed = false;
  for (std::size_t k = 0; k < stateChoices_.size(); ++k) {
    const structure::StateSet& set = program_.sorted->stateSets[k];
    const std::span<const double> values(&machine_[program_.constraints[k]], set.constraints.size());
    changed = structure::chooseStates(set, values, stateChoices_[k]) || changed;
  }
  if (changed || fresh_) loadStateSets();
  return changed;
}

}  // namespace orrery::runtime
