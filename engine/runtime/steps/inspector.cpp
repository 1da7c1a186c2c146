#include "runtime/steps/inspector.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace orrery::runtime {

namespace {

/// In tolerances. The interpolant of a good step misses the equations by some of those too.
constexpr double kLargestDefect = 30;
constexpr double kRoundings = 2e-14;

}  // namespace

Inspector::Inspector(Instance& instance, Crossings& crossings, Integrator& integrator, const Resolution& resolution)
    : instance_(instance),
      system_(instance.system()),
      crossings_(crossings),
      integrator_(integrator),
      resolution_(resolution),
      rates_(system_.rateWatches, instance.slots(), resolution),
      monitor_(system_.monitorWatches, instance.slots(), resolution),
      outputs_(std::in_place, system_.outputWatches, instance.slots(), resolution),
      states_(instance.size()),
      rateValues_(instance.size()),
      slopes_(instance.size()) {}

void Inspector::resolveCurves(const std::vector<std::pair<int, double>>& allowances, double shortest) {
  Resolution resolution = resolution_;
  resolution.shortest = shortest;
  outputs_.emplace(system_.outputWatches, instance_.slots(), resolution);
  for (const auto& [slot, allowance] : allowances) outputs_->follow(slot, allowance);
  resolvesCurves_ = true;
}

template <class Visit>
void Inspector::forEachActive(const Visit& visit) {
  visit(monitor_);
  if (suspect_) visit(rates_);
  if (resolvesCurves_) visit(*outputs_);
}

void Inspector::restart(const double* states) {
  suspect_ = false;
  if (rates_.empty()) return;
  rates_.forget();
  rates_.clear();
  const double time = instance_.time();
  if (!instance_.derivatives(time, states, rateValues_.data())) return;
  rates_.read(time);
  rates_.accept();
  instance_.followRootsAnew();
}

void Inspector::beforeStep() { rates_.clear(); }

bool Inspector::afterStep(double length) {
  step_ = length;
  suspect_ = false;
  if (rates_.empty()) return true;
  // The solver's last evaluation is usually at the end of its step, and then the watches there cost nothing.
  const double end = integrator_.time();
  const bool fresh = std::abs(instance_.rateTime() - end) <= 4e-16 * std::abs(end);
  suspect_ = !fresh && !instance_.derivatives(end, integrator_.states(), rateValues_.data());
  if (suspect_) return true;
  rates_.read(end);
  // The first steps after an event may be as short, but they grow.
  constexpr int kGrowingSteps = 6;
  tinySteps_ = length < 1e-13 * std::abs(end) ? tinySteps_ + 1 : 0;
  if (tinySteps_ > kGrowingSteps && (rates_.collapses() || rates_.poleCrossing() < 1) && integrator_.movedFar())
    return false;
  const Split split = rates_.split(step_, false);
  suspect_ = split || rates_.poleCrossing() < 1 || rates_.findKinks() || rates_.wantsNoise();
  rates_.dropKinks();
  if (!suspect_) {
    rates_.accept();
    instance_.keepRoots();
  } else if (split.reason == Split::Reason::NoHistory) {
    rates_.reject(split.reason);
    nextLook_ = std::min(nextLook_, split.time);
  }
  return true;
}

bool Inspector::probe(Probe& at) {
  probeFailure_.reset();
  integrator_.interpolate(at.time, states_.data());
  if (suspect_) integrator_.slopes(at.time, slopes_.data());
  forEachActive([](Watcher& watcher) { watcher.clear(); });
  if (suspect_) ratesDefined_ = instance_.derivatives(at.time, states_.data(), rateValues_.data());
  if (suspect_ && !ratesDefined_) rates_.clear();
  instance_.moveTo(at.time, states_.data());
  try {
    instance_.monitor();
    if (resolvesCurves_) instance_.complete();
  } catch (const Error& error) {
    if (error.diagnostic.failure != Failure::Run) throw;
    probeFailure_ = error.diagnostic;
  }
  forEachActive([&](Watcher& watcher) { watcher.read(at.time); });
  return crossings_.measure(at.margins) || probeFailure_;
}

