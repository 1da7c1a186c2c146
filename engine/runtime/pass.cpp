#include "runtime/pass.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace orrery::runtime {

using Finding = Inspector::Finding;

namespace {

/// A run takes this many steps even where nothing seems to happen, so that its assertions are checked along the way.
constexpr double kFewestSteps = 50;
constexpr double kFewestStepsWithoutStates = 500;

/// The time between added rows that keeps a result to a size that can be drawn and stored.
double shortestRow(const Problem& problem) {
  return problem.curves->span / std::clamp(2e7 / (problem.curves->size() + 1), 500.0, 1e5);
}

}  // namespace

Pass::Pass(const Problem& problem, Plan plan)
    : problem_(problem),
      system_(problem.model.system),
      settings_(problem.settings),
      plan_(std::move(plan)),
      instance_(problem.model, problem.environment),
      frames_(instance_, settings_.resultBytes),
      crossings_(system_, instance_.slots()),
      chattering_(problem.span()),
      checksSteps_(system_.hasChecks || system_.unannounced.variables.size() > 0 || !system_.crossings.empty() ||
                   system_.discretePre.variables.size() > 0 || !system_.samples.empty() || !system_.stateSets.empty()),
      states_(system_.states.size()),
      here_{settings_.startTime, {}} {
  if (problem.curves) samples_.emplace(*problem.curves);
  if (!plan_.allowances.empty()) thinning_.emplace(problem.curves->slots, plan_.allowances, shortestRow(problem));
}

