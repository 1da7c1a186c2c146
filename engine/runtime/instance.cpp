#include "runtime/instance.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace orrery::runtime {

using vm::Service;

Instance::Instance(const Model& model, PassState& state)
    : model_(model),
      system_(model.system),
      state_(state),
      machine_(*model.executor, state.context, *this),
      tangent_(machine_,
               [this](int number, bool toRelations) {
                 loop(number).propagate(tangent_);
                 const vm::RoutineId update = system_.loops[number].update;
                 if (toRelations && update && machine_[system_.updating] == 0) tangent_.run(update);
               }),
      loops_(system_.loops.size()),
      stateChoices_(system_.stateSets.size()),
      solvedIn_(system_.loops.size()) {
  std::map<int, int> uses;
  for (const vm::Delay& delay : system_.delays) delays_.push_back(&state.delays[{delay.serial, uses[delay.serial]++}]);
}

Instance::Trial::Trial(Instance& instance, Histories histories)
    : instance_(instance),
      slots_(instance.slots(), instance.slots() + instance.system_.code.slotCount),
      muted_(std::exchange(instance.state_.muted, true)) {
  if (histories == Histories::Read) return;
  instance.machine_[instance.system_.replaying] = 1;
  instance.machine_[instance.system_.updating] = 0;
  for (const vm::Sample& sample : instance.system_.samples) instance.machine_[sample.due] = 0;
}

Instance::Trial::~Trial() {
  std::ranges::copy(slots_, instance_.slots());
  instance_.state_.muted = muted_;
  cCode_.rewind();
  instance_.progress_ = Progress::None;
}

Instance::Replay::Replay(Instance& instance)
    : instance_(instance),
      trial_(instance),
      contacts_(instance.contacts_),
      loops_(instance.loops_.size()),
      evaluations_(instance.state_.evaluations),
      fresh_(instance.fresh_) {
  loops_.swap(instance.loops_);
  followed_.swap(instance.followed_);
}

Instance::Replay::~Replay() {
  loops_.swap(instance_.loops_);
  followed_.swap(instance_.followed_);
  instance_.shareContacts(std::move(contacts_));
  instance_.state_.evaluations = evaluations_;
  instance_.fresh_ = fresh_;
}

void Instance::setContacts(Contacts contacts) {
  if (contacts_ && *contacts_ == contacts) return shareContacts(contacts_);
  shareContacts(contacts.empty() ? nullptr : std::make_shared<const Contacts>(std::move(contacts)));
}

void Instance::shareContacts(std::shared_ptr<const Contacts> contacts) {
  contacts_ = std::move(contacts);
  inContact_ = contacts_ != nullptr;
}

SurfaceMotion& Instance::motion() { return motion_ ? *motion_ : motion_.emplace(*this); }

const Sparsity& Instance::sparsity() {
  constexpr int kLargestCoupled = 200;
  if (system_.surfaces.empty() || size() > kLargestCoupled) return model_.sparsity();
  for (int row = coupled_.rowStarts.empty() ? 0 : size() + 1; row <= size(); ++row) {
    coupled_.rowStarts.push_back(row * size());
    for (int column = 0; column < size() && row < size(); ++column) coupled_.columns.push_back(column);
  }
  return coupled_;
}

LoopSolver& Instance::loop(int number) {
  std::unique_ptr<LoopSolver>& solver = loops_[number];
  if (!solver) {
    solver = std::make_unique<LoopSolver>(model_, number, machine_, loopTangent_);
    if (!system_.loops[number].linear) followed_.push_back(solver.get());
  }
  return *solver;
}

void Instance::noteProgress() {
  // A failure is remembered while the steps stay too short to have left it behind.
  if (time() - std::exchange(acceptedTime_, time()) > 1e-8 * std::abs(time())) trialFailure_.reset();
}

void Instance::keepRoots() {
  noteProgress();
  for (LoopSolver* solver : followed_) solver->keepRoot();
}

void Instance::followRootsAnew() {
  for (LoopSolver* solver : followed_) solver->followAnew();
}