Split Inspector::split(bool roughly) {
  Split first;
  forEachActive([&](Watcher& watcher) {
    if (const Split own = watcher.split(step_, roughly); own.time < first.time) first = own;
  });
  return first;
}

/// Narrows the interval that ends at `reached_` down to its first crossing or kink, if it has one.
Inspector::Finding Inspector::locate(const Probe& here, bool crossed) {
  bool kinked = false;
  forEachActive([&](Watcher& watcher) { kinked = (!probeFailure_ && watcher.findKinks()) || kinked; });
  if (!crossed && !kinked) return Finding::Clear;
  const std::size_t events = here.margins.size();
  const double width = reached_.time - here.time;
  std::swap(beyond_, reached_);
  reached_ = here;
  forEachActive([&](Watcher& watcher) {
    watcher.appendMargins(reached_.margins, false);
    watcher.appendMargins(beyond_.margins, true);
  });
  const auto isPast = [&](Probe& at) {
    const bool event = probe(at);
    forEachActive([&](Watcher& watcher) { watcher.appendMargins(at.margins, true); });
    const bool past = event || std::any_of(at.margins.begin() + static_cast<std::ptrdiff_t>(events), at.margins.end(),
                                           [](double margin) { return margin < 0; });
    if (past) crossed = event;
    return past;
  };
  if (kinked) locateCrossing(reached_, beyond_, middle_, 1e-10 * width, isPast);
  if (crossed) locateCrossing(reached_, beyond_, middle_, 4e-15 * width, isPast);
  // A point exactly on a kink would show the other side of it.
  if (!crossed) reached_.time = std::max(here.time, reached_.time - (beyond_.time - reached_.time));
  bool caused = crossed;
  std::size_t first = events;
  forEachActive([&](Watcher& watcher) {
    caused = caused || watcher.crossesSmoothly(std::span(reached_.margins).subspan(first),
                                               std::span(beyond_.margins).subspan(first));
    first += watcher.kinkCount();
  });
  // Kinks that come far faster than the steps, and yet never upset one, are those of an iteration such as a bisection.
  constexpr int kIdleKinks = 30;
  const double spacing = std::abs(beyond_.time - std::exchange(lastKink_, beyond_.time));
  idleKinks_ = !crossed && spacing < std::min(1e-4 * resolution_.span, 0.1 * step_) ? idleKinks_ + 1 : 0;
  forEachActive([&](Watcher& watcher) {
    if (!caused || idleKinks_ > kIdleKinks) watcher.noteJumps();
    watcher.dropKinks();
  });
  probe(reached_);
  return crossed ? Finding::Event : Finding::Kink;
}

/// An argument that jumps back at one kink, as a sawtooth does, shows its own only once the interval ends before that.
Inspector::Finding Inspector::locateFirst(const Probe& here, bool crossed) {
  constexpr int kMostRounds = 4;
  Finding finding = locate(here, crossed);
  for (int round = 0; round < kMostRounds && finding != Finding::Clear && !probeFailure_; ++round) {
    const Finding earlier = locate(here, false);
    if (earlier == Finding::Clear) break;
    finding = earlier;
  }
  return finding;
}

bool Inspector::strays(double from) {
  const double length = reached_.time - from;
  if (!suspect_ || length < std::max(1e-13 * resolution_.span, kRoundings * std::abs(from))) return false;
  return !ratesDefined_ || integrator_.defect(rateValues_.data(), slopes_.data(), length) > kLargestDefect;
}

/// The derivatives may be the same at two kinks, and differ between them.
bool Inspector::straysHalfway(double from) {
  if (!suspect_) return false;
  const double end = std::exchange(reached_.time, (from + reached_.time) / 2);
  probe(reached_);
  if (strays(from)) return true;
  reached_.time = end;
  probe(reached_);
  return false;
}