void Pass::proceed() {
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

Statistics Pass::statistics() const {
  if (!integrator_) return {};
  const auto events =
      std::ranges::count_if(events_, [](const Event& event) { return event.cause != Event::Cause::StateSelection; });
  return {integrator_->steps(), events, instance_.evaluations(), integrator_->jacobians(), integrator_->solver()};
}

void Pass::fail(Diagnostic diagnostic) {
  bounds_.report();
  const std::optional<double> time = integrator_ ? std::optional(instance_.time()) : std::nullopt;
  instance_.diagnostics().push_back(problem_.model.reporter.conclude(std::move(diagnostic), time));
  status_ = Status::Failed;
}

void Pass::start() {
  instance_.applyOverrides(problem_.overrides);
  instance_.prepare(settings_.startTime);
  bounds_.checkParameters();
  instance_.initialize();
  schedule_ = std::make_unique<Schedule>(instance_);
  integrator_ = std::make_unique<Integrator>(instance_, settings_.solver, plan_.accuracy, problem_.span());
  inspector_ = std::make_unique<Inspector>(instance_, crossings_, *integrator_,
                                           Resolution{problem_.span(), plan_.accuracy.relative, plan_.accuracy.stride});
  if (thinning_) inspector_->resolveCurves(problem_.curves->slots, plan_.allowances, shortestRow(problem_) / 2);
  frames_.hold();
  crossings_.rearm();
  inspector_->acceptBreak(true);
  acceptPoint(true);
  restart();
  instance_.monitor();  // The integrator has tried other points, and an event may be due at once.
}

void Pass::finish() {
  if (!rowIsCurrent_) addRow();
  if (instance_.termination()) instance_.tell(*instance_.termination());
  instance_.slots()[system_.terminal] = 1;
  const std::vector<double> before = system_.held.gather(instance_.slots());
  const bool jumped = instance_.iterateEvent();
  instance_.accept();
  if (jumped || system_.held.gather(instance_.slots()) != before) {
    frames_.hold();
    addRow();
  }
  bounds_.report();
  for (int curve = 0; samples_ && curve < std::ssize(problem_.curves->states); ++curve) {
    samples_->include(curve, integrator_->tolerances().low(problem_.curves->states[curve]));
    samples_->include(curve, integrator_->tolerances().high(problem_.curves->states[curve]));
  }
  status_ = Status::Done;
}

double Pass::rowTime() const {
  const double time = settings_.startTime + static_cast<double>(nextRow_) * settings_.interval;
  return !plan_.storesRows || time > settings_.stopTime - 1e-6 * settings_.interval ? settings_.stopTime : time;
}

double Pass::longestStep() const {
  const double span = problem_.span();
  double longest = plan_.accuracy.stride * span / (states_.empty() ? kFewestStepsWithoutStates : kFewestSteps);
  for (const vm::Delay& delay : system_.delays) {
    // A step longer than a delay would need values from within itself.
    longest = std::min(longest, std::max(instance_.slots()[delay.delay], span * 2e-5));
  }
  return std::min(longest, cutLength_);
}

bool Pass::step(double limit) {
  const double from = integrator_->time();
  inspector_->beforeStep();
  if (const std::optional<StepFailure> failure = integrator_->step(limit, longestStep())) {
    rescue(*failure);
    return false;
  }
  const double length = integrator_->time() - from;
  cutLength_ *= 2;
  steps_.add(from, length);
  if (!inspector_->afterStep(length)) failStuck(StepFailure::Pole);
  return true;
}

void Pass::advance() {
  const double limit = std::min(settings_.stopTime, schedule_->next());
  if (integrator_->time() <= here_.time && !step(limit)) return;
  const double shown = std::min(rowTime(), samples_ ? samples_->nextTime() : HUGE_VAL);
  const double wanted = std::min({integrator_->time(), limit, shown});
  if (wanted < shown && !checksSteps_ && !inspector_->inspects()) {
    here_.time = wanted;
    rowIsCurrent_ = false;
    return;
  }
  switch (inspector_->approach(here_, wanted)) {
    case Finding::Clear: return acceptReached();
    case Finding::Kink: return passKink();
    case Finding::Event: return handleCrossing();
    case Finding::Strayed: return cutStep();
  }
}

void Pass::acceptReached() {
  if (const int relation = crossings_.fallenThrough(inspector_->reached().margins); relation != vm::kNoSource) {
    inspector_->probe(here_);
    return endAtPileUp(relation);
  }
  here_.time = inspector_->reached().time;
  inspector_->accept();
  acceptPoint(here_.time >= rowTime());
  if (here_.time == integrator_->time() && instance_.chooseStates()) {
    frames_.hold();
    events_.push_back({here_.time, Event::Cause::StateSelection});
    instance_.monitor();
    restart();
  }
}

/// A kink fires no `when`, and adds no row unless rows are being added.
void Pass::passKink() {
  here_.time = inspector_->reached().time;
  inspector_->accept();
  acceptPoint(thinning_ && thinning_->allowsRow(here_.time));
  Probe& beyond = inspector_->beyond();
  // A row that is due at the same moment keeps its round time.
  const double row = rowTime();
  if (row <= integrator_->time() && std::abs(row - beyond.time) <= simultaneous(row))
    beyond.time = std::max(beyond.time, row);
  if (inspector_->probe(beyond)) return;
  here_.time = beyond.time;
  instance_.acceptKink();
  inspector_->acceptBreak(false);
  acceptPoint(here_.time >= rowTime());
}

void Pass::cutStep() {
  cutLength_ = inspector_->reached().time - here_.time;
  integrator_->interpolate(here_.time, states_.data());
  integrator_->restart(here_.time, states_.data());
}

/// After a probe. Switches can be left in a state that is possible only while a signal is zero, such as a bridge of
/// ideal diodes that all conduct; an event then looks for another.
bool Pass::callsForEvent(const Probe& probe) const {
  if (std::ranges::any_of(probe.margins, [](double margin) { return margin < 0; })) return true;
  const std::optional<Diagnostic>& failure = inspector_->probeFailure();
  return failure && failure->code == kSingularLoop && !system_.crossings.empty();
}

void Pass::acceptPoint(bool asRow) {
  instance_.accept();
  crossings_.arm(here_.margins);
  rowIsCurrent_ = false;
  if (samples_ && samples_->nextTime() <= here_.time + simultaneous(here_.time)) {
    instance_.complete();
    inspector_->observeOutputs();
    bounds_.observe();
    while (samples_->nextTime() <= here_.time + simultaneous(here_.time)) samples_->addSample(instance_.slots());
  }
  if (asRow || (thinning_ && thinning_->needsRow(here_.time, instance_.slots()))) addRow();
}

void Pass::addRow() {
  rowIsCurrent_ = true;
  while (rowTime() <= here_.time + simultaneous(here_.time) && rowTime() < settings_.stopTime) ++nextRow_;
  if (!plan_.storesRows) return;
  instance_.complete();
  frames_.add(here_.time);
  impulses_.observe();
  inspector_->observeOutputs();
  bounds_.observe();
  if (samples_) samples_->addRow(here_.time, instance_.slots());
  if (thinning_) thinning_->startAt(here_.time, instance_.slots());
}

void Pass::restart() {
  system_.states.gather(instance_.slots(), states_.data());
  rateInputs_.resize(system_.rateInputs.size());
  system_.rateInputs.gather(instance_.slots(), rateInputs_.data());
  cutLength_ = HUGE_VAL;
  inspector_->restart(states_.data());
  integrator_->restart(here_.time, states_.data());
  instance_.moveTo(here_.time, states_.data());
}

/// The integrator may be stuck just short of an event, if the equations that are held have no value beyond it.
void Pass::rescue(StepFailure cause) {
  std::vector<double> start(states_.size());
  std::vector<double> rates(states_.size());
  integrator_->interpolate(here_.time, start.data());
  const bool defined = instance_.derivatives(here_.time, start.data(), rates.data());
  std::optional<Diagnostic> failure = instance_.trialFailure();
  Probe next;
  for (int exponent = -15; defined && exponent <= -8; ++exponent) {
    const double h = problem_.span() * std::pow(10.0, exponent);
    for (std::size_t i = 0; i < states_.size(); ++i) states_[i] = start[i] + h * rates[i];
    next.time = std::min(here_.time + h, settings_.stopTime);
    integrator_->restart(next.time, states_.data());
    inspector_->probe(next);
    if (!callsForEvent(next)) continue;
    here_.time = next.time;
    handleEvent(Event::Cause::Crossing, crossings_.flip(next.margins, integrator_->steps()));
    return restart();
  }
  // The integrator's last trial may lie far off, so a failure just ahead has more telling operands.
  if (std::vector<double> ahead(rates.size());
      defined && !instance_.derivatives(next.time, states_.data(), ahead.data())) {
    failure = instance_.trialFailure();
  }
  instance_.moveTo(here_.time, start.data());
  if (failure) throw Error(*failure);
  integrator_->restart(here_.time, start.data());
  failStuck(cause);
}

void Pass::failStuck(StepFailure cause) {
  const double* states = integrator_->states();
  std::vector<double> rates(states_.size());
  instance_.derivatives(integrator_->time(), states, rates.data());
  int fastest = 0;
  const auto speed = [&](int i) { return std::abs(rates[i]) / (std::abs(states[i]) + instance_.nominals()[i]); };
  for (int i = 1; i < instance_.size(); ++i) fastest = speed(i) > speed(fastest) ? i : fastest;
  instance_.fail(report::SolverStuck{cause, fastest, rates[fastest]});
}

void Pass::handleCrossing() {
  // The row before the event shows the last point at which all held relations were true to their operands.
  const bool moved = inspector_->reached().time > here_.time;
  Probe& beyond = inspector_->beyond();
  here_.time = beyond.time;
  inspector_->accept();
  if (moved || !rowIsCurrent_) {
    instance_.accept();
    addRow();
  }
  inspector_->probe(beyond);
  if (inspector_->probeFailure() && !callsForEvent(beyond)) throw Error(*inspector_->probeFailure());
  handleEvent(Event::Cause::Crossing, crossings_.flip(beyond.margins, integrator_->steps()));
}

void Pass::handleEvent(Event::Cause cause, int crossing) {
  const bool timed = cause == Event::Cause::Time;
  if (timed && !rowIsCurrent_) addRow();
  const double horizon = schedule_->horizon(here_.time);
  instance_.slots()[system_.time] = here_.time = std::min(horizon, settings_.stopTime);
  const int source = crossing != vm::kNoSource ? crossing : schedule_->cause();
  schedule_->trigger(horizon, here_.time + simultaneous(here_.time) < settings_.stopTime);

  const bool jumped = instance_.iterateEvent();
  if (jumped && !timed) crossings_.recordImpact();
  const bool delayed = timed && !system_.delays.empty();
  const bool changed = frames_.hold() || jumped || delayed;
  if (changed) events_.push_back({here_.time, cause, source});
  schedule_->update();
  crossings_.rearm();
  inspector_->acceptBreak(true);
  const bool hasRowBefore = rowIsCurrent_;
  acceptPoint(changed);
  if (changed && hasRowBefore && !jumped) impulses_.check();
  // An event that the derivatives know nothing of leaves the integrator's history valid.
  presentInputs_.resize(rateInputs_.size());
  system_.rateInputs.gather(instance_.slots(), presentInputs_.data());
  if (jumped || delayed || presentInputs_ != rateInputs_) restart();

  const auto duration =
      timed ? std::nullopt : chattering_.count(here_.time, integrator_->steps(), crossings_.swungWidely());
  if (!duration) return;
  if (crossings_.piledUp() != vm::kNoSource) return endAtPileUp(crossings_.piledUp());
  instance_.fail(report::Chattering{crossing, Chattering::kEvents, *duration});
}

/// The model has no solution past that time, and going on would show the ball falling through the floor.
void Pass::endAtPileUp(int relation) {
  instance_.tell(report::PileUp{relation});
  finish();
}

}  // namespace orrery::runtime