double Instance::serve(int service, std::span<const double> arguments) {
  const auto number = static_cast<int>(arguments[0]);
  switch (static_cast<Service>(service)) {
    case Service::Solve:
      if (progress_ == Progress::Completing && solvedIn_[number] == monitors_) break;
      loop(number).solve(effort_);
      metSingularLoop_ = metSingularLoop_ || loop(number).singular();
      break;
    case Service::Settle:
      if (machine_[system_.updating] != 0) {
        loop(number).settle(fresh_);
        evadedSingularity_ = evadedSingularity_ || loop(number).evadedSingularity();
      } else {
        loop(number).solve(effort_);
        if (system_.loops[number].linear) solvedIn_[number] = monitors_;
        if (system_.loops[number].update) machine_.run(system_.loops[number].update);
      }
      metSingularLoop_ = metSingularLoop_ || loop(number).singular();
      break;
    case Service::Delay: {
      const vm::Delay& delay = system_.delays[number];
      if (!replaying()) {
        const DelayLine::Reading reading = delays_[number]->at(time() - arguments[1]);
        machine_[delay.output] = reading.value;
        // The history's points resolve the input, and a few of them span about a radian of it.
        constexpr double kPointsPerRadian = 8;
        machine_[delay.phase] = reading.position / kPointsPerRadian;
      }
      return machine_[delay.output];
    }
    case Service::Transport: {
      const auto end = static_cast<int>(arguments[1]);
      double& output = machine_[system_.transports[number].outputs + end];
      if (!replaying()) output = state_.transports[number].at(end, arguments[2]);
      return output;
    }
    case Service::Reinit: reinits_.emplace_back(number, arguments[1]); break;
    case Service::Terminate:
      if (!state_.termination && !state_.muted)
        state_.termination = describe(report::Terminated{number, machine_.text(arguments[1])});
      break;
  }
  return 0;
}

void Instance::tell(const Report& report) {
  Diagnostic diagnostic = describe(report);
  const auto repeats = [&](const Diagnostic& other) {
    return other.code == diagnostic.code && other.range == diagnostic.range && !other.code.has(catalogue::kAsserted);
  };
  if (std::ranges::none_of(state_.diagnostics, repeats)) state_.diagnostics.push_back(std::move(diagnostic));
  state_.toldAt.resize(state_.diagnostics.size(), time());
}

void Instance::warn(SourceRange range, const std::string& message) {
  if (state_.muted || std::ranges::find(state_.warned, range) != state_.warned.end()) return;
  state_.warned.push_back(range);
  tell(report::AssertionWarning{range, message});
}

Diagnostic Instance::explain(int subject, Diagnostic failure) {
  if (subject < 0 || failure.failure != Failure::Run) return failure;
  return model_.reporter.explain(subject, std::move(failure), slots());
}

void Instance::moveTo(double time, const double* states) {
  machine_[system_.time] = machine_[system_.horizon] = machine_[system_.strictHorizon] = time;
  system_.states.scatter(states, slots());
  progress_ = Progress::None;
}

void Instance::monitor() { inContact_ ? motion().monitor(*contacts_, false) : runMonitor(); }

void Instance::runMonitor() {
  progress_ = Progress::None;
  metSingularLoop_ = false;
  ++monitors_;
  if (!system_.crossings.empty() || !system_.delays.empty()) ++state_.evaluations;
  for (const vm::Crossing& crossing : system_.crossings) machine_[crossing.watched] = std::nan("");
  effort_ = Effort::Persistent;
  if (machine_[system_.updating] != 0) externals::CCheckpoint::retryEvent(state_.context);
  machine_.run(system_.monitor);
  if (!replaying()) machine_.run(system_.record);
  if (machine_[system_.updating] == 0 && system_.surfaces.empty()) progress_ = Progress::Monitored;
}

void Instance::accept() {
  externals::CCheckpoint::keepEvent(state_.context);
  machine_.run(system_.checks);
  recordHistories(DelayLine::Point::Smooth);
  noteProgress();
}

void Instance::acceptKink() { recordHistories(DelayLine::Point::AfterKink); }

void Instance::complete() {
  if (progress_ == Progress::Completed) return;
  progress_ = progress_ == Progress::Monitored ? Progress::Completing : Progress::None;
  effort_ = Effort::Persistent;
  inContact_ ? motion().monitor(*contacts_, true) : machine_.run(system_.outputs);
  if (!system_.computed.allFinite(slots())) fail(report::NotANumber{});
  progress_ = Progress::Completed;
}

void Instance::computeAll() {
  machine_.attempt([&] {
    monitor();
    complete();
  });
}

bool Instance::derivatives(double time, const double* states, double* rates) {
  // When shorter steps do not help, the solution that was followed has come to an end, and another may go on.
  constexpr int kFailuresBeforePersisting = 12;
  ++state_.evaluations;
  moveTo(time, states);
  const bool cornered =
      trialFailure_ && time - acceptedTime_ < 1e-8 * std::abs(time) && failuresInRow_ < kFailuresBeforePersisting;
  effort_ = cornered || failuresInRow_ == kFailuresBeforePersisting ? Effort::Persistent : Effort::Local;
  if (inContact_ ? machine_.attempt([&] { motion().derivatives(*contacts_); }) : machine_.tryRun(system_.derivatives)) {
    system_.rates.gather(slots(), rates);
    if (vm::allFinite(rates, system_.rates.size())) {
      // The branch that was followed may have ended here, and then there is no way back to it.
      if (cornered) followRootsAnew();
      failuresInRow_ = 0;
      rateTime_ = time;
      return true;
    }
    trialFailure_ = describe(report::NotANumber{true});
  } else {
    trialFailure_ = machine_.failure();
  }
  ++failuresInRow_;
  rateTime_ = std::nan("");
  return false;
}

