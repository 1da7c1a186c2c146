#include "runtime/algebra/nonlinear.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <random>
#include <utility>

#include "runtime/algebra/least_squares.h"

namespace orrery::runtime {

namespace {

/// A correction this small, relative to the unknown, ends the iteration. The integrator's error estimates take
/// differences of the solutions, so they must be far more exact than its own tolerance.
constexpr double kConverged = 1e-12;
/// Where rounding in the residuals bars further progress, this will do.
constexpr double kAcceptable = 1e-7;
/// An unknown near zero is measured against this fraction of its nominal value.
constexpr double kFloor = 1e-2;
constexpr double kIncrement = 1.5e-8;

}  // namespace

NonlinearSolver::NonlinearSolver(std::vector<Unknown> unknowns, LoopMatrix::Pattern pattern)
    : unknowns_(std::move(unknowns)), n_(unknowns_.size()), jacobian_(static_cast<int>(n_), pattern) {
  for (Vector* vector : {&x_, &r_, &trialX_, &trialR_, &step_, &nextStep_, &guess_, &rowSizes_, &noise_, &orientedAt_})
    vector->resize(n_);
}

bool NonlinearSolver::evaluate(const Vector& x, Vector& r) {
  if (!system_->evaluate(x.data(), r.data())) return false;
  for (std::size_t i = 0; i < offset_.size(); ++i) r[i] -= offset_[i];
  return std::ranges::all_of(r, [](double value) { return std::isfinite(value); });
}

bool NonlinearSolver::startFrom(const Vector& x) {
  x_ = x;
  return evaluate(x_, r_);
}

double NonlinearSolver::size(const Vector& step, double floor) const {
  const auto relative = [&](std::size_t i) {
    return step[i] / std::max(std::abs(x_[i]), floor * unknowns_[i].nominal);
  };
  if (n_ == 1) return std::abs(relative(0));
  double sum = 0;
  for (std::size_t i = 0; i < n_; ++i) sum += relative(i) * relative(i);
  // Else the rounding of many unknowns would add up to more than any one may be off.
  constexpr double kMostSummed = 100;
  return std::sqrt(sum / std::max(1.0, static_cast<double>(n_) / kMostSummed));
}

double NonlinearSolver::dot(const double* a, const double* b) const {
  double sum = 0;
  for (std::size_t i = 0; i < n_; ++i) {
    const double scale = std::max(std::abs(guess_[i]), unknowns_[i].nominal);
    sum += a[i] * b[i] / (scale * scale);
  }
  return sum;
}

double NonlinearSolver::merit(const Vector& r) const {
  double sum = 0;
  for (std::size_t i = 0; i < n_; ++i) sum += (r[i] / rowSizes_[i]) * (r[i] / rowSizes_[i]);
  return std::sqrt(sum);
}

bool NonlinearSolver::residualsVanish() const { return merit(r_) <= 1e-11; }

/// A tiny step does not prove a root. Differences across a jump give a huge slope, and a steep slope may end in a
/// kink just short of zero. So the residuals must grow well away from here, and change their sign beyond.
bool NonlinearSolver::slopeIsReal() {
  constexpr double kSteps = 1e3;
  moveTrial(kSteps);
  if (evaluate(trialX_, trialR_)) {
    jacobian_.solve(trialR_.data(), nextStep_.data());
    if (dot(nextStep_.data(), step_.data()) > 0 && size(step_, 1) > 1e3 * kConverged) return false;
    if (merit(trialR_) > 5 * merit(r_)) return true;
  }
  moveTrial(-kSteps);
  return evaluate(trialX_, trialR_) && merit(trialR_) > 5 * merit(r_);
}

/// At the cusp of a square root, the slope is so steep that any residual asks for a tiny step. So a residual that is
/// larger than any before it must be seen to answer to a short move.
bool NonlinearSolver::residualsRespond() {
  const auto largest = std::ranges::max_element(r_, {}, [](double r) { return std::abs(r); });
  const double length = size(step_, kFloor);
  if (std::abs(*largest) <= testedResidual_ || length == 0 || length > 100 * kConverged) return true;
  moveTrial(kAcceptable / length);
  const bool responds =
      !evaluate(trialX_, trialR_) || std::abs(trialR_[largest - r_.begin()] - *largest) > 0.5 * std::abs(*largest);
  if (responds) testedResidual_ = 10 * std::abs(*largest);
  return startFrom(x_) && responds;
}

bool NonlinearSolver::differences() {
  Vector increments(n_);
  std::vector<bool> seen(n_);
  std::vector<std::vector<std::size_t>> groups(jacobian_.colourCount());
  for (std::size_t j = 0; j < n_; ++j) {
    const double h = kIncrement * std::max(std::abs(x_[j]), kFloor * unknowns_[j].nominal);
    increments[j] = x_[j] < 0 || x_[j] + h > unknowns_[j].max ? -h : h;
    groups[jacobian_.colourOf(static_cast<int>(j))].push_back(j);
  }
  trialX_ = x_;
  for (int colour = 0; colour < std::ssize(groups); ++colour) {
    const std::vector<std::size_t>& group = groups[colour];
    const auto probe = [&](double direction) {
      for (const std::size_t j : group) trialX_[j] = x_[j] + direction * increments[j];
      return evaluate(trialX_, trialR_);
    };
    // A change that drowns in the rounding of large residuals is tried again, larger.
    for (int attempt = 0; attempt < 3; ++attempt) {
      if (!probe(1) && !probe(-1)) return false;
      jacobian_.fill(colour, colour + 1, [&](int i, int j) {
        if (std::abs(trialR_[i] - r_[i]) > 1e-12 * std::abs(r_[i])) seen[j] = true;
        return (trialR_[i] - r_[i]) / (trialX_[j] - x_[j]);
      });
      if (std::ranges::all_of(group, [&](std::size_t j) -> bool { return seen[j]; })) break;
      for (const std::size_t j : group) increments[j] *= seen[j] ? 1 : 1e3;
    }
    for (const std::size_t j : group) trialX_[j] = x_[j];
  }
  return true;
}

bool NonlinearSolver::updateJacobian() {
  haveJacobian_ = false;
  bool exact = exact_ && system_->differentiate(x_.data(), jacobian_);
  if (exact) jacobian_.forEach([&](int, int, double slope) { exact = exact && std::isfinite(slope); });
  if (exact) jacobian_.factor();
  // Differences also see past a point where the slope happens to vanish.
  if (!exact || jacobian_.singular()) {
    if (!differences()) return false;
    jacobian_.factor();
  }
  std::ranges::fill(rowSizes_, 0);
  jacobian_.forEach([&](int i, int j, double slope) {
    rowSizes_[i] = std::max(rowSizes_[i], std::abs(slope) * std::max(std::abs(x_[j]), unknowns_[j].nominal));
  });
  std::ranges::replace(rowSizes_, 0.0, 1.0);
  haveJacobian_ = !jacobian_.singular();
  orientedAt_ = x_;
  return true;
}

void NonlinearSolver::moveTrial(double fraction) {
  for (std::size_t i = 0; i < n_; ++i) {
    double x = x_[i] - fraction * step_[i];
    // A bound is approached but not reached, since equations are often singular there.
    const Unknown& unknown = unknowns_[i];
    if (bounded_ && x < unknown.min && x_[i] >= unknown.min) x = unknown.min + 0.1 * (x_[i] - unknown.min);
    if (bounded_ && x > unknown.max && x_[i] <= unknown.max) x = unknown.max + 0.1 * (x_[i] - unknown.max);
    metBound_ = metBound_ || x != x_[i] - fraction * step_[i];
    trialX_[i] = x;
  }
}

void NonlinearSolver::acceptTrial() {
  x_.swap(trialX_);
  r_.swap(trialR_);
}

/// Broyden's method on top of the Jacobian of an earlier call, in the recursive form that stores only the steps
/// (Kelley, Iterative Methods for Linear and Nonlinear Equations, section 7.3).
bool NonlinearSolver::quasiNewton() {
  const std::size_t mostSteps = std::min(5 + n_, squares_.size());
  jacobian_.solve(r_.data(), step_.data());
  double length = size(step_, kFloor);
  if (length <= 0.1 * kConverged) return true;
  history_.resize(mostSteps * n_);
  for (std::size_t k = 0; k < mostSteps; ++k) {
    const bool metBound = std::exchange(metBound_, false);
    moveTrial(1);
    if (std::exchange(metBound_, metBound_ || metBound) || !evaluate(trialX_, trialR_)) return false;
    double* last = &history_[k * n_];
    for (std::size_t i = 0; i < n_; ++i) last[i] = step_[i];
    squares_.at(k) = dot(last, last);
    jacobian_.solve(trialR_.data(), step_.data());
    for (std::size_t j = 0; j < k; ++j) {
      const double* earlier = &history_[j * n_];
      const double weight = dot(earlier, step_.data()) / squares_.at(j);
      for (std::size_t i = 0; i < n_; ++i) step_[i] += weight * earlier[n_ + i];
    }
    if (!(size(step_, kFloor) < 0.5 * length)) return length <= 100 * kConverged && startFrom(x_);
    const double divisor = 1 - dot(last, step_.data()) / squares_.at(k);
    for (double& component : step_) component /= divisor;
    acceptTrial();
    orientedAt_ = x_;  // A Jacobian of the wrong orientation would not have contracted.
    length = size(step_, kFloor);
    if (length <= kConverged) {
      haveJacobian_ = k < 4 + n_ / 4;  // Slow convergence shows that the Jacobian has aged.
      return true;
    }
  }
  return false;
}

/// A long or damped step may have passed over a hump of the residuals, to another branch. The trial is restored.
void NonlinearSolver::checkHalfway(double fraction, double before) {
  if (!isDirect_ || before <= kAcceptable) return;
  moveTrial(fraction / 2);
  isDirect_ =
      evaluate(trialX_, trialR_) && jacobian_.solve(trialR_.data(), nextStep_.data()) && size(nextStep_, 1) <= before;
  moveTrial(fraction);
  evaluate(trialX_, trialR_);
}

/// Finds a fraction of `step_` that makes progress, and moves there. Natural damping asks for a shorter next Newton
/// step (Deuflhard), which does not depend on how the equations are scaled. Where that next step points backwards, a
/// root of sorts has been passed, perhaps in the narrow range of a saturating amplifier, and bisection closes in on it.
bool NonlinearSolver::lineSearch(Damping damping) {
  constexpr int kMostTrials = 40;
  constexpr double kLongStep = 0.5;
  const bool natural = damping == Damping::Natural && !jacobian_.singular();
  const double before = natural ? size(step_, 1) : merit(r_);
  double best = 0;
  double beyond = 0;  // A fraction that is known to overshoot.
  double fraction = 1;
  for (int trial = 0; trial < kMostTrials; ++trial) {
    moveTrial(fraction);
    const bool defined = evaluate(trialX_, trialR_);
    if (defined && natural) jacobian_.solve(trialR_.data(), nextStep_.data());
    const double after = !defined ? HUGE_VAL : natural ? size(nextStep_, 1) : merit(trialR_);
    const bool overshot = defined && natural && dot(nextStep_.data(), step_.data()) < 0;
    const bool progress = after < (1 - 1e-3 * fraction) * before || (defined && damping == Damping::None);
    if (progress && (beyond == 0 || overshot || after < 0.01 * before)) {
      if (trial > 0 || after > 0.5 * before || before > kLongStep) checkHalfway(fraction, before);
      acceptTrial();
      return true;
    }
    if (progress) {
      best = fraction;
    } else if (overshot || beyond > 0) {
      beyond = fraction;
    }
    const double width = beyond > 0 ? beyond - best : fraction;
    if (width * size(step_, kFloor) < kConverged) break;
    fraction = beyond > 0 ? (best + beyond) / 2 : fraction * (trial < 3 ? 0.5 : 0.2);
  }
  moveTrial(best);
  if (best == 0 || !evaluate(trialX_, trialR_)) return false;
  checkHalfway(best, before);
  acceptTrial();
  return true;
}

bool NonlinearSolver::newton(Damping damping, int iterations) {
  constexpr int kMostStalls = 4;
  double previous = HUGE_VAL;
  int stalls = 0;
  for (int iteration = 0; iteration < iterations; ++iteration) {
    if (std::ranges::all_of(r_, [](double r) { return r == 0; })) {
      std::ranges::fill(step_, 0);
      return startFrom(x_);
    }
    // So near to the root, what is in the way is rounding, and another Jacobian would not help.
    const bool stays = haveJacobian_ && previous <= kAcceptable;
    const int side = orientation();
    if (!stays && !updateJacobian()) return false;
    isDirect_ = isDirect_ && !singular() && (iteration == 0 || orientation() == side);
    const bool consistent = jacobian_.solve(r_.data(), step_.data());
    const double length = size(step_, kFloor);
    const bool near = consistent && size(step_, 1) <= kAcceptable;
    if (consistent && length <= kConverged) return startFrom(x_);
    if (near && length > 0.3 * previous) ++stalls;
    if (near && stalls > kMostStalls && slopeIsReal()) return startFrom(x_);
    if (!lineSearch(damping)) {
      if ((near && slopeIsReal()) || residualsVanish()) return startFrom(x_);
      if (!stays) return false;
      haveJacobian_ = false;
    }
    previous = length;
    if (haveJacobian_ && length < 1e-2 && quasiNewton()) return true;
  }
  return false;
}

/// Descends on the scaled residuals within a trust region, which also works where the Jacobian is singular.
bool NonlinearSolver::levenbergMarquardt() {
  constexpr int kIterations = 150;
  Vector scaled(n_);
  Vector weights;
  const auto scale = [&](std::size_t j) { return std::max(std::abs(x_[j]), unknowns_[j].nominal); };
  double damping = 1e-3;
  for (int iteration = 0; iteration < kIterations; ++iteration) {
    if (!updateJacobian()) return false;
    if (merit(r_) < 1e-9) break;
    if (iteration % 10 == 0) weights = rowSizes_;
    rowSizes_ = weights;
    DampedLeastSquares squares(static_cast<int>(n_));
    jacobian_.forEach([&](int i, int j, double slope) { squares.add(i, j, slope * scale(j) / rowSizes_[i]); });
    for (std::size_t i = 0; i < n_; ++i) scaled[i] = r_[i] / rowSizes_[i];
    while (damping < 1e12) {
      squares.factor(std::sqrt(damping));
      squares.solve(scaled.data(), step_.data());
      for (std::size_t j = 0; j < n_; ++j) step_[j] *= scale(j);
      moveTrial(1);
      if (evaluate(trialX_, trialR_) && merit(trialR_) < merit(r_)) break;
      damping *= 5;
    }
    if (damping >= 1e12) break;
    acceptTrial();
    damping = std::max(damping / 8, 1e-14);
  }
  return newton(Damping::Natural, 20);
}

/// Follows r(x) = (1 - s) r(guess) from s = 0, where the guess solves it, to s = 1.
bool NonlinearSolver::continuation() {
  constexpr int kMostSteps = 120;
  const Vector initial = r_;
  Vector reached = x_;
  double s = 0;
  double stride = 0.1;
  for (int steps = 0; steps < kMostSteps && s < 1 && stride > 1e-6; ++steps) {
    const double next = std::min(1.0, s + stride);
    offset_ = initial;
    for (double& component : offset_) component *= 1 - next;
    if (startFrom(reached) && newton(Damping::Natural, 12)) {
      reached = x_;
      s = next;
      stride *= 2;
    } else {
      stride /= 4;
    }
  }
  offset_.clear();
  return s == 1;
}

bool NonlinearSolver::persist(const Vector& guess) {
  constexpr int kIterations = 200;
  if (!startFrom(guess)) return false;
  return newton(Damping::Natural, kIterations) || (startFrom(guess) && newton(Damping::Residual, kIterations)) ||
         (startFrom(guess) && levenbergMarquardt()) || (startFrom(guess) && newton(Damping::None, kIterations / 2)) ||
         (startFrom(guess) && continuation());
}

/// Against its nominal value, a tiny unknown may have converged without one correct digit. This goes on at its own
/// size. If that fails it is rounding noise, and less is asked of it from then on.
void NonlinearSolver::refineSmallUnknowns() {
  constexpr double kTiny = 1e-5;
  constexpr double kEnough = 1e-9;
  constexpr int kIterations = 20;
  const auto sizeOf = [&](std::size_t i) { return std::max(std::abs(x_[i]), noise_[i]); };
  const auto isExact = [&](std::size_t i) { return std::abs(step_[i]) <= kEnough * sizeOf(i); };
  std::vector<std::pair<std::size_t, double>> nominals;
  for (std::size_t i = 0; i < n_; ++i) {
    const double size = sizeOf(i);
    if (size >= kTiny * unknowns_[i].nominal || isExact(i)) continue;
    nominals.emplace_back(i, unknowns_[i].nominal);
    unknowns_[i].nominal = std::max(size, std::abs(step_[i])) / kFloor;
  }
  if (nominals.empty()) return;
  const Vector solution = x_;
  const bool refined = (haveJacobian_ && quasiNewton()) || (startFrom(x_) && newton(Damping::Natural, kIterations));
  for (const auto& [i, nominal] : nominals) {
    if (!refined) noise_[i] = 1e4 * unknowns_[i].nominal;
    // An iteration that has stalled leaves steps of the size of the noise.
    if (refined && !isExact(i)) noise_[i] = 10 * std::abs(step_[i]) / kEnough;
    unknowns_[i].nominal = nominal;
  }
  if (refined) return;
  haveJacobian_ = false;
  startFrom(solution);
}

bool NonlinearSolver::solve(Residuals& system, double* x, Effort effort, const std::function<bool()>& isRoot) {
  constexpr int kLocalIterations = 40;
  system_ = &system;
  std::copy_n(x, n_, guess_.begin());
  const auto finish = [&] {
    refineSmallUnknowns();
    // A guess that was right at once may have come a long way, and says nothing of the determinant where it is now.
    bool far = false;
    for (std::size_t i = 0; i < n_; ++i) {
      nextStep_[i] = x_[i] - orientedAt_[i];
      far = far || std::abs(nextStep_[i]) > 0.05 * std::max(std::abs(x_[i]), 1e-12 * unknowns_[i].nominal);
    }
    if (far && size(nextStep_, kFloor) > 1e3 * kConverged) {
      updateJacobian();
      startFrom(x_);
    }
    std::ranges::copy(x_, x);
    return true;
  };
  const auto nearby = [&] {
    return startFrom(guess_) && ((haveJacobian_ && quasiNewton()) || newton(Damping::Natural, kLocalIterations)) &&
           residualsRespond();
  };
  bounded_ = exact_ = isDirect_ = true;
  metBound_ = false;
  const auto found = [&](bool converged) { return converged && (!isRoot || isRoot()); };
  if (found(nearby())) return finish();
  isDirect_ = false;
  if (effort == Effort::Newton) return haveJacobian_ = false;
  // The root that is being followed may really be leaving its bounds.
  bounded_ = effort == Effort::Persistent;
  if (!bounded_ && metBound_ && found(nearby())) return finish();
  // An exact slope may mislead at a kink.
  exact_ = false;
  if (found(startFrom(guess_) && newton(Damping::Residual, kLocalIterations))) return finish();
  haveJacobian_ = false;
  if (effort == Effort::Local) return false;
  if (found(persist(guess_))) return finish();
  bounded_ = false;
  if (found(persist(guess_))) return finish();
  if (fromOtherGuesses([&](const Vector& other) { return found(persist(other)); })) return finish();
  haveJacobian_ = false;
  return false;
}

bool NonlinearSolver::polish(double* x) {
  const auto improves = [&] {
    if (!jacobian_.solve(r_.data(), step_.data())) return false;
    moveTrial(1);
    return evaluate(trialX_, trialR_) && merit(trialR_) < 0.5 * merit(r_);
  };
  exact_ = true;
  if (!(haveJacobian_ && improves()) && !(updateJacobian() && improves())) {
    startFrom(x_);
    return false;
  }
  acceptTrial();
  std::ranges::copy(x_, x);
  return true;
}

void NonlinearSolver::searchElsewhere(double* x, const std::function<bool()>& isWanted) {
  constexpr int kIterations = 60;
  const Vector found(x, x + n_);
  bounded_ = exact_ = true;
  const bool better = fromOtherGuesses(
      [&](const Vector& other) { return startFrom(other) && newton(Damping::Natural, kIterations) && isWanted(); });
  if (better) {
    refineSmallUnknowns();
    std::ranges::copy(x_, x);
  } else if (startFrom(found) && updateJacobian()) {
    startFrom(found);
  }
}

/// The start values, then points ever further from them. The generator's fixed seed repeats the run.
bool NonlinearSolver::fromOtherGuesses(const std::function<bool(const Vector&)>& succeeds) {
  constexpr std::array kSpreads = {0.0, 1e-3, 1e-1, 1e-1, 1.0, 1.0, 1.0, 10.0, 10.0, 10.0, 100.0, 100.0, 100.0};
  std::minstd_rand random;
  Vector other(n_);
  return std::ranges::any_of(kSpreads, [&](double spread) {
    for (std::size_t i = 0; i < n_; ++i) {
      const Unknown& unknown = unknowns_[i];
      const double uniform = static_cast<double>(random()) / std::minstd_rand::max();
      const double shift = spread * (spread < 1e-2 ? uniform : 2 * uniform - 1);
      other[i] = unknown.start + shift * std::max(std::abs(unknown.start), unknown.nominal);
      other[i] = std::min(std::max(other[i], unknown.min), unknown.max);
    }
    return other != guess_ && succeeds(other);
  });
}

}  // namespace orrery::runtime
