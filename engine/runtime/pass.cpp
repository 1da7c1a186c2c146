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

bool hasReinit(const vm::System& system) {
  const vm::Routine& actions = system.code.routines[system.eventActions.index];
  return std::ranges::any_of(actions.code, [&](const vm::Instruction& instruction) {
    return instruction.opcode == vm::Opcode::Host &&
           actions.calls[instruction.n].target == static_cast<int>(vm::Service::Reinit);
  });
}

}  // namespace

Pass::Pass(const Problem& problem, Plan plan)
    : problem_(problem),
      settings_(problem.settings),
      plan_(std::move(plan)),
      state_(problem.environment),
      modes_(problem, state_),
      switching_(modes_, state_, problem.span()),
      surfaces_(problem.span(), plan_.accuracy.relative),
      frames_(modes_.first(), settings_.resultBytes),
      chattering_(problem.span()),
      here_{settings_.startTime, {}} {
  if (problem.curves) samples_.emplace(*problem.curves);
  if (!plan_.allowances.empty()) thinning_.emplace(problem.curves->slots, plan_.allowances, shortestRow(problem));
}

void Pass::proceed() {
  try {
    const double now = here_.time + simultaneous(here_.time);
    if (problem_.script.endless) settings_.stopTime = here_.time + problem_.span();
    if (frames_.isBulky()) frames_.condense();
    if (!initialized()) {
      start();
    } else if (playback_.next() <= now && (problem_.script.changesLead || schedule_.next() > now) &&
               !state_.termination) {
      play();
    } else if (schedule_.next() <= now && !state_.termination) {
      handleEvent(Event::Cause::Time);
    } else if (now >= settings_.stopTime || state_.termination) {
      finish();
    } else {
      advanceInStructure();
    }
  } catch (Error& error) {
    fail(std::move(error.diagnostic));
  }
}

Statistics Pass::statistics() const {
  if (!initialized()) return {};
  const auto events =
      std::ranges::count_if(events_, [](const Event& event) { return event.cause != Event::Cause::StateSelection; });
  std::int64_t jacobians = 0;
  for (const std::unique_ptr<Mode>& each : modes_.all())
    jacobians += each->integrator ? each->integrator->jacobians() : 0;
  return {stepCount_, forgottenEvents_ + events, state_.evaluations, jacobians, stepping_->integrator->solver()};
}

void Pass::fail(Diagnostic diagnostic) {
  for (const std::unique_ptr<Mode>& each : modes_.all()) each->bounds.report();
  const std::optional<double> time = initialized() ? std::optional(instance().time()) : std::nullopt;
  state_.diagnostics.push_back(instance().model().reporter.conclude(std::move(diagnostic), time));
  status_ = Status::Failed;
}

void Pass::start() {
  if (problem_.kept) frames_.keep(*problem_.kept);
  instance().applyOverrides(problem_.overrides);
  instance().applyOverrides(problem_.script.initial);
  instance().prepare(settings_.startTime);
  mode().bounds.checkParameters();
  if (observer() != nullptr) observer()->prepared(mode());
  switching_.initialize();
  if (observer() != nullptr) observer()->triggered(mode(), Event::Cause::Time, {});
  iterate();
  if (observer() != nullptr) observer()->resumed(mode());
  const bool carriesOn = !problem_.script.saved && !problem_.script.origin.empty();
  if (carriesOn) takeOrigin(problem_.script.origin);
  if (problem_.script.saved) restore(*problem_.script.saved);
  instance().recordHistories(DelayLine::Point::AfterEvent);
  if (std::vector<Jump> jumps = switching_.takeJumps(); !jumps.empty())
    events_.push_back({here_.time, Event::Cause::Time, {}, &instance().model(), std::move(jumps)});
  enterMode();
  schedule_.update();
  initialized_ = true;
  frames_.hold(mode());
  // A body that was at rest in another run has drifted into its floor by up to the tolerance.
  if (hasReinit(instance().system())) mode().crossings.watchStart(carriesOn ? settings_.tolerance : 0);
  mode().crossings.rearm();
  inspector().acceptBreak(true);
  acceptPoint(true);
  restart();
  instance().monitor();  // The integrator has tried other points, and an event may be due at once.
}