bool Instance::differenceRates(std::span<const Lanes> directions, int count, std::span<Lanes> slopes) {
  const std::vector<double> states = system_.states.gather(slots());
  const std::vector<double> rates = system_.rates.gather(slots());
  std::vector<double> moved(states.size());
  std::vector<double> ahead(states.size());
  bool defined = true;
  for (int lane = 0; lane < count && defined; ++lane) {
    double pace = 0;
    for (int i = 0; i < size(); ++i)
      pace = std::max(pace, std::abs(directions[i][lane]) / (std::abs(states[i]) + 1e-3 * nominals_[i]));
    const double h = pace > 0 ? 1e-7 / pace : 1;
    for (int i = 0; i < size(); ++i) moved[i] = states[i] + h * directions[i][lane];
    defined = derivatives(time(), moved.data(), ahead.data());
    for (int i = 0; i < size(); ++i) slopes[i][lane] = (ahead[i] - rates[i]) / h;
  }
  return derivatives(time(), states.data(), ahead.data()) && defined;
}

bool Instance::differentiate(std::span<const Lanes> directions, int count, std::span<Lanes> slopes) {
  if (inContact_) return differenceRates(directions, count, slopes);
  state_.evaluations += count;
  tangent_.clear();
  system_.states.forEach([&](int state, int slot) {
    if (directions[state] != Lanes{}) tangent_.set(slot, directions[state]);
  });
  if (!machine_.attempt([&] { tangent_.run(system_.derivatives); })) return false;
  system_.rates.forEach([&](int state, int slot) {
    const Lanes* slope = tangent_.find(slot);
    slopes[state] = slope != nullptr ? *slope : Lanes{};
  });
  return true;
}

bool Instance::disturb(const Disturbance& disturbance, std::initializer_list<vm::RoutineId> routines) {
  state_.evaluations += kLanes;
  progress_ = Progress::None;
  tangent_.clear();
  const auto seed = [&](int slot, double size) {
    Lanes lanes = Tangent::scatter(7 * static_cast<std::size_t>(slot));
    for (double& lane : lanes) lane *= size;
    tangent_.set(slot, lanes);
  };
  system_.states.forEach([&](int state, int slot) { seed(slot, disturbance.states[state]); });
  seed(system_.time, disturbance.time);
  for (const auto& [slot, size] : disturbance.others) seed(slot, size);
  tangent_.rounding = disturbance.rounding;
  const bool defined = machine_.attempt([&] {
    for (const vm::RoutineId routine : routines) tangent_.run(routine);
  });
  tangent_.rounding = 0;
  return defined;
}

double Instance::spread(int slot) const {
  const Lanes* lanes = tangent_.find(slot);
  double largest = 0;
  for (const double lane : lanes != nullptr ? *lanes : Lanes{}) largest = std::max(largest, std::abs(lane));
  return largest < HUGE_VAL ? largest : 0;
}

bool Instance::measureTerms(double time, std::span<double> sizes) {
  system_.states.gather(slots(), sizes.data());
  if (!disturb({sizes, time, 1}, {system_.derivatives})) return false;
  system_.rates.forEach([&](int state, int slot) { sizes[state] = std::max(spread(slot), std::abs(machine_[slot])); });
  return true;
}

void Instance::recordHistories(DelayLine::Point point) {
  for (std::size_t k = 0; k < delays_.size(); ++k) {
    const vm::Delay& delay = system_.delays[k];
    const double length = machine_[delay.delay];
    if (length < 0 || length > machine_[delay.longest]) fail(report::DelayOutOfRange{static_cast<int>(k)});
    if (point == DelayLine::Point::Smooth) {
      delays_[k]->record(time(), machine_[delay.input], machine_[delay.longest]);
    } else {
      delays_[k]->recordBreak(time(), machine_[delay.input], delay.constant && point == DelayLine::Point::AfterEvent);
    }
  }
  for (std::size_t k = 0; k < state_.transports.size(); ++k) {
    const double* operands = &machine_[system_.transports[k].operands];
    state_.transports[k].record(operands[0], operands[1], operands[2], operands[3] != 0);
  }
}

void Instance::loadStateSets() {
  progress_ = Progress::None;
  for (std::size_t k = 0; k < stateChoices_.size(); ++k) {
    const vm::StateSet& set = system_.stateSets[k];
    for (std::size_t i = 0; i < set.states.size(); ++i) {
      machine_[set.selectors[i]] = stateChoices_[k][i];
      machine_[set.states[i]] = machine_[set.candidates[stateChoices_[k][i]]];
    }
  }
}

bool Instance::chooseStates() {
  bool changed = false;
  for (std::size_t k = 0; k < stateChoices_.size(); ++k) {
    const vm::StateSet& set = system_.stateSets[k];
    const std::span<const double> values(&machine_[set.constraints], set.pattern.entries.size());
    changed = vm::chooseStates(set.pattern, values, stateChoices_[k]) || changed;
  }
  if (changed || fresh_) loadStateSets();
  return changed;
}

}  // namespace orrery::runtime
