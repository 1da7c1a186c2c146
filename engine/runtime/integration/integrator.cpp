#include "runtime/integration/integrator.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace orrery::runtime {

namespace {

constexpr std::array kSolvers = {Solver::Adams, Solver::Bdf,        Solver::RungeKutta,
                                 Solver::Radau, Solver::RungeKutta, Solver::Ida};

bool isImplicit(Formula formula) {
  return formula == Formula::Bdf || formula == Formula::Radau || formula == Formula::Ida;
}

}  // namespace

Integrator::Integrator(Ode& ode, Solver solver, Accuracy accuracy, double span)
    : ode_(ode),
      accuracy_(std::move(accuracy)),
      span_(span),
      automatic_(solver == Solver::Auto),
      tolerances_(ode, accuracy_, span),
      jacobian_(ode, tolerances_),
      radius_(ode, tolerances_),
      states_(ode.size()) {
  if (!automatic_) formula_ = static_cast<Formula>(std::ranges::find(kSolvers, solver) - kSolvers.begin());
}

Solver Integrator::solver() const { return kSolvers.at(static_cast<std::size_t>(formula_)); }

void Integrator::restart(double time, const double* states) {
  time_ = time;
  std::copy_n(states, states_.size(), states_.begin());
  earlierStates_ = states_;
  ++window_.restarts;
  if (states_.empty()) return;
  tolerances_.update(time_, states_.data(), lastStep_);
  if (method_ == nullptr) windowStart_ = crawlStart_ = tally();
  if (automatic_ && !choice_) {
    const bool large = ode_.size() >= MethodChoice::kLargeSystem;
    choice_.emplace(ode_.size(), large || span_ == 0 ? 0 : span_ * radius_.estimate(time_, states_.data(), 0.3));
    formula_ = choice_->formula();
  }
  start(formula_);
}

void Integrator::start(Formula formula) {
  std::unique_ptr<Method>& method = methods_.at(static_cast<std::size_t>(formula));
  if (!method) {
    if (formula == Formula::Adams) method = makeAdams(ode_, tolerances_);
    if (formula == Formula::Bdf) method = makeBdf(ode_, jacobian_, tolerances_);
    if (formula == Formula::RungeKutta) method = makeRungeKutta(ode_, tolerances_);
    if (formula == Formula::Radau) method = makeRadau(ode_, jacobian_, tolerances_);
    if (formula == Formula::Chebyshev) method = makeChebyshev(ode_, radius_, tolerances_);
    if (formula == Formula::Ida) method = makeIda(ode_, jacobian_, tolerances_);
  }
  formula_ = formula;
  method_ = method.get();
  origin_ = time_;
  stepStart_ = 0;
  method_->restart(time_, states_.data(), lastStep_);
}

void Integrator::reviewMethod() {
  window_.steps = static_cast<int>(steps_ - windowStart_.steps);
  if (window_.steps < choice_->windowLength() || time_ <= windowStart_.time) return;
  window_.duration = time_ - windowStart_.time;
  window_.evaluations = ode_.evaluations() - windowStart_.evaluations;
  window_.failures = failures_ - windowStart_.failures;
  window_.radius = radius_.estimate(time_, states_.data(), 0.2);
  // A chain, unlike a grid, factors without filling in.
  const bool isChain = formula_ == Formula::Chebyshev && ode_.size() < 500'000 &&
                       static_cast<double>(ode_.sparsity().columns.size()) < 4.5 * ode_.size();
  choice_->review(std::exchange(window_, {}), isChain);
  windowStart_ = tally();
  if (choice_->formula() != formula_) start(choice_->formula());
}