void Pass::finish() {
  if (!rowIsCurrent_) addRow();
  if (observer() != nullptr) observer()->finished(mode());
  if (state_.termination) state_.diagnostics.push_back(*state_.termination);
  if (playback_.departure()) modes_.first().instance.tell(*playback_.departure());
  const vm::System& system = instance().system();
  const bool inContact = instance().contacts() != nullptr;
  if (inContact) instance().monitor();
  // A timer that was due a rounding after the stop time has had its event, and must not go back.
  instance().slots()[system.horizon] = schedule_.horizon(here_.time);
  instance().slots()[system.terminal] = 1;
  const std::vector<double> before = system.held.gather(instance().slots());
  const bool jumped = instance().iterateEvent();
  if (inContact) instance().monitor();
  instance().accept();
  if (jumped || system.held.gather(instance().slots()) != before) {
    frames_.hold(mode());
    addRow();
  }
  for (const std::unique_ptr<Mode>& each : modes_.all()) {
    each->bounds.report();
    for (int curve = 0; samples_ && each->integrator && curve < std::ssize(problem_.curves->states); ++curve) {
      const int state = each->stateOf(problem_.curves->states[curve]);
      if (state < 0) continue;
      samples_->include(curve, each->integrator->tolerances().low(state));
      samples_->include(curve, each->integrator->tolerances().high(state));
    }
  }
  status_ = Status::Done;
}

double Pass::rowTime() const {
  const std::vector<double>& given = settings_.times;
  if (!given.empty()) {
    return plan_.storesRows && nextRow_ <= std::ssize(given) ? std::min(given[nextRow_ - 1], settings_.stopTime)
                                                             : settings_.stopTime;
  }
  const double time = settings_.startTime + static_cast<double>(nextRow_) * settings_.interval;
  return !plan_.storesRows || time > settings_.stopTime - 1e-6 * settings_.interval ? settings_.stopTime : time;
}

double Pass::longestStep() const {
  const double span = problem_.span();
  double longest = plan_.accuracy.stride * span / (states_.empty() ? kFewestStepsWithoutStates : kFewestSteps);
  for (const vm::Delay& delay : instance().system().delays) {
    // A step longer than a delay would need values from within itself.
    longest = std::min(longest, std::max(instance().slots()[delay.delay], span * 2e-5));
  }
  return std::min(longest, cutLength_);
}

bool Pass::step(double limit) {
  const double from = integrator().time();
  if (getsPast(mode().discontinuities->review())) return false;
  inspector().beforeStep();
  if (const std::optional<StepFailure> failure = integrator().step(limit, longestStep())) {
    rescue(*failure);
    return false;
  }
  const double length = integrator().time() - from;
  cutLength_ *= 2;
  ++stepCount_;
  steps_.add(from, length);
  if (observer() != nullptr) observer()->stepped(integrator().time());
  if (!inspector().afterStep(length)) failStuck(StepFailure::Pole);
  // The first use of an interpolant may evaluate the model, and that must not depend on whether there are guest rows.
  if (problem_.parts > 1 && plan_.storesRows) integrator().interpolate(from, states_.data());
  return true;
}

void Pass::advance() {
  const double limit = std::min({settings_.stopTime, schedule_.next(), playback_.next()});
  if (integrator().time() <= here_.time && !step(limit)) return;
  const double shown = std::min({rowTime(), pause_, samples_ ? samples_->nextTime() : HUGE_VAL});
  const double wanted = std::min({integrator().time(), limit, shown});
  if (wanted < shown && !mode().checksSteps && !inspector().inspects()) {
    addGuestRows(wanted);
    here_.time = wanted;
    rowIsCurrent_ = false;
    return;
  }
  const Finding finding = inspector().approach(here_, wanted);
  if (finding != Finding::Strayed && !plan_.guestRows.empty()) addGuestRows(inspector().reached().time);
  switch (finding) {
    case Finding::Clear: return acceptReached();
    case Finding::Kink: return passKink();
    case Finding::Event: return handleCrossing();
    case Finding::Strayed: return cutStep();
  }
}

/// Equations that are singular in their structure may still agree at an event, and fail only in the steps after it.
void Pass::advanceInStructure() {
  const std::size_t events = events_.size();
  try {
    advance();
  } catch (const Error& error) {
    if (events_.size() != events || !changesStructure(error)) throw;
    handleEvent(Event::Cause::Crossing);
  }
}

void Pass::acceptReached() {
  here_.time = inspector().reached().time;
  inspector().accept();
  acceptPoint(here_.time >= rowTime());
  if (here_.time == integrator().time() && instance().chooseStates()) {
    frames_.hold(mode());
    events_.push_back({here_.time, Event::Cause::StateSelection, {}, &instance().model()});
    instance().monitor();
    restart();
  } else if (here_.time == integrator().time() && instance().contacts()) {
    surfaces_.verify(instance());
    if (surfaces_.followCurvature(instance())) frames_.hold(mode());
  }
}

