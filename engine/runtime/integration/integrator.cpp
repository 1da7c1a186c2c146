#include "runtime/integration/integrator.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "runtime/integration/chebyshev.h"

namespace orrery::runtime {

namespace {

/// From this many states on, factoring a matrix may cost more than many explicit stages.
constexpr int kLargeSystem = 2500;
constexpr int kFirstWindow = 40;
constexpr int kLongestWindow = 1280;
constexpr std::int64_t kLongestAdamsSpell = 20'000;
/// Bounds on the mean step times the spectral radius. Between them the present method stays.
constexpr double kNotStiff = 0.2;
constexpr double kStiff = 0.55;
constexpr int kSetbacksWhenStiff = 6;
/// Steps in a row that are too short for the time to show.
constexpr int kMostStalledSteps = 2000;
/// A step shorter than this fraction of the longest would take millions to end the run.
constexpr double kCrawl = 1e-5;
constexpr int kCrawlsBeforeRelease = 4;
constexpr int kMostCrawls = 700;
constexpr int kMostRecoveries = 12;
constexpr double kEvaluationsPerMultistep = 2;
constexpr double kEvaluationsPerRestart = 12;
constexpr double kRungeKuttaStages = 7;  // With the one for its interpolant.

}  // namespace

Integrator::Integrator(Ode& ode, Solver solver, double tolerance, std::vector<int> scaleGroups)
    : ode_(ode),
      automatic_(solver == Solver::Auto),
      tolerances_(ode, tolerance, std::move(scaleGroups)),
      jacobian_(ode, tolerances_),
      states_(ode.size()),
      windowLength_(kFirstWindow) {
  if (solver == Solver::Adams) kind_ = Kind::Adams;
  if (solver == Solver::Ida) kind_ = Kind::Ida;
  if (solver == Solver::RungeKutta) kind_ = Kind::RungeKutta;
  if (automatic_ && ode.size() >= kLargeSystem) kind_ = Kind::Chebyshev;
}

Solver Integrator::solver() const {
  constexpr std::array kSolvers = {Solver::Adams,      Solver::Bdf,        Solver::Ida,
                                   Solver::RungeKutta, Solver::RungeKutta, Solver::Bdf};
  return kSolvers.at(static_cast<std::size_t>(kind_));
}

void Integrator::restart(double time, const double* states) {
  time_ = time;
  std::copy_n(states, states_.size(), states_.begin());
  earlierStates_ = states_;
  stalledSteps_ = 0;
  ++window_.restarts;
  if (states_.empty()) return;
  if (automatic_ && eventsCrowd(time) && (kind_ == Kind::Adams || kind_ == Kind::RungeKutta)) {
    staysImplicit_ = true;
    start(Kind::Bdf, 0);
  } else if (kind_ == Kind::RungeKutta || !keepsHistory_) {
    start(kind_, kind_ == Kind::RungeKutta ? lastStep_ : 0);
  } else {
    setOrigin();
    method_->resume(time_, states_.data());
  }
}

bool Integrator::retraceFirstStride(double time) {
  if (method_ == nullptr || !method_->tookFirstStride()) return false;
  interpolate(time, earlierStates_.data());
  states_ = earlierStates_;
  time_ = time;
  start(kind_, 0);
  return true;
}

/// When a switch makes the model stiff, an explicit method overshoots and throws the switch back, before any step has
/// shown the stiffness. Events then come far faster than the steps of BDF did.
bool Integrator::eventsCrowd(double time) {
  constexpr int kRestarts = 50;
  if (++countedRestarts_ < kRestarts) return false;
  countedRestarts_ = 0;
  return std::abs(time - std::exchange(countedSince_, time)) < 0.05 * kRestarts * implicitStep_;
}

void Integrator::start(Kind kind, double firstStep) {
  std::unique_ptr<Method>& method = methods_.at(static_cast<std::size_t>(kind));
  if (!method) {
    if (kind == Kind::Adams) method = makeAdams(ode_, jacobian_, tolerances_);
    if (kind == Kind::Bdf) method = makeBdf(ode_, jacobian_, tolerances_, 5);
    if (kind == Kind::Damping) method = makeBdf(ode_, jacobian_, tolerances_, 2);
    if (kind == Kind::Ida) method = makeIda(ode_, jacobian_, tolerances_);
    if (kind == Kind::RungeKutta) method = makeRungeKutta(ode_, tolerances_);
    if (kind == Kind::Chebyshev) method = std::make_unique<Chebyshev>(ode_, tolerances_);
  }
  if (kind != kind_) window_ = {};
  kind_ = kind;
  method_ = method.get();
  setOrigin();
  method_->restart(time_, states_.data(), firstStep);
}

void Integrator::setOrigin() {
  origin_ = time_;
  stepStart_ = 0;
  stepsSinceMark_ = 0;
  stepsSinceRinging_ = 0;
}

Integrator::Kind Integrator::bestAfterChebyshev() {
  constexpr int kFewStages = 3;
  constexpr int kManyStages = 30;
  constexpr int kTooManyStages = 300;
  constexpr int kPatience = 400;
  const int stages = static_cast<const Chebyshev*>(method_)->stages();
  // Rejections point to eigenvalues off the real axis, and few stages for long to a problem that wants a higher order.
  if (window_.setbacks > 10 + window_.steps / 4 || stages >= kTooManyStages) return Kind::Bdf;
  if (window_.steps > kPatience && stages <= kFewStages) return Kind::Bdf;
  // A chain, unlike a grid, factors without filling in.
  const bool chain = stages > kManyStages && ode_.size() < 500'000 &&
                     static_cast<double>(ode_.sparsity().columns.size()) < 4.5 * ode_.size();
  return chain ? Kind::Bdf : Kind::Chebyshev;
}

/// Infinity where it is unknown.
double Integrator::spectralRadius() {
  if (kind_ == Kind::Bdf) return jacobian_.updates() > 0 ? jacobian_.spectralRadius() : HUGE_VAL;
  std::vector<double> rates(states_.size());
  const bool defined =
      ode_.derivatives(time_, states_.data(), rates.data()) && jacobian_.update(time_, states_.data(), rates.data());
  return defined ? jacobian_.spectralRadius() : HUGE_VAL;
}

bool Integrator::Window::hasFrequentEvents() const {
  constexpr int kStepsBetweenEvents = 50;
  return restarts >= 3 && steps < kStepsBetweenEvents * restarts;
}

/// A multistep method must build up its history after every event, so between frequent events a one-step method wins
/// unless stability holds it back.
bool Integrator::suitsRungeKutta(const Window& window, double radius) {
  constexpr double kStableReach = 2.5;
  multistepCost_ =
      (kEvaluationsPerMultistep * window.steps + kEvaluationsPerRestart * window.restarts) / window.duration;
  const double steps = window.restarts + window.duration * radius / kStableReach;
  rungeKuttaCost_ *= 0.95;  // So that it gets another try.
  return window.hasFrequentEvents() && rungeKuttaCost_ < multistepCost_ &&
         kRungeKuttaStages * steps / window.duration < 0.6 * multistepCost_;
}

Integrator::Kind Integrator::bestAfterWindow(const Window& window) {
  if (kind_ == Kind::Ida || staysImplicit_) return Kind::Bdf;
  if (kind_ == Kind::RungeKutta) {
    rungeKuttaCost_ = kRungeKuttaStages * window.steps / window.duration;
    // It hands back from time to time, since the first steps of a run make the other method look dear.
    if (window.restarts > 0 && rungeKuttaCost_ < multistepCost_ && steps_ < nextComparison_) return Kind::RungeKutta;
    windowLength_ = 2 * kFirstWindow;
    return Kind::Bdf;
  }
  const double radius = spectralRadius();
  const double meanStep = window.duration / window.steps;
  if (kind_ == Kind::Bdf) implicitStep_ = meanStep;
  if (suitsRungeKutta(window, radius)) {
    nextComparison_ = 4 * steps_;
    return Kind::RungeKutta;
  }
  if (kind_ == Kind::Bdf) {
    nextComparison_ = steps_ + std::min(3 * steps_, kLongestAdamsSpell) + kLongestWindow;
    // Between frequent events, Adams never reaches the orders at which it wins.
    return meanStep * radius < kNotStiff && !window.hasFrequentEvents() ? Kind::Adams : Kind::Bdf;
  }
  // The Jacobian can hide the stiffness of a model with kinks, so Adams must also outpace the BDF before it, and
  // hands back from time to time to let that be measured again.
  if (meanStep < 0.7 * implicitStep_ || meanStep * radius > kStiff) return Kind::Bdf;
  if (steps_ < nextComparison_) return Kind::Adams;
  windowLength_ = 2 * kFirstWindow;
  return Kind::Bdf;
}

/// Above order 2, BDF can keep a fast oscillation alive that should die out. It stays as large as the tolerance, and
/// then holds the steps to its own period, while the states go nowhere.
bool Integrator::treadsWater() {
  constexpr int kSteps = 150;
  constexpr double kTolerancesMoved = 100;
  if (stepsSinceMark_++ == 0) markedStates_ = states_;
  if (stepsSinceMark_ <= kSteps) return false;
  stepsSinceMark_ = 0;
  const double reach = std::min(kTolerancesMoved * tolerances_.relative(), 1e-2);
  for (std::size_t i = 0; i < states_.size(); ++i) {
    if (std::abs(states_[i] - markedStates_[i]) > reach * (std::abs(states_[i]) + tolerances_.scales()[i])) {
      crawls_ /= 2;
      return false;
    }
  }
  return true;
}

/// Along the edge of the equations' domain there is less hope, and each failed evaluation is dear.
void Integrator::countCrawl(double limit) {
  constexpr int kManyUndefined = 50;
  const bool atEdge = ode_.undefinedPoints() - std::exchange(markedUndefined_, ode_.undefinedPoints()) > kManyUndefined;
  const bool crawls = lastStep_ < (atEdge ? 100 : 1) * kCrawl * (limit - time_);
  crawls_ = crawls ? crawls_ + (atEdge ? kMostCrawls / 12 : 1) : crawls_ / 2;
}

/// BDF can also keep an oscillation alive while other states move on. The sign is then that short steps match the
/// fastest mode for long.
bool Integrator::mayRing(double limit) {
  constexpr int kLongestWait = 4000;
  if (kind_ != Kind::Bdf || ++stepsSinceRinging_ < ringingWait_) {
    return false;
  }
  const double radians = lastStep_ * spectralRadius();
  stepsSinceRinging_ = 0;
  if (radians < kNotStiff || radians > 3 || lastStep_ > 1e-2 * (limit - time_)) return false;
  ringingWait_ = std::min(2 * ringingWait_, kLongestWait);
  return true;
}

/// Much shorter steps than before show that the oscillation is real, and much longer ones that it is gone.
bool Integrator::hasDampedEnough() const {
  constexpr int kLongestSpell = 400;
  const bool undecided = lastStep_ > undampedStep_ / 4 && lastStep_ < 20 * undampedStep_;
  return window_.steps >= (undecided ? kLongestSpell : kFirstWindow);
}

/// An oscillation that is still there would grow at orders 3 and 4, while at 5 it shrinks until the next spell can end
/// it.
void Integrator::endDamping() {
  const bool rings = lastStep_ < undampedStep_;
  start(Kind::Bdf, lastStep_);
  if (rings) method_->holdOrder();
}

bool Integrator::chatters() const {
  // An explicit method that the user chose may crawl from stiffness alone.
  return crawls_ >= kMostCrawls && (automatic_ || (kind_ != Kind::Adams && kind_ != Kind::RungeKutta));
}

Integrator::Kind Integrator::bestKind() {
  if (kind_ == Kind::Chebyshev) return bestAfterChebyshev();
  if (kind_ == Kind::Adams && window_.setbacks >= kSetbacksWhenStiff + window_.steps / 20) {
    windowLength_ = std::min(4 * windowLength_, kLongestWindow);
    return Kind::Bdf;
  }
  if (window_.steps < (kind_ == Kind::RungeKutta ? 2 * kFirstWindow : windowLength_)) return kind_;
  windowLength_ = std::min(2 * windowLength_, kLongestWindow);
  return bestAfterWindow(std::exchange(window_, {}));
}

void Integrator::updateTolerances(double limit) {
  // Chebyshev's steps outlast the fastest time constant by about the square of their stages.
  const double stages = kind_ == Kind::Chebyshev ? std::max(static_cast<const Chebyshev*>(method_)->stages(), 1) : 1;
  const bool implicit = kind_ == Kind::Bdf || kind_ == Kind::Ida || kind_ == Kind::Damping;
  tolerances_.update({time_, states_.data(), lastStep_ / (stages * stages), limit - time_, method_->elapsed()},
                     implicit ? &jacobian_ : nullptr);
}

bool Integrator::attempt(double limit) {
  const double before = method_->elapsed();
  const std::int64_t setbacks = method_->setbacks();
  const double localLimit = limit - origin_;
  if (localLimit <= before) {
    time_ = limit;  // The rest of the way is lost in rounding.
    return true;
  }
  updateTolerances(limit);
  if (!method_->step(localLimit)) return false;
  const double* reached = method_->states();
  if (!std::all_of(reached, reached + states_.size(), [](double x) { return std::isfinite(x); })) return false;

  const double after = method_->elapsed();
  const double time = after >= localLimit ? limit : std::min(origin_ + after, limit);
  stalledSteps_ = after - before <= 1e-14 * std::abs(time) ? stalledSteps_ + 1 : 0;
  if (stalledSteps_ > kMostStalledSteps) return false;
  if (after - before <= 1e-14 * after) tolerances_.loosen();
  time_ = time;
  stepStart_ = before;
  lastStep_ = after < localLimit ? after - before : std::max(lastStep_, after - before);
  states_.swap(earlierStates_);
  std::copy_n(reached, states_.size(), states_.begin());
  keepsHistory_ = true;
  ++steps_;
  ++window_.steps;
  window_.duration += after - before;
  window_.setbacks += method_->setbacks() - setbacks;
  return true;
}

/// An implicit step ends at a point that was never evaluated, which may lie just outside the domain of the equations.
/// This moves it along the way that it came, by no more than the error that a step is allowed.
void Integrator::reenterDomain() {
  std::vector<double> trial = states_;
  std::vector<double> rates(states_.size());
  for (const double allowance : {0.0, 1e-6, -1e-6, 1e-3, -1e-3, 1.0, -1.0}) {
    for (std::size_t i = 0; i < trial.size(); ++i) {
      const double reach = allowance * tolerances_.relative() * (std::abs(states_[i]) + tolerances_.scales()[i]);
      const double back = earlierStates_[i] - states_[i];
      trial[i] = states_[i] + (back > 0 ? reach : back < 0 ? -reach : 0);
    }
    if (!ode_.derivatives(time_, trial.data(), rates.data())) continue;
    states_ = trial;
    return;
  }
}

bool Integrator::recover(double limit) {
  if (time_ - std::exchange(failureTime_, time_) > 1e-8 * std::abs(time_)) recoveries_ = 0;
  reenterDomain();
  constexpr std::array kInTurn = {Kind::Bdf, Kind::Bdf, Kind::Ida, Kind::RungeKutta};
  while (recoveries_ < kMostRecoveries) {
    const Kind kind = automatic_ ? kInTurn.at(recoveries_ % kInTurn.size()) : kind_;
    const double firstStep = recoveries_ == 0 ? 0 : (limit - time_) * std::pow(0.1, 6 + recoveries_);
    ++recoveries_;
    tolerances_.loosen();
    stalledSteps_ = 0;
    const int stepsSinceMark = stepsSinceMark_;  // Failing again and again is a way of treading water too.
    start(kind, firstStep);
    stepsSinceMark_ = stepsSinceMark;
    if (kind != Kind::Bdf) windowLength_ = kFirstWindow;
    if (attempt(limit)) return true;
  }
  return false;
}

bool Integrator::step(double limit) {
  if (states_.empty()) {
    time_ = limit;
    ++steps_;
    return true;
  }
  const bool treads = kind_ != Kind::Chebyshev && treadsWater();
  if (treads) countCrawl(limit);
  if (treads && crawls_ >= kCrawlsBeforeRelease) tolerances_.releaseHovering(states_.data());
  if (chatters()) return false;
  if (kind_ == Kind::Damping) {
    if (hasDampedEnough()) endDamping();
  } else if ((treads && (kind_ == Kind::Bdf || (automatic_ && kind_ == Kind::Adams))) || mayRing(limit)) {
    undampedStep_ = lastStep_;
    start(Kind::Damping, lastStep_);
  } else if (automatic_ && method_->elapsed() > 0) {
    if (const Kind best = bestKind(); best != kind_) start(best, 0);
  }
  return attempt(limit) || recover(limit);
}

void Integrator::interpolate(double time, double* states) {
  if (states_.empty()) return;
  if (time >= time_ || method_->elapsed() == 0) {
    std::ranges::copy(states_, states);
  } else {
    method_->interpolate(std::clamp(time - origin_, stepStart_, method_->elapsed()), states);
  }
}

}  // namespace orrery::runtime