/// The eigenvalues of a block of size b cost about as much as b²/4 steps, so they are found no more often than that,
/// and yet some times in every run.
void Integrator::lookForGrowth() {
  constexpr double kChecksInRun = 20;
  constexpr double kFoldings = 3;  // A mode that cannot grow e³ times in the whole run does no harm.
  // An explicit formula misjudges only a growth that starts below the tolerance.
  if (!isImplicit(formula_) && std::isinf(growthStep_) && lastGrowthCheck_) return;
  if (ode_.size() >= MethodChoice::kLargeSystem) return;
  if (!growingModes_) growingModes_.emplace(ode_);
  const int block = growingModes_->largestBlock();
  if (block == 0) return;
  const bool renewed = jacobian_.updates() > jacobiansAtGrowthCheck_;
  if (lastGrowthCheck_ && time_ - lastGrowthCheck_->time < span_ / kChecksInRun) {
    const std::int64_t steps = steps_ - lastGrowthCheck_->steps;
    if (steps < 20 + block * block / 4 || !(renewed || std::isfinite(growthStep_))) return;
  }
  lastGrowthCheck_ = tally();
  work_.resize(states_.size());
  growthStep_ = HUGE_VAL;
  if (!renewed && !jacobian_.update(time_, states_.data())) return;
  jacobiansAtGrowthCheck_ = jacobian_.updates();
  if (!ode_.derivatives(time_, states_.data(), work_.data())) return;
  const double fastest = growingModes_->fastest(jacobian_, work_.data(), kFoldings / span_);
  if (fastest > 0) growthStep_ = 0.4 * accuracy_.stride * accuracy_.stride / fastest;
}

/// Whether the steps would take millions to end the run, and keep being rejected or move nothing, as when a derivative
/// jumps without an event and drives its state back from both sides.
bool Integrator::crawls() {
  constexpr std::int64_t kSteps = 50'000;
  if (steps_ - crawlStart_.steps < kSteps) return false;
  const Tally start = std::exchange(crawlStart_, tally());
  const double pace = (time_ - start.time) / (kSteps * span_);
  // An explicit formula that the user chose may crawl from stiffness alone.
  if (!automatic_ && !isImplicit(formula_)) return pace < 1e-12;
  return failures_ - start.failures > kSteps / 5 ? pace < 1e-7 : pace < 1e-9 && !movedFar();
}

std::optional<StepFailure> Integrator::attempt(double limit, double longest) {
  constexpr int kMostStalledSteps = 2000;
  const double before = method_->elapsed();
  const double localLimit = limit - origin_;
  if (localLimit <= before) {
    time_ = limit;  // The rest of the way is lost in rounding.
    return std::nullopt;
  }
  const std::int64_t failures = method_->errorFailures() + method_->convergenceFailures();
  if (const std::optional<StepFailure> failure = method_->step(localLimit, longest)) return failure;
  const double* reached = method_->states();
  if (!std::all_of(reached, reached + states_.size(), [](double x) { return std::isfinite(x); }))
    return StepFailure::Overflow;

  const double after = method_->elapsed();
  const double time = after >= localLimit ? limit : std::min(origin_ + after, limit);
  stalledSteps_ = after - before <= 1e-14 * std::abs(time) ? stalledSteps_ + 1 : 0;
  if (after == before || stalledSteps_ > kMostStalledSteps) return StepFailure::Precision;
  time_ = time;
  stepStart_ = before;
  lastStep_ = after < localLimit ? after - before : std::max(lastStep_, after - before);
  states_.swap(earlierStates_);
  std::copy_n(reached, states_.size(), states_.begin());
  ++steps_;
  failures_ += method_->errorFailures() + method_->convergenceFailures() - failures;
  return std::nullopt;
}

/// An implicit step ends at a point that was never evaluated, which may lie just outside the domain of the equations.
/// This moves it along the way that it came, by no more than the error that a step is allowed.
void Integrator::reenterDomain() {
  std::vector<double> trial = states_;
  work_.resize(states_.size());
  for (const double allowance : {0.0, 1e-6, -1e-6, 1e-3, -1e-3, 1.0, -1.0}) {
    for (int i = 0; i < std::ssize(states_); ++i) {
      const double reach = allowance * tolerances_.allowed(i, states_[i]);
      const double back = earlierStates_[i] - states_[i];
      trial[i] = states_[i] + (back > 0 ? reach : back < 0 ? -reach : 0);
    }
    if (!ode_.derivatives(time_, trial.data(), work_.data())) continue;
    states_ = trial;
    return;
  }
}

