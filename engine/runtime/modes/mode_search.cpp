#include "runtime/modes/mode_search.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <set>

#include "runtime/modes/impulse_phase.h"
#include "runtime/modes/ties.h"

namespace orrery::runtime {

ModeSearch::Positions suggestedBy(Instance& instance) {
  ModeSearch::Positions positions;
  instance.system().switches.forEach([&](int, int slot) { positions.push_back(instance.slots()[slot] != 0); });
  return positions;
}

void ModeSearch::noteSize(int key, double size) {
  if (key >= std::ssize(sizes_)) sizes_.resize(key + 1);
  sizes_[key] = std::fmax(sizes_[key], size);
  largestSize_ = std::fmax(largestSize_, size);
}

bool ModeSearch::isJump(int key, double before, double after) const {
  const double size = std::max({std::abs(before), std::abs(after), key < std::ssize(sizes_) ? sizes_[key] : 0});
  return std::abs(after - before) > 1e-9 * size + 1e-13 * std::min(std::max(largestSize_, size), 1.0);
}

bool ModeSearch::hasJumped(Instance& instance, const std::vector<double>& before) const {
  return std::ranges::any_of(instance.model().ports().stores, [&](const Ports::Port& store) {
    return isJump(store.key, before[store.key], store.reading.in(instance.slots()));
  });
}

ModeSearch::Trial ModeSearch::attempt(Snapshot& now, const Positions& positions, bool inPlace, double deadBand) {
  Mode& mode = modes_.find(positions);
  Instance& instance = mode.instance;
  inPlace = inPlace && &mode == &modes_.current();
  if (!inPlace) {
    now.load(instance);
    instance.update(0);
  } else {
    instance.update(positions.empty() ? 0 : deadBand);
  }
  instance.complete();
  if (hasJumped(instance, now.values)) return attemptJump(now, positions, deadBand);
  // The relation that has caused the event is at a tie, and must not be taken back at once.
  if (!inPlace || drags_) breakTies(instance, deadBand, drags_);
  if (disagreements(instance) > 0) return {Outcome::Refuted, suggestedBy(instance)};
  instance.complete();
  modes_.choose(mode);
  return {Outcome::Settled};
}

ModeSearch::Trial ModeSearch::attemptJump(Snapshot& now, const Positions& positions, double deadBand) {
  Instance& instance = modes_.find(positions, true).instance;
  const Ports& ports = instance.model().ports();
  const Instance::Trial trial(instance, Instance::Trial::Histories::Read);
  now.load(instance);
  instance.update(0);
  JumpSolver solver(
      instance, now, [this](int key, double a, double b) { return isJump(key, a, b); }, span_);
  instance.update(0);
  ImpulsePhase phase(instance, deadBand);
  const auto agrees = [&] { return phase.update(); };
  solver.excite();
  if (!agrees()) return {Outcome::Refuted, suggestedBy(instance)};

  jumps_.push_back(solver.solve(agrees));
  for (const Ports::Port& port : ports.variables) {
    if (port.kind == Ports::Kind::Continuous) now.values[port.key] = port.reading.in(instance.slots());
  }
  phase.remember(now);
  return {Outcome::Jumped};
}

bool ModeSearch::balance(Snapshot& now, const Positions& positions, const std::vector<int>& keys) {
  if (unbalanced_.contains({positions, keys})) return false;
  Snapshot after = now;
  const std::size_t earlier = jumps_.size();
  try {
    const auto moved = [&](int key) { return isJump(key, now.values[key], after.values[key]); };
    if (attemptJump(after, positions, 0).outcome == Outcome::Jumped && std::ranges::none_of(keys, moved)) {
      now = std::move(after);
      return true;
    }
  } catch (const Error& error) {
    if (error.diagnostic.failure == Failure::Internal) throw;
  }
  jumps_.resize(earlier);
  unbalanced_.insert({positions, keys});
  return false;
}

ModeSearch::Outcome ModeSearch::search(Snapshot& now, Positions& positions, bool inPlace, double deadBand) {
  std::deque<Positions> candidates = {positions};
  std::set<Positions> tried;
  std::optional<std::pair<Positions, Positions>> opening;
  for (auto budget = 200 + 4 * std::ssize(positions); !candidates.empty() && budget > 0;) {
    const Positions candidate = std::move(candidates.front());
    candidates.pop_front();
    if (!inPlace && !tried.insert(candidate).second) continue;
    --budget;
    Trial trial;
    bool leadsOn = true;
    try {
      trial = attempt(now, candidate, std::exchange(inPlace, false), deadBand);
    } catch (const Error& error) {
      if (error.diagnostic.failure != Failure::Run) throw;
      if (!failure_) failure_ = error.diagnostic;
      leadsOn = error.diagnostic.code == kSingularMode || error.diagnostic.code == kSingularLoop;
    }
    if (trial.outcome != Outcome::Refuted) {
      if (opening && trial.outcome == Outcome::Settled) transitions_[*opening] = candidate;
      positions = candidate;
      return trial.outcome;
    }
    for (std::size_t k = 0; k < candidate.size() && leadsOn; ++k) {
      if (!trial.suggested.empty() && trial.suggested[k] == candidate[k]) continue;
      candidates.push_back(candidate);
      candidates.back()[k] = !candidate[k];
    }
    if (trial.suggested.empty()) continue;
    candidates.push_front(trial.suggested);
    if (opening) continue;
    opening = {candidate, trial.suggested};
    if (const auto known = transitions_.find(*opening); known != transitions_.end())
      candidates.push_front(known->second);
  }
  return Outcome::Refuted;
}

void ModeSearch::settle(Snapshot& now, Positions positions, bool inPlace, int pass) {
  constexpr int kMostJumps = 20;
  constexpr int kPassesOfPlainEvent = 10;
  drags_ = pass > kPassesOfPlainEvent;
  for (int jumps = 0; jumps < kMostJumps; ++jumps) {
    failure_.reset();
    Outcome outcome = Outcome::Refuted;
    for (const double deadBand : {1e-12, 1e-9, 1e-6}) {
      if (outcome == Outcome::Refuted) outcome = search(now, positions, std::exchange(inPlace, false), deadBand);
    }
    if (outcome == Outcome::Settled) return;
    if (outcome == Outcome::Jumped) continue;
    // A jump may be the first to show that a switch has taken a state away.
    if (!positions.empty()) break;
    positions = modes_.guessPositions();
    if (positions.empty()) break;
  }
  if (failure_) throw Error(*failure_);
  modes_.current().instance.fail(report::NoConsistentPositions{});
}

}  // namespace orrery::runtime
