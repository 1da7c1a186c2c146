#include "runtime/run.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "runtime/scale_groups.h"

namespace orrery::runtime {

namespace {

/// Even where nothing seems to happen, a run takes this many steps, lest it stride over an input that starts late.
constexpr double kFewestSteps = 50;
/// Without states no error estimate shortens the steps, so crossings are looked for at least this often.
constexpr double kFewestStepsWithoutStates = 500;

}  // namespace

Run::Run(std::shared_ptr<const Executable> executable, const Settings& settings, std::vector<Override> overrides,
         const Environment& environment)
    : executable_(std::move(executable)),
      program_(executable_->program()),
      settings_(settings),
      overrides_(std::move(overrides)),
      instance_(*executable_, environment, diagnostics_),
      frames_(instance_, settings.resultBytes),
      crossings_(program_, instance_.slots()),
      watchesSteps_(program_.hasChecks || program_.discretePre.variables.size() > 0 || program_.guesses.size() > 0 ||
                    !program_.crossings.empty() || !program_.samples.empty() || !program_.delays.empty() ||
                    !program_.transports.empty() || !program_.constraints.empty()),
      states_(program_.states.size()),
      here_{settings.startTime, {}} {}

void Run::proceed() {
  try {
    const double now = here_.time + simultaneous(here_.time);
    if (!integrator_) {
      start();
    } else if (schedule_->next() <= now && !instance_.termination()) {
      handleEvent(Event::Cause::Time);
    } else if (now >= settings_.stopTime || instance_.termination()) {
      finish();
    } else {
      advance();
    }
  } catch (Error& error) {
    fail(std::move(error.diagnostic));
  }
}

void Run::fail(Diagnostic diagnostic) {
  if (diagnostic.failure == Failure::Run) {
    diagnostic.message +=
        integrator_ ? fmt::format(" (at time {:.10g})", instance_.time()) : " (during initialization)";
  }
  diagnostics_.add(instance_.blame().byPlace(std::move(diagnostic)));
  status_ = Status::Failed;
}

void Run::start() {
  instance_.applyOverrides(overrides_);
  instance_.initialize(settings_.startTime);
  schedule_ = std::make_unique<Schedule>(instance_);
  integrator_ = std::make_unique<Integrator>(instance_, settings_.solver, settings_.tolerance, scaleGroups(program_));
  frames_.hold();
  crossings_.rearm();
  acceptPoint(true);
  restart();
}

void Run::finish() {
  if (!rowIsCurrent_) addRow();
  if (const std::optional<Note>& termination = instance_.termination()) {
    diagnostics_.note("terminated", termination->range,
                      fmt::format("the model ended the run at time {:.10g}: {}", here_.time, termination->message));
  }
  instance_.slots()[program_.terminal] = 1;
  const std::vector<double> before = program_.held.gather(instance_.slots());
  const bool jumped = instance_.iterateEvent();
  instance_.accept();
  if (jumped || program_.held.gather(instance_.slots()) != before) {
    frames_.hold();
    addRow();
  }
  status_ = Status::Done;
}

double Run::rowTime() const {
  const double time = settings_.startTime + static_cast<double>(nextRow_) * settings_.interval;
  return time > settings_.stopTime - 1e-6 * settings_.interval ? settings_.stopTime : time;
}

double Run::stepLimit(double limit) const {
  const double span = settings_.stopTime - settings_.startTime;
  double longest = span / (states_.empty() ? kFewestStepsWithoutStates : kFewestSteps);
  for (const codegen::DelaySlots& delay : program_.delays) {
    // A step longer than a delay would need values from within itself.
    longest = std::min(longest, std::max(instance_.slots()[delay.delay], span * 2e-5));
  }
  if (states_.empty()) limit = std::min(limit, rowTime());
  return limit - here_.time > 1.1 * longest ? here_.time + longest : limit;
}

void Run::advance() {
  const double limit = std::min(settings_.stopTime, schedule_->next());
  if (const double from = integrator_->time(); from <= here_.time) {
    if (!integrator_->step(stepLimit(limit))) {
      rescue();
      return;
    }
    steps_.add(from, integrator_->time() - from);
  }
  const double wanted = std::min({integrator_->time(), limit, rowTime()});
  next_.time = crossings_.awaitsRebound() ? lookout_.nextAfterImpact(here_.time, wanted) : lookout_.next(wanted);
  const bool isRow = next_.time == rowTime();
  if (!isRow && !watchesSteps_) {
    here_.time = next_.time;
    rowIsCurrent_ = false;
  } else if (probe(next_)) {
    // A signal that leaves its boundary slowly may seem to turn back, by the error of a long step alone.
    if (!crossings_.flipsBack(next_.margins) || !integrator_->retraceFirstStride(here_.time)) handleCrossing();
  } else if (const symbolic::NodeId relation = crossings_.fallenThrough(next_.margins)) {
    probe(here_);
    endAtPileUp(relation);
  } else {
    here_.time = next_.time;
    acceptPoint(isRow);
    if (here_.time == integrator_->time() && instance_.chooseStates()) {
      frames_.hold();
      events_.push_back({here_.time, Event::Cause::StateSelection, {}});
      instance_.monitor();
      restart();
    }
  }
}

/// A point where the equations fail counts as crossed: a relation may be about to switch that branch off.
bool Run::probe(Probe& at) {
  probeFailure_.reset();
  integrator_->interpolate(at.time, states_.data());
  instance_.moveTo(at.time, states_.data());
  try {
    instance_.monitor();
  } catch (const Error& error) {
    if (error.diagnostic.failure != Failure::Run) throw;
    probeFailure_ = error.diagnostic;
    crossings_.measure(at.margins);
    return true;
  }
  return crossings_.measure(at.margins);
}

/// After a probe. Switches can be left in a state that is possible only while a signal is zero, such as a bridge of
/// ideal diodes that all conduct; an event then looks for another.
bool Run::callsForEvent() const {
  if (std::ranges::any_of(next_.margins, [](double margin) { return margin < 0; })) return true;
  return probeFailure_ && probeFailure_->code == kSingularLoop && !program_.crossings.empty();
}

void Run::acceptPoint(bool asRow) {
  instance_.accept();
  crossings_.arm(here_.margins);
  lookout_.observe(here_.time, instance_.slots());
  rowIsCurrent_ = false;
  if (asRow) addRow();
}

void Run::addRow() {
  instance_.complete();
  frames_.add(here_.time);
  impulses_.observe(instance_.slots());
  rowIsCurrent_ = true;
  while (rowTime() <= here_.time + simultaneous(here_.time) && rowTime() < settings_.stopTime) ++nextRow_;
}

void Run::restart() {
  program_.states.gather(instance_.slots(), states_.data());
  rateInputs_ = program_.rateInputs.gather(instance_.slots());
  integrator_->restart(here_.time, states_.data());
}

/// The integrator may be stuck just short of an event, if the equations that are held have no value beyond it.
void Run::rescue() {
  std::vector<double> start(states_.size());
  std::vector<double> rates(states_.size());
  integrator_->interpolate(here_.time, start.data());
  const bool defined = instance_.derivatives(here_.time, start.data(), rates.data());
  std::optional<Diagnostic> failure = instance_.trialFailure();
  for (int exponent = -15; defined && exponent <= -8; ++exponent) {
    const double h = (settings_.stopTime - settings_.startTime) * std::pow(10.0, exponent);
    for (std::size_t i = 0; i < states_.size(); ++i) states_[i] = start[i] + h * rates[i];
    next_.time = std::min(here_.time + h, settings_.stopTime);
    integrator_->restart(next_.time, states_.data());
    probe(next_);
    if (!callsForEvent()) continue;
    here_.time = next_.time;
    handleEvent(Event::Cause::Crossing, crossings_.flip(next_.margins, integrator_->steps()));
    restart();
    return;
  }
  // The integrator's last trial may lie far off, so a failure just ahead has more telling operands.
  if (std::vector<double> ahead(rates.size());
      defined && !instance_.derivatives(next_.time, states_.data(), ahead.data())) {
    failure = instance_.trialFailure();
  }
  instance_.moveTo(here_.time, start.data());
  if (failure) throw Error(*failure);
  std::size_t fastest = 0;
  const auto speed = [&](std::size_t i) { return std::abs(rates[i]) / (std::abs(start[i]) + instance_.nominals()[i]); };
  for (std::size_t i = 1; i < start.size(); ++i) fastest = speed(i) > speed(fastest) ? i : fastest;
  const int variable = program_.sorted->states[fastest].variable;
  if (integrator_->chatters()) {
    failRun("chattering", program_.system().origin(variable).range,
            fmt::format("the model chatters without events: {} goes back and forth about {:.3g}",
                        program_.system().name(variable), start[fastest]),
            {{{}, "sign() and noEvent() make a derivative jump; use a smooth transition, such as tanh(v/v0)"}});
  }
  failRun("solver-failed", program_.system().origin(variable).range, "the solver cannot go on, however short its steps",
          {{{},
            fmt::format("{} changes fastest: it is {:.6g}, and its derivative is {:.6g}",
                        program_.system().name(variable), start[fastest], rates[fastest])}});
}

void Run::handleCrossing() {
  locateCrossing(here_, next_, [&](Probe& at) { return probe(at); });
  // The row before the event shows the last point at which all held relations were true to their operands.
  if (here_.time > frames_.times().back() || !rowIsCurrent_) {
    probe(here_);
    here_.time = next_.time;
    instance_.accept();
    addRow();
  }
  probe(next_);
  here_.time = next_.time;
  if (probeFailure_ && !callsForEvent()) throw Error(*probeFailure_);
  if (crossings_.flipsBack(next_.margins)) integrator_->forgetHistory();
  handleEvent(Event::Cause::Crossing, crossings_.flip(next_.margins, integrator_->steps()));
}

void Run::handleEvent(Event::Cause cause, symbolic::NodeId crossing) {
  if (cause == Event::Cause::Time && !rowIsCurrent_) addRow();
  const double horizon = schedule_->horizon(here_.time);
  instance_.slots()[program_.time] = here_.time = std::min(horizon, settings_.stopTime);
  const SourceRange range = crossing ? program_.graph().range(crossing) : schedule_->cause();
  schedule_->trigger(horizon, here_.time + simultaneous(here_.time) < settings_.stopTime);

  const bool jumped = instance_.iterateEvent();
  const bool timed = cause == Event::Cause::Time;
  if (jumped && !timed) {
    crossings_.recordImpact();
    lookout_.noteImpact(here_.time);
  }
  const bool delayed = timed && !program_.delays.empty();
  const bool changed = frames_.hold() || jumped || delayed;
  if (changed) events_.push_back({here_.time, cause, range});
  schedule_->update();
  crossings_.rearm();
  lookout_.forget();
  const bool hasRowBefore = rowIsCurrent_;
  acceptPoint(changed);
  if (changed && hasRowBefore && !jumped) impulses_.check(here_.time, diagnostics_);
  // An event that the derivatives know nothing of leaves the integrator's history valid.
  if (jumped || delayed || rateInputs_ != program_.rateInputs.gather(instance_.slots())) restart();
  if (!timed) detectChattering(crossing);
}

void Run::detectChattering(symbolic::NodeId crossing) {
  constexpr int kQuickSteps = 10;
  constexpr int kChatteringEvents = 2000;
  if (integrator_->steps() - std::exchange(stepsAtLastEvent_, integrator_->steps()) > kQuickSteps) quickEvents_ = 0;
  if (quickEvents_++ == 0) {
    firstQuickEvent_ = here_.time;
    wideSwings_ = 0;
  }
  if (crossings_.swungWidely()) ++wideSwings_;
  if (quickEvents_ < kChatteringEvents) return;
  quickEvents_ = 0;
  const double elapsed = here_.time - firstQuickEvent_;
  // Fast switching of a signal that really swings is the model's own, unless the run would never end.
  const double shortest = wideSwings_ > kChatteringEvents / 10 ? 1e-7 : 2e-3;
  if (elapsed > shortest * (settings_.stopTime - settings_.startTime)) return;
  if (const symbolic::NodeId relation = crossings_.piledUp()) return endAtPileUp(relation);
  const Diagnostic failure{
      Severity::Error,
      Failure::Run,
      "chattering",
      crossing ? program_.graph().range(crossing) : SourceRange(),
      fmt::format("the model chatters: {} has switched {} times within {:.2g} s",
                  crossing ? program_.system().print(crossing) : "a discrete variable", kChatteringEvents, elapsed),
      {{{},
        "each side of the condition drives the model back to the other; give it hysteresis, or a smooth transition"}}};
  throw Error(crossing ? instance_.blame().at(crossing, failure) : failure);
}

/// The model has no solution past that time, and going on would show the ball falling through the floor.
void Run::endAtPileUp(symbolic::NodeId relation) {
  diagnostics_.add(instance_.blame().at(
      relation,
      {Severity::Warning,
       Failure::Model,
       "accumulating-events",
       program_.graph().range(relation),
       fmt::format("the events of {} come ever faster and pile up near time {:.4g}, so the run ends there",
                   program_.system().print(relation), here_.time),
       {{{}, "an ideal ball bounces infinitely often in a finite time, and its equations do not say what happens next"},
        {{}, "let it come to rest once the rebound is slow, as the example BouncingBall does"}}}));
  finish();
}

}  // namespace orrery::runtime
