#include "runtime/modes/switching.h"

#include <algorithm>
#include <cmath>

namespace orrery::runtime {

namespace {

/// What `Schedule::trigger` sets.
template <class Visit>
void forEachTrigger(const vm::System& system, const Visit& visit) {
  for (const int slot : {system.time, system.horizon, system.strictHorizon, system.terminal}) visit(slot);
  for (const vm::Sample& sample : system.samples) visit(sample.due);
}

/// After the initial equations: whether those of the run are regular there. The former may be singular on their own,
/// as where friction holds a body that is also declared to be at rest, and that is not worth compiling a mode for.
bool startsRegular(Instance& instance) {
  const vm::System& system = instance.system();
  // These have no values yet.
  if (!system.delays.empty() || !system.transports.empty() || !system.stateSets.empty()) return false;
  const Instance::Replay replay(instance);
  const bool defined = instance.machine().attempt([&] {
    instance.slots()[system.updating] = 1;
    instance.monitor();
    instance.slots()[system.updating] = 0;
    instance.complete();
  });
  return !instance.takeEvadedSingularity() && defined && !instance.metSingularLoop();
}

}  // namespace

bool mayBeStructural(const Error& error) {
  const Diagnostic& failure = error.diagnostic;
  return failure.failure == Failure::Run && failure.code != vm::kEndlessLoop && failure.code != kEndlessEvent &&
         failure.code != kAssertion && failure.code != kResultTooLarge;
}

/// Equations may also be singular only in that they leave something open, which needs no other structure.
bool Switching::losesStates() {
  const Positions positions = modes_.guessPositions();
  if (positions.empty()) return false;
  try {
    if (modes_.find(positions).instance.size() >= instance().system().states.size()) return false;
  } catch (const Error& error) {
    if (error.diagnostic.failure == Failure::Internal) throw;
    return false;
  }
  positions_ = positions;
  return true;
}

void Switching::initialize() {
  std::optional<Diagnostic> failure;
  try {
    instance().solveInitialEquations();
    if (instance().metSingularLoop() && instance().tryConstants() && !startsRegular(instance())) losesStates();
  } catch (const Error& error) {
    if (!mayBeStructural(error)) throw;
    instance().tryConstants();
    positions_ = modes_.guessPositions();
    if (positions_.empty()) throw;
    failure = error.diagnostic;
  }
  if (positions_.empty()) {
    instance().beginRun();
    before_.assign(instance().slots(), instance().slots() + instance().system().code.slotCount);
    complete_ = true;
    return startLooseStores();
  }
  try {
    initializeModes(positions_);
  } catch (const Error& error) {
    if (!failure || failure->code == kSingularLoop || error.diagnostic.code == kSingularMode) throw;
    throw Error(*failure);
  }
  // Readings of parameters come from the first variant.
  copyParameters(instance(), modes_.first().instance);
  modes_.first().instance.joinRun();
  searches_ = true;
  now_.emplace(instance());
  startLooseStores();
}

/// A source that is on from the start is a step there.
void Switching::startLooseStores() {
  const vm::SlotList& loose = instance().system().looseStores;
  if (std::ranges::all_of(loose.gather(instance().slots()), [](double value) { return value == 0; })) return;
  Snapshot start(instance());
  for (const Ports::Port& port : instance().model().ports().variables) {
    if (port.reading.varies && loose.find(port.reading.slot) >= 0) start.values[port.key] = 0;
  }
  if (search_.balance(start, positions_, {})) now_ = std::move(start);
}

/// Start values that break the constraints of the right mode are taken in another, and then jump. Initial equations
/// could mean something else there, so they must hold in a mode that agrees with them.
void Switching::initializeModes(Positions positions) {
  constexpr std::size_t kMostTries = 64;
  std::vector<Positions> candidates = {std::move(positions)};
  std::optional<Diagnostic> failure;
  Mode* chosen = nullptr;
  for (std::size_t next = 0; next < std::min(candidates.size(), kMostTries); ++next) {
    const Positions candidate = candidates[next];
    const auto isNew = [&](const Positions& other) { return std::ranges::count(candidates, other) == 0; };
    try {
      Mode& mode = modes_.create(candidate);
      mode.instance.solveInitialEquations();
      mode.instance.checkInitialConditions();
      const Positions suggested = suggestedBy(mode.instance);
      if (chosen == nullptr || suggested == candidate) chosen = &mode;
      if (suggested == candidate) failure.reset();
      if (!isNew(suggested)) break;
      candidates.insert(candidates.begin() + static_cast<std::ptrdiff_t>(next) + 1, suggested);
    } catch (const Error& error) {
      if (error.diagnostic.failure != Failure::Run) throw;
      if (!failure) failure = error.diagnostic;
      for (std::size_t k = 0; k < candidate.size(); ++k) {
        Positions neighbour = candidate;
        neighbour[k] = !candidate[k];
        if (isNew(neighbour)) candidates.push_back(std::move(neighbour));
      }
    }
  }
  if (failure && (chosen == nullptr || instance().system().hasInitialEquations)) throw Error(*failure);
  modes_.choose(*chosen);
  positions_ = instance().model().variant.positions;
  instance().beginRun();
}

void Switching::beforeEvent() {
  Instance& live = instance();
  const bool searches = searches_ || modes_.isOutdated();
  complete_ = searches || live.system().dependentStores.size() > 0;
  if (complete_) live.computeAll();
  if (std::exchange(jumpedAtKink_, false)) live.system().dependentStores.scatter(stores_.data(), live.slots());
  if (searches) {
    now_.emplace(live);
    inPlace_ = true;
  } else {
    before_.assign(live.slots(), live.slots() + live.system().code.slotCount);
  }
}

void Switching::beforeKink() {
  if (!instance().system().storesJumpAtKinks) return;
  instance().machine().attempt([&] { instance().complete(); });
  stores_ = instance().system().dependentStores.gather(instance().slots());
}

bool Switching::jumpsAtKink() {
  const vm::System& system = instance().system();
  if (!system.storesJumpAtKinks || !instance().machine().attempt([&] { instance().complete(); })) return false;
  system.dependentStores.forEach([&](int k, int slot) {
    // Fitted properties, such as those of water, meet only to within some 1e-5 where their regions do.
    const double change = 1e-5 * (instance().slots()[slot] - stores_[k]);
    search_.noteSize(slot - system.variables, std::abs(stores_[k]));
    jumpedAtKink_ = jumpedAtKink_ || search_.isJump(slot - system.variables, stores_[k], stores_[k] + change);
  });
  return jumpedAtKink_;
}

bool Switching::explainsFailure() {
  if (!positions_.empty() || !losesStates()) return false;
  searches_ = true;
  return true;
}

/// After a loop has got round singular equations. That is sound where it has only broken ties, such as that of a diode
/// across a closed switch. It is not if it has taken back the cause of the event, or has hidden more than rounding, or
/// must be done again at once, as when two diodes pass a vanishing current back and forth.
bool Switching::evadesSoundly() {
  const double* slots = instance().slots();
  if (!flipped_.empty() && instance().time() - std::exchange(lastEvasion_, instance().time()) < 1e-7 * span_)
    return false;
  double largest = 0;
  double worst = 0;
  for (const vm::Crossing& crossing : instance().system().crossings) {
    if (crossing.kind != vm::Crossing::Kind::Relation || std::abs(slots[crossing.watched]) > kForced / 2) continue;
    largest = std::fmax(largest, std::abs(slots[crossing.watched]));
    worst = std::fmax(worst, -crossing.side(slots[crossing.held]) * slots[crossing.watched]);
  }
  return worst <= 1e-13 * largest &&
         std::ranges::none_of(flipped_, [&](int slot) { return slots[slot] == before_[slot]; });
}

bool Switching::isSound() {
  Instance& live = instance();
  const vm::System& system = live.system();
  if (live.takeEvadedSingularity() && !evadesSoundly()) positions_ = modes_.guessPositions();
  if (!positions_.empty()) return false;
  live.complete();
  if (live.metSingularLoop() && losesStates()) return false;
  bool continuous = true;
  system.dependentStores.forEach([&](int, int slot) {
    search_.noteSize(slot - system.variables, std::abs(before_[slot]));
    continuous = continuous && !search_.isJump(slot - system.variables, before_[slot], live.slots()[slot]);
  });
  return continuous;
}

void Switching::takeBack() {
  Instance& live = instance();
  std::ranges::copy(before_, live.slots());
  {
    const Instance::Trial trial(live);
    if (!complete_) live.computeAll();
    now_.emplace(live);
  }
  std::size_t k = 0;
  forEachTrigger(live.system(), [&](int slot) { live.slots()[slot] = instant_[k++]; });
}

bool Switching::iterate() {
  if (now_) return iterateModes(inPlace_);
  instant_.clear();
  forEachTrigger(instance().system(), [&](int slot) { instant_.push_back(instance().slots()[slot]); });
  flipped_.clear();
  for (const vm::Crossing& crossing : instance().system().crossings) {
    if (instance().slots()[crossing.held] != before_[crossing.held]) flipped_.push_back(crossing.held);
  }
  instance().takeEvadedSingularity();
  const std::size_t printed = state_.printed.size();
  const externals::CCheckpoint cCode(state_.context);
  std::optional<Diagnostic> failure;
  try {
    const bool reinitialized = instance().iterateEvent();
    if (isSound()) return reinitialized;
  } catch (const Error& error) {
    if (!mayBeStructural(error)) throw;
    positions_ = modes_.guessPositions();
    if (positions_.empty()) throw;
    failure = error.diagnostic;
  }
  state_.printed.resize(printed);
  cCode.rewind();
  state_.termination.reset();
  searches_ = true;
  takeBack();
  try {
    return iterateModes(false);
  } catch (const Error& error) {
    const bool tellsMore = error.diagnostic.code == kSingularMode || error.diagnostic.code == kUndefinedJump;
    if (!failure || tellsMore) throw;
    throw Error(*failure);
  }
}

void Switching::noteSizes() {
  if (const Integrator* integrator = modes_.current().integrator.get()) {
    const Tolerances& tolerances = integrator->tolerances();
    for (int state = 0; const int key : instance().model().ports().stateKeys) {
      if (key >= 0) search_.noteSize(key, std::max(tolerances.high(state), -tolerances.low(state)));
      ++state;
    }
  }
  for (const Ports::Port& store : instance().model().ports().stores)
    search_.noteSize(store.key, std::abs(now_->values[store.key]));
}

/// Gives whether the current mode still holds the values of `now_`.
bool Switching::followReinits(const Instance::Reinits& reinits) {
  Instance& live = instance();
  std::vector<int> keys;
  for (const auto& [slot, value] : reinits) keys.push_back(slot - live.system().variables);
  live.computeAll();
  // A state whose rate needs no other state is a source. Elsewhere Modelica's rule holds, that other states stay.
  const auto isSource = [&](const std::pair<int, double>& reinit) {
    const int state = live.system().states.find(reinit.first);
    const std::vector<int>& rows = live.model().sparsity().rowStarts;
    return state >= 0 && rows[state + 1] - rows[state] == 1;
  };
  if (std::ranges::all_of(reinits, isSource) && search_.hasJumped(live, now_->values) &&
      search_.balance(*now_, positions_, keys))
    return false;
  now_.emplace(live);
  if (positions_.empty()) return true;
  // What follows from others in this mode may be a state in the next.
  for (std::size_t k = 0; k < keys.size(); ++k) now_->values[keys[k]] = reinits[k].second;
  return false;
}

bool Switching::iterateModes(bool inPlace) {
  now_->takeInstant(instance());
  noteSizes();
  bool reinitialized = false;
  for (int pass = 1;; ++pass) {
    if (inPlace) instance().copyToPre(instance().system().continuousPre);
    search_.settle(*now_, positions_, inPlace, pass);
    Instance& live = instance();
    positions_ = live.model().variant.positions;
    const bool sampled = !now_->due.empty();
    const Instance::Reinits reinits = live.act();
    now_.emplace(live);
    inPlace = reinits.empty() || followReinits(reinits);
    reinitialized = reinitialized || !reinits.empty();
    if (!live.endPass(pass) && !sampled && reinits.empty()) break;
  }
  now_.reset();
  return reinitialized;
}

}  // namespace orrery::runtime