std::optional<StepFailure> Integrator::recover(double limit, double longest, StepFailure failure) {
  constexpr int kMostRecoveries = 8;
  if (time_ - std::exchange(failureTime_, time_) > 1e-8 * std::abs(time_)) recoveries_ = 0;
  reenterDomain();
  while (recoveries_++ < kMostRecoveries) {
    if (automatic_) choice_->fallBack();
    stalledSteps_ = 0;
    lastStep_ = 0;
    ++failures_;
    start(automatic_ ? choice_->formula() : formula_);
    if (!attempt(limit, longest)) return std::nullopt;
  }
  return failure;
}

std::optional<StepFailure> Integrator::step(double limit, double longest) {
  longest = std::max(longest, 1e-15 * std::abs(time_));
  if (limit - time_ < 1.1 * longest) longest *= 1.1;  // No sliver is left over.
  if (states_.empty()) {
    time_ = std::min(limit, time_ + longest);
    ++steps_;
    return std::nullopt;
  }
  if (crawls()) return StepFailure::Crawl;
  if (method_->elapsed() > 0) tolerances_.update(time_, states_.data(), lastStep_);
  if (automatic_) reviewMethod();
  lookForGrowth();
  if (longest > growthStep_ && time_ + growthStep_ > time_) {
    longest = growthStep_;
    window_.growing = window_.growing || lastStep_ > 0.9 * growthStep_;
    heldByGrowth_ = heldByGrowth_ || window_.growing;
  }
  const std::optional<StepFailure> failure = attempt(limit, longest);
  return failure ? recover(limit, longest, *failure) : std::nullopt;
}

double Integrator::localTime(double time) const { return std::clamp(time - origin_, stepStart_, method_->elapsed()); }

void Integrator::interpolate(double time, double* states) {
  if (states_.empty()) return;
  if (time >= time_ || method_->elapsed() == 0) {
    std::ranges::copy(states_, states);
  } else {
    method_->interpolate(localTime(time), 0, states);
    removeUndershoot(states);
  }
}

/// The interpolant of a state that leaves zero late in a step first swings the other way, by about the step's error. A
/// model may have no value there.
void Integrator::removeUndershoot(double* states) const {
  constexpr double kTolerances = 30;
  for (int i = 0; i < std::ssize(states_); ++i) {
    const double side = states_[i] > 0 ? 1 : -1;
    if (!(side * states[i] < 0) || side * earlierStates_[i] < 0) continue;
    const double furthest = side > 0 ? tolerances_.low(i) : tolerances_.high(i);
    const double error = kTolerances * tolerances_.allowed(i, states_[i]);
    if (side * furthest >= 0 && std::abs(states[i] - earlierStates_[i]) <= error) states[i] = earlierStates_[i];
  }
}

bool Integrator::movedFar() const {
  constexpr double kTolerances = 100;
  for (int i = 0; i < std::ssize(states_); ++i) {
    if (std::abs(states_[i] - earlierStates_[i]) > kTolerances * tolerances_.allowed(i, states_[i])) return true;
  }
  return false;
}

void Integrator::slopes(double time, double* result) {
  if (!states_.empty() && method_->elapsed() > 0) method_->interpolate(localTime(time), 1, result);
}

double Integrator::defect(const double* rates, const double* slopes, double duration) {
  if (states_.empty() || method_->elapsed() == 0) return 0;
  work_.resize(states_.size());
  for (std::size_t i = 0; i < work_.size(); ++i) work_[i] = duration * (rates[i] - slopes[i]);
  method_->weigh(work_.data());
  double largest = 0;
  for (int i = 0; i < std::ssize(states_); ++i) {
    const double size = std::max(std::abs(states_[i]), std::abs(earlierStates_[i]));
    // No error is small against a state that has never moved.
    if (size == 0 && tolerances_.low(i) == tolerances_.high(i) && rates[i] != 0) return HUGE_VAL;
    largest = std::max(largest, std::abs(work_[i]) / tolerances_.allowed(i, size));
  }
  return largest;
}

}  // namespace orrery::runtime