/// A kink fires no `when`, and adds no row unless rows are being added.
void Pass::passKink() {
  here_.time = inspector().reached().time;
  inspector().accept();
  acceptPoint(thinning_ && thinning_->allowsRow(here_.time));
  switching_.beforeKink();
  if (observer() != nullptr) observer()->reachedKink(mode(), false);
  Probe& beyond = inspector().beyond();
  // A row that is due at the same moment keeps its round time.
  const double row = rowTime();
  if (row <= integrator().time() && std::abs(row - beyond.time) <= simultaneous(row))
    beyond.time = std::max(beyond.time, row);
  if (inspector().probe(beyond)) return;
  if (switching_.jumpsAtKink()) return handleJump();
  if (observer() != nullptr) observer()->reachedKink(mode(), true);
  here_.time = beyond.time;
  instance().acceptKink();
  inspector().acceptBreak(false);
  acceptPoint(here_.time >= rowTime());
}

void Pass::cutStep() {
  cutLength_ = inspector().reached().time - here_.time;
  integrator().interpolate(here_.time, states_.data());
  integrator().restart(here_.time, states_.data());
}

void Pass::acceptPoint(bool asRow) {
  instance().accept();
  mode().crossings.arm(here_.margins);
  rowIsCurrent_ = false;
  if (samples_ && samples_->nextTime() <= here_.time + simultaneous(here_.time)) {
    instance().complete();
    inspector().observeOutputs();
    mode().bounds.observe();
    while (samples_->nextTime() <= here_.time + simultaneous(here_.time)) samples_->addSample(mode().curves());
  }
  if (asRow || (thinning_ && thinning_->needsRow(here_.time, mode().curves()))) return addRow();
  if (plan_.observe) plan_.observe(here_.time, mode());
}

void Pass::addRow() {
  rowIsCurrent_ = true;
  while (rowTime() <= here_.time + simultaneous(here_.time) && rowTime() < settings_.stopTime) ++nextRow_;
  if (plan_.observe) plan_.observe(here_.time, mode());
  if (!plan_.storesRows) return;
  instance().complete();
  frames_.add(here_.time);
  inspector().observeOutputs();
  mode().bounds.observe();
  if (samples_) samples_->addRow(here_.time, mode().curves());
  if (thinning_) thinning_->startAt(here_.time, mode().curves());
}

void Pass::addGuestRows(double before) {
  for (; nextGuest_ < plan_.guestRows.size() && plan_.guestRows[nextGuest_] < before; ++nextGuest_) {
    const double time = plan_.guestRows[nextGuest_];
    if (time > frames_.times().back()) integrator().interpolate(time, frames_.addBetween(time));
  }
}

void Pass::restart() {
  instance().system().states.gather(instance().slots(), states_.data());
  rateInputs_.resize(instance().system().rateInputs.size());
  instance().system().rateInputs.gather(instance().slots(), rateInputs_.data());
  cutLength_ = HUGE_VAL;
  inspector().restart(states_.data());
  integrator().restart(here_.time, states_.data());
  instance().moveTo(here_.time, states_.data());
}

/// The integrator may be stuck just short of an event, if the equations that are held have no value beyond it.
void Pass::rescue(StepFailure cause) {
  if (getsPast(mode().discontinuities->find(1e-8 * problem_.span()))) return;
  std::vector<double> start(states_.size());
  std::vector<double> rates(states_.size());
  integrator().interpolate(here_.time, start.data());
  const bool defined = instance().derivatives(here_.time, start.data(), rates.data());
  std::optional<Diagnostic> failure = instance().trialFailure();
  Probe next;
  for (int exponent = -15; defined && exponent <= -8; ++exponent) {
    const double h = problem_.span() * std::pow(10.0, exponent);
    for (std::size_t i = 0; i < states_.size(); ++i) states_[i] = start[i] + h * rates[i];
    next.time = std::min(here_.time + h, settings_.stopTime);
    integrator().restart(next.time, states_.data());
    inspector().probe(next);
    if (!callsForEvent(next)) continue;
    here_.time = next.time;
    handleEvent(Event::Cause::Crossing, &next);
    return restart();
  }
  // The integrator's last trial may lie far off, so a failure just ahead has more telling operands.
  if (std::vector<double> ahead(rates.size());
      defined && !instance().derivatives(next.time, states_.data(), ahead.data())) {
    failure = instance().trialFailure();
  }
  instance().moveTo(here_.time, start.data());
  if (failure) throw Error(*failure);
  integrator().restart(here_.time, start.data());
  failStuck(cause);
}

void Pass::failStuck(StepFailure cause) {
  const double* states = integrator().states();
  std::vector<double> rates(states_.size());
  instance().derivatives(integrator().time(), states, rates.data());
  int fastest = 0;
  const auto speed = [&](int i) { return std::abs(rates[i]) / (std::abs(states[i]) + instance().nominals()[i]); };
  for (int i = 1; i < instance().size(); ++i) fastest = speed(i) > speed(fastest) ? i : fastest;
  instance().fail(report::SolverStuck{cause, fastest, rates[fastest]});
}

}  // namespace orrery::runtime