Inspector::Finding Inspector::approach(const Probe& here, double wanted) {
  if (shortOfBreak_ > here.time) wanted = std::min(wanted, shortOfBreak_);
  // A look that is nearly due is not worth a point of its own.
  const bool looks = nextLook_ > here.time && wanted - here.time > 1.05 * (nextLook_ - here.time);
  reached_.time = looks ? nextLook_ : wanted;
  for (;;) {
    const bool crossed = probe(reached_);
    Split first = probeFailure_ ? Split() : split(true);
    const Finding finding = first ? Finding::Clear : locateFirst(here, crossed);
    if (!first && !probeFailure_) first = split(false);
    if (first && first.time > here.time && first.time < reached_.time) {
      forEachActive([&](Watcher& watcher) { watcher.reject(first.reason); });
      if (finding != Finding::Clear) shortOfBreak_ = here.time + 0.99 * (reached_.time - here.time);
      reached_.time = first.time;
      paced_ = first.reason == Split::Reason::Pace;
      continue;
    }
    const Finding outcome = first && finding == Finding::Clear ? locateFirst(here, crossed) : finding;
    nextLook_ = HUGE_VAL;
    // However weak a pole is, it may be a wall that the solution cannot pass, so the solver must come up to it.
    const double toPole = suspect_ ? 0.9 * rates_.poleCrossing() * (reached_.time - here.time) : 0;
    if (suspect_ && rates_.poleCrossing() < 1 && toPole > kRoundings * std::abs(here.time)) {
      reached_.time = here.time + toPole;
      return Finding::Strayed;
    }
    if (strays(here.time) || (outcome == Finding::Kink && straysHalfway(here.time))) {
      forEachActive([](Watcher& watcher) { watcher.alert(); });
      idleKinks_ = 0;
      // The next step must be clearly shorter, or it would be the same again.
      if (reached_.time - here.time > 0.8 * (integrator_.time() - here.time))
        reached_.time = (here.time + reached_.time) / 2;
      return Finding::Strayed;
    }
    constexpr double kFastestGrowth = 3;
    double growth = kFastestGrowth;
    forEachActive([&](Watcher& watcher) { growth = std::min(growth, watcher.growth()); });
    paced_ = paced_ && (growth < kFastestGrowth || reached_.time < wanted);
    if (paced_) nextLook_ = reached_.time + std::max(growth, 0.9) * (reached_.time - here.time);
    if (!probeFailure_) measureNoise();
    return outcome;
  }
}

void Inspector::measureNoise() {
  forEachActive([&](Watcher& watcher) {
    if (!watcher.wantsNoise()) return;
    // An event is wanted however slightly its boundary is passed. A kink that the tolerance cannot place is no matter.
    const bool exact = &watcher == &monitor_;
    std::vector<double> errors(states_.size());
    for (int i = 0; i < instance_.size(); ++i)
      errors[i] = exact ? kRoundings * states_[i] : integrator_.tolerances().allowed(i, states_[i]);
    const Disturbance disturbance{errors, kRoundings * reached_.time, kRoundings};
    if (&watcher == &rates_) {
      instance_.disturb(disturbance, {system_.derivatives});
    } else if (exact) {
      instance_.disturb(disturbance, {system_.monitor, system_.record});
    } else {
      instance_.disturb(disturbance, {system_.monitor, system_.outputs});
    }
    watcher.takeNoise(instance_);
  });
}

void Inspector::accept() {
  forEachActive([](Watcher& watcher) { watcher.accept(); });
  instance_.keepRoots();
}

void Inspector::acceptBreak(bool afterEvent) {
  nextLook_ = HUGE_VAL;
  if (!afterEvent) {
    forEachActive([](Watcher& watcher) { watcher.forget(); });
    return accept();
  }
  // The derivatives either know nothing of the event, or `restart` follows.
  instance_.keepRoots();
  monitor_.trustAgain();
  monitor_.forget();
  monitor_.read(instance_.time());
  monitor_.accept();
  outputs_->forget();
  if (!resolvesCurves_) return;
  instance_.complete();
  outputs_->read(instance_.time());
  outputs_->accept();
}

void Inspector::observeOutputs() {
  if (resolvesCurves_ || outputs_->empty()) return;
  outputs_->read(instance_.time());
  if (!outputsMayHide_) {
    outputsMayHide_ = outputs_->split(0, false).reason > Split::Reason::NoHistory || outputs_->findKinks();
  }
  outputs_->accept();
  outputs_->clear();
}

}  // namespace orrery::runtime
