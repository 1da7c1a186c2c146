#include "runtime/algebra/loop_solver.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "runtime/algebra/root_choice.h"

namespace orrery::runtime {

using Problem = report::UnsolvedLoop::Problem;

namespace {

constexpr int kShortestWait = 4;
constexpr int kLongestWait = 1024;

}  // namespace

LoopSolver::LoopSolver(const Model& model, int number, vm::Machine& machine, Tangent& tangent)
    : system_(model.system),
      reporter_(model.reporter),
      number_(number),
      code_(system_.loops[number]),
      machine_(machine),
      tangent_(tangent),
      torn_(code_, machine, tangent, LoopEquations::Form::Torn),
      search_(*this, system_, code_, machine) {
  adopt(torn_);
  if (nonlinear_) wholeRange_.emplace(untorn().slots());
}

void LoopSolver::adopt(LoopEquations& equations) {
  equations_ = &equations;
  solvesInForm_ = 0;
  size_ = equations.slots().size();
  x_.resize(size_);
  work_.resize(size_);
  matrix_.emplace(size_, equations.pattern());
  if (size_ > 0 && !code_.linear) nonlinear_.emplace(equations.unknowns(), equations.pattern());
  predictor_.clear();
}

void LoopSolver::fail(Problem problem) const {
  throw Error(reporter_.describe(report::UnsolvedLoop{number_, problem}, machine_.slots()));
}

void LoopSolver::propagate(Tangent& outer) {
  // The code that solves these in line has given up, and left the unknowns at zero.
  if (code_.linear && size_ > 0 && code_.unknowns.size() <= 2) solve(Effort::Local);
  if (!code_.linear && size_ > 0 && !std::exchange(factoredAtRoot_, true)) {
    equations_->slots().gather(machine_.slots(), x_.data());
    if (!equations_->differentiate(x_.data(), *matrix_) && code_.jacobian) equations_->sweepJacobian(*matrix_);
    matrix_->factor();
  }
  const std::span<const Lanes> slopes = equations_->sweep(outer, [](int) { return Lanes{}; });
  directions_.assign(size_, {});
  bool moves = false;
  for (int lane = 0; lane < kLanes; ++lane) {
    for (int row = 0; row < size_; ++row) x_[row] = -slopes[row][lane];
    if (largestMagnitude(x_.data(), size_) == 0) continue;
    moves = true;
    matrix_->solve(x_.data(), work_.data());
    for (int k = 0; k < size_; ++k) directions_[k][lane] = work_[k];
  }
  // An iteration stops some roundings short of its root.
  constexpr double kRoundingsLeft = 30;
  if (!code_.linear && outer.rounding != 0) {
    equations_->slots().forEach([&](int k, int slot) {
      const double error = kRoundingsLeft * outer.rounding * machine_[slot];
      for (int lane = 0; lane < kLanes; ++lane) directions_[k][lane] += error * Tangent::scatter(number_ + k)[lane];
      moves = true;
    });
  }
  if (moves) equations_->sweep(outer, [&](int k) { return directions_[k]; });
}

/// Gives the residuals, always in the same place.
const double* LoopSolver::evaluateAtX() {
  if (equations_ != &torn_) {
    untornResiduals_.resize(size_);
    if (!equations_->evaluate(x_.data(), untornResiduals_.data())) throw Error(machine_.failure());
    return untornResiduals_.data();
  }
  code_.unknowns.scatter(x_.data(), machine_.slots());
  machine_.run(code_.residuals);
  return &machine_[code_.residualSlots];
}

/// With the unknowns at zero.
void LoopSolver::factorLinear() {
  if (code_.jacobian && equations_ == &torn_) {
    machine_.run(code_.jacobian);
    matrix_->setEntries(&machine_[code_.jacobianSlots]);
  } else {
    equations_->sweepJacobian(*matrix_);
  }
  matrix_->factor();
}

/// The untorn form is slow, and may be needed only for a moment. So the torn one is tried again, ever more seldom.
bool LoopSolver::isRetryDue() const { return equations_ != &torn_ && solvesInForm_ >= untornWait_; }

void LoopSolver::untear(bool afterRetry) {
  untornWait_ = afterRetry ? std::clamp(2 * untornWait_, kShortestWait, kLongestWait) : kShortestWait;
  adopt(untorn());
}

/// False if the equations contradict each other.
bool LoopSolver::solveLinear() {
  ++solvesInForm_;
  const bool retries = isRetryDue();
  if (retries) adopt(torn_);
  const bool solved = solveAsAdopted();
  if (equationsHold()) return solved;
  untear(retries);
  if (solveAsAdopted() && !matrix_->singular()) return true;
  adopt(torn_);
  return solveAsAdopted();
}

bool LoopSolver::solveAsAdopted() {
  constexpr int kMostRefinements = 3;
  // Starting from zero makes the result independent of what was solved before.
  std::ranges::fill(x_, 0);
  const double* residuals = evaluateAtX();
  factorLinear();
  machine_[code_.orientation] = matrix_->orientation();
  const double initial = largestMagnitude(residuals, size_);
  for (int pass = 0; pass < kMostRefinements; ++pass) {
    if (!matrix_->solve(residuals, work_.data()) && pass == 0) return false;
    for (int i = 0; i < size_; ++i) x_[i] -= work_[i];
    evaluateAtX();
    if (largestMagnitude(residuals, size_) <= 1e-12 * initial) break;
  }
  if (!matrix_->singular()) return true;
  // What the equations leave open, as the pressure between closed valves, takes its start value: zero may be absurd.
  for (int i = 0; i < size_; ++i) work_[i] = equations_->unknowns()[i].start;
  if (largestMagnitude(work_.data(), size_) == 0) return true;
  x_ = work_;
  evaluateAtX();
  for (int pass = 0; pass < kMostRefinements; ++pass) {
    matrix_->solve(residuals, work_.data());
    for (int i = 0; i < size_; ++i) x_[i] -= work_[i];
    evaluateAtX();
  }
  return true;
}

bool LoopSolver::singular() const { return nonlinear_ ? nonlinear_->singular() : matrix_->singular(); }

void LoopSolver::keepRoot() {
  if (!std::isnan(rootTime_)) predictor_.add(rootTime_, root_);
}

/// Leaves the newest root of the history in `x_` if it fails.
bool LoopSolver::solveFromHistory(double time) {
  predictor_.predict(time, x_);
  const std::vector<double>& newest = predictor_.newest();
  for (int i = 0; i < size_; ++i) {
    const Unknown& bounds = equations_->unknowns()[i];
    if (x_[i] < bounds.min || x_[i] > bounds.max) x_[i] = newest[i];
  }
  if (x_ != newest && nonlinear_->solve(*equations_, x_.data(), Effort::Local)) return true;
  x_ = newest;
  return false;
}

LoopEquations& LoopSolver::untorn() {
  return untorn_ ? *untorn_ : untorn_.emplace(code_, machine_, tangent_, LoopEquations::Form::Untorn);
}

TearingCheck& LoopSolver::check() { return check_ ? *check_ : check_.emplace(code_, untorn(), machine_, tangent_); }

bool LoopSolver::equationsHold() {
  // Newton's method stops short of rounding, and the assignments magnify what is left.
  constexpr int kMostPolishes = 3;
  for (int k = 0; k < kMostPolishes && nonlinear_ && isTorn() && !areResidualsAllowed(code_, machine_); ++k) {
    if (!nonlinear_->polish(x_.data())) break;
  }
  return !isTorn() || areResidualsAllowed(code_, machine_) || check().isExact();
}

std::vector<double> LoopSolver::untornValues() { return untorn().slots().gather(machine_.slots()); }

/// The torn equations take over an untorn root if they keep it. Otherwise the loop stays untorn.
bool LoopSolver::takeOver(const std::vector<double>& root) {
  const auto isKept = [&] {
    const std::vector<double> now = untornValues();
    const double largest = largestMagnitude(root.data(), static_cast<int>(root.size()));
    for (std::size_t k = 0; k < now.size(); ++k) {
      const double floor = std::min(untorn().unknowns()[k].nominal, largest);
      // Where equations are nearly singular, as at zero flow, both forms leave more than rounding open.
      const double allowed = (1e-7 * std::max(std::abs(root[k]), floor)) + (1e-4 * wholeRange_->width(k));
      if (!(std::abs(now[k] - root[k]) <= allowed)) return false;
    }
    return true;
  };
  // Going back and forth is slower than either form, so a torn form that needs help again so soon must wait.
  const bool hasLasted = solvesInForm_ >= untornWait_;
  const bool isRetry = equations_ != &torn_;
  if (isRetry || hasLasted) {
    if (isRetry) adopt(torn_);
    solvesInForm_ = 0;
    untornWait_ = std::max(untornWait_, kShortestWait);
    std::copy_n(root.begin(), size_, x_.begin());
    nonlinear_->forget();
    if (nonlinear_->solve(torn_, x_.data(), Effort::Local) && isKept() && equationsHold()) return true;
  }
  untear(isRetry || !hasLasted);
  x_ = root;
  root_.clear();
  return nonlinear_->solve(untorn(), x_.data(), Effort::Local);
}

bool LoopSolver::chooseFirstRoot(bool found, bool leapt) {
  RootChoice choice(code_, machine_);
  if (found && !leapt && choice.suffices()) return true;
  const std::vector<double> better = choice.searchUntorn(untorn(), found);
  if (!better.empty()) return takeOver(better);
  return found && torn_.evaluate(x_.data(), work_.data());
}

/// Tearing must not change which root is followed. But a small error in a torn unknown may throw the inner variables
/// far off, and towards another root. The untorn form starts from all of the last values, so it decides. False
/// if it has no root, or none that is nearer than one that the torn form has `found`.
bool LoopSolver::followUntorn(bool found) {
  const std::vector<double> reached = untornValues();
  const auto distance = [&](const std::vector<double>& x) {
    double sum = 0;
    for (std::size_t k = 0; k < x.size(); ++k)
      sum += std::pow((x[k] - before_[k]) / std::max(std::abs(before_[k]), untorn().unknowns()[k].nominal), 2);
    return sum;
  };
  std::vector<double> x = before_;
  if (untorn().solveFrom(x) && (!found || distance(x) < 0.99 * distance(reached))) return takeOver(x);
  torn_.evaluate(x_.data(), work_.data());
  return false;
}

/// Newton's method on the adopted form, from the best guess that there is.
bool LoopSolver::converge(double time, Effort effort) {
  // At the time of the last root, that root is the better guess: only the states have moved, and little.
  if (time != rootTime_ && !predictor_.empty() && solveFromHistory(time)) return true;
  // Past the end of a branch, the solver may have found the next already.
  const bool mayJump = effort == Effort::Persistent && !root_.empty() && root_ != x_;
  if (nonlinear_->solve(*equations_, x_.data(), effort)) return true;
  if (!mayJump) return false;
  work_ = x_;
  x_ = root_;
  if (nonlinear_->solve(*equations_, x_.data(), Effort::Local)) return true;
  x_ = work_;
  return false;
}

/// A step is divided where a root moves fast, but an event cannot be. So far less counts as a leap there.
bool LoopSolver::hasLeapt() const {
  constexpr double kInStep = 1.5;
  constexpr double kAtEvent = 0.1;
  const bool isAtEvent = machine_[system_.updating] != 0 && !code_.initial;
  return isAtEvent ? wholeRange_->hasLeapt(machine_.slots(), kAtEvent)
                   : nonlinearRange_.hasLeapt(machine_.slots(), kInStep);
}

/// After the torn form has had its turn: checks its root, or looks for one without the tearing.
bool LoopSolver::reviseTorn(bool converged, Effort effort) {
  // A long chain may come to magnify errors so much that no step is short enough for the torn equations to follow.
  constexpr std::size_t kLongChain = 8;
  const bool leapt = converged && hasLeapt();
  // Only a first root may be any root.
  const bool isFirst = root_.empty() && effort == Effort::Persistent && code_.initial;
  if (leapt && !isFirst && followUntorn(true)) return true;
  if (!isTorn()) return false;
  const bool exact = converged && equationsHold();
  std::vector<double> doubtful = converged && !exact ? untornValues() : std::vector<double>();
  if (isFirst) {
    if (chooseFirstRoot(exact, leapt)) return true;
  } else if (exact) {
    return true;
  } else if (converged || effort == Effort::Persistent || code_.inner.size() >= kLongChain) {
    if (followUntorn(false)) return true;
  }
  if (!isTorn() || doubtful.empty()) return false;
  if (std::vector<double> x = doubtful; untorn().solveFrom(x)) return takeOver(x);
  // Where no better root is found, one that is right against the nominal values will do.
  const auto isRoughlyRight = [&] { return check().isRoughlyRight(); };
  std::copy_n(doubtful.begin(), size_, x_.begin());
  if (torn_.evaluate(x_.data(), work_.data()) && isRoughlyRight()) return true;
  // Just past the end of a steep branch, its kink looks like a root.
  return effort == Effort::Persistent && nonlinear_->solve(torn_, x_.data(), effort, isRoughlyRight);
}

void LoopSolver::solveNonlinear(Effort effort) {
  const double time = machine_[system_.time];
  if (machine_[system_.updating] != 0) {
    predictor_.clear();
    // After a switch, the old Jacobian may be so much too large that any guess would pass for the root.
    nonlinear_->forget();
  }
  equations_->slots().gather(machine_.slots(), x_.data());
  equations_->evaluationFailed = factoredAtRoot_ = false;
  before_.resize(untorn().slots().size());
  untorn().slots().gather(machine_.slots(), before_.data());
  nonlinearRange_.begin(machine_.slots());
  wholeRange_->begin(machine_.slots());
  ++solvesInForm_;
  bool solved = converge(time, effort);
  if (solved && choosesRoot_) RootChoice(code_, machine_).preferAdmissible(*nonlinear_, x_.data());
  if (isTorn()) {
    solved = reviseTorn(solved, effort);
  } else if (solved && isRetryDue()) {
    solved = takeOver(std::vector(x_));
  }
  if (solved) {
    machine_[code_.orientation] = nonlinear_->orientation();
    root_ = x_;
    rootTime_ = time;
    return;
  }
  rootTime_ = std::nan("");
  report::UnsolvedLoop unsolved{number_, Problem::NoSolution, {x_.begin(), x_.begin() + code_.unknowns.size()}};
  if (equations_->evaluate(x_.data(), work_.data()))
    unsolved.residuals.assign(work_.begin(), work_.begin() + code_.unknowns.size());
  if (equations_->evaluationFailed) unsolved.failure = machine_.failure();
  const Diagnostic failure = reporter_.describe(unsolved, machine_.slots());
  // The next try starts from these.
  untorn().slots().scatter(before_.data(), machine_.slots());
  throw Error(failure);
}

void LoopSolver::solve(Effort effort) {
  if (size_ == 0) {
    machine_.run(code_.residuals);
  } else if (code_.linear) {
    if (!solveLinear()) fail(Problem::Singular);
  } else {
    solveNonlinear(effort);
  }
}

bool LoopSolver::trySolve(Effort effort) {
  if (code_.linear && size_ > 0) return solveLinear();
  if (nonlinear_) nonlinear_->forget();
  solve(effort);
  return true;
}

std::vector<double> LoopSolver::nullDirection() {
  std::vector<double> direction(size_);
  for (int j = 0; j < size_; ++j) direction[j] = 2 + std::sin(j);
  std::ranges::fill(work_, 0);
  matrix_->forEach([&](int i, int j, double slope) { work_[i] += slope * direction[j]; });
  matrix_->solve(work_.data(), x_.data());
  for (int j = 0; j < size_; ++j) direction[j] = std::abs(direction[j] - x_[j]) > 1e-10 ? direction[j] - x_[j] : 0;
  return direction;
}

void LoopSolver::settle(bool fresh) {
  if (code_.update) return search_.settle(fresh);
  choosesRoot_ = fresh;
  solve(Effort::Persistent);
  choosesRoot_ = false;
}

}  // namespace orrery::runtime
