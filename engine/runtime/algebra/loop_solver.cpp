#include "runtime/algebra/loop_solver.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace orrery::runtime {

using Problem = report::UnsolvedLoop::Problem;

LoopSolver::LoopSolver(const Model& model, int number, vm::Machine& machine, Tangent& tangent)
    : system_(model.system),
      reporter_(model.reporter),
      number_(number),
      code_(system_.loops[number]),
      machine_(machine),
      tangent_(tangent),
      size_(code_.unknowns.size()),
      x_(size_),
      work_(size_),
      matrix_(size_, code_.entries),
      search_(*this, system_, code_, machine) {
  if (size_ == 0 || code_.linear) return;
  std::vector<Unknown> unknowns;
  for (const vm::Attributes& attributes : code_.attributes) unknowns.push_back(unknownWith(attributes, machine));
  nonlinear_.emplace(std::move(unknowns), code_.entries);
}

void LoopSolver::fail(Problem problem) const { fail({number_, problem}); }

void LoopSolver::fail(const report::UnsolvedLoop& unsolved) const {
  throw Error(reporter_.describe(unsolved, machine_.slots()));
}

bool LoopSolver::admissible() const {
  const auto within = [&](int slot, const vm::Attributes& attributes) {
    const Unknown bounds = unknownWith(attributes, machine_);
    const double slack = 1e-9 * bounds.nominal;
    return machine_[slot] >= bounds.min - slack && machine_[slot] <= bounds.max + slack;
  };
  bool all = true;
  code_.unknowns.forEach([&](int k, int slot) { all = all && within(slot, code_.attributes[k]); });
  return all &&
         std::ranges::all_of(code_.inner, [&](const vm::Bound& bound) { return within(bound.slot, bound.attributes); });
}

bool LoopSolver::evaluate(const double* x, double* r) {
  code_.unknowns.scatter(x, machine_.slots());
  if (!machine_.tryRun(code_.residuals)) {
    evaluationFailed_ = true;
    return false;
  }
  std::copy_n(&machine_[code_.residualSlots], size_, r);
  return true;
}

bool LoopSolver::sweepJacobian(LoopMatrix& matrix) {
  double* const jacobian = matrix.overwrite();
  for (int first = 0; first < size_; first += kLanes) {
    tangent_.clear();
    code_.unknowns.forEach([&](int column, int slot) {
      if (column < first || column >= first + kLanes) return;
      Lanes unit{};
      unit[column - first] = 1;
      tangent_.set(slot, unit);
    });
    if (!machine_.attempt([&] { tangent_.run(code_.residuals); }) || tangent_.metInfiniteSlope()) return false;
    for (int row = 0; row < size_; ++row) {
      const Lanes* slopes = tangent_.find(code_.residualSlots + row);
      for (int column = first; column < std::min(size_, first + kLanes); ++column)
        jacobian[column * size_ + row] = slopes != nullptr ? (*slopes)[column - first] : 0;
    }
  }
  return true;
}

bool LoopSolver::differentiate(const double* x, LoopMatrix& jacobian) {
  if (!code_.jacobian) {
    code_.unknowns.scatter(x, machine_.slots());
    return sweepJacobian(jacobian);
  }
  if (!evaluate(x, work_.data()) || !machine_.tryRun(code_.jacobian)) return false;
  jacobian.setEntries(&machine_[code_.jacobianSlots]);
  return true;
}

void LoopSolver::propagate(Tangent& outer) {
  const auto holdUnknowns = [&] { code_.unknowns.forEach([&](int, int slot) { outer.set(slot, {}); }); };
  holdUnknowns();
  outer.run(code_.residuals);
  if (size_ == 0) return;
  if (code_.linear && size_ <= 2) {
    // The code that solves these in line has given up, and left the unknowns at zero.
    solve(Effort::Local);
    outer.run(code_.residuals);
  } else if (!code_.linear && !std::exchange(factoredAtRoot_, true)) {
    code_.unknowns.gather(machine_.slots(), x_.data());
    if (!code_.jacobian || !differentiate(x_.data(), matrix_)) sweepJacobian(matrix_);
    matrix_.factor();
  }
  directions_.assign(size_, {});
  bool moves = false;
  for (int lane = 0; lane < kLanes; ++lane) {
    for (int row = 0; row < size_; ++row) {
      const Lanes* slopes = outer.find(code_.residualSlots + row);
      x_[row] = slopes != nullptr ? -(*slopes)[lane] : 0;
    }
    if (largestMagnitude(x_.data(), size_) == 0) continue;
    moves = true;
    matrix_.solve(x_.data(), work_.data());
    for (int k = 0; k < size_; ++k) directions_[k][lane] = work_[k];
  }
  // An iteration stops some roundings short of its root.
  constexpr double kRoundingsLeft = 30;
  for (int k = 0; k < size_ && !code_.linear && outer.rounding != 0; ++k) {
    const double error = kRoundingsLeft * outer.rounding * machine_[code_.unknowns.at(k)];
    for (int lane = 0; lane < kLanes; ++lane) directions_[k][lane] += error * Tangent::scatter(number_ + k)[lane];
    moves = true;
  }
  if (!moves) return;
  code_.unknowns.forEach([&](int k, int slot) { outer.set(slot, directions_[k]); });
  outer.run(code_.residuals);
}

void LoopSolver::evaluateAtX() {
  code_.unknowns.scatter(x_.data(), machine_.slots());
  machine_.run(code_.residuals);
}

/// With the unknowns at zero.
void LoopSolver::factorLinear() {
  if (code_.jacobian) {
    machine_.run(code_.jacobian);
    matrix_.setEntries(&machine_[code_.jacobianSlots]);
  } else {
    double* const columns = matrix_.overwrite();
    const double* residuals = &machine_[code_.residualSlots];
    std::copy_n(residuals, size_, work_.begin());
    for (int j = 0; j < size_; ++j) {
      x_[j] = 1;
      evaluateAtX();
      x_[j] = 0;
      for (int i = 0; i < size_; ++i) columns[j * size_ + i] = residuals[i] - work_[i];
    }
    evaluateAtX();
  }
  matrix_.factor();
}

/// False if the equations contradict each other.
bool LoopSolver::solveLinear() {
  constexpr int kMostRefinements = 3;
  // Starting from zero makes the result independent of what was solved before.
  std::ranges::fill(x_, 0);
  evaluateAtX();
  factorLinear();
  machine_[code_.orientation] = matrix_.orientation();
  const double* residuals = &machine_[code_.residualSlots];
  const double initial = largestMagnitude(residuals, size_);
  for (int pass = 0; pass < kMostRefinements; ++pass) {
    if (!matrix_.solve(residuals, work_.data()) && pass == 0) return false;
    for (int i = 0; i < size_; ++i) x_[i] -= work_[i];
    evaluateAtX();
    if (largestMagnitude(residuals, size_) <= 1e-12 * initial) break;
  }
  if (!matrix_.singular()) return true;
  // What the equations leave open, as the pressure between closed valves, takes its start value: zero may be absurd.
  for (int i = 0; i < size_; ++i) work_[i] = unknownWith(code_.attributes[i], machine_).start;
  if (largestMagnitude(work_.data(), size_) == 0) return true;
  x_ = work_;
  evaluateAtX();
  for (int pass = 0; pass < kMostRefinements; ++pass) {
    matrix_.solve(residuals, work_.data());
    for (int i = 0; i < size_; ++i) x_[i] -= work_[i];
    evaluateAtX();
  }
  return true;
}

bool LoopSolver::singular() const { return nonlinear_ ? nonlinear_->singular() : matrix_.singular(); }

void LoopSolver::keepRoot() {
  if (!std::isnan(rootTime_)) predictor_.add(rootTime_, root_);
}

/// Leaves the newest root of the history in `x_` if it fails.
bool LoopSolver::solveFromHistory(double time) {
  predictor_.predict(time, x_);
  const std::vector<double>& newest = predictor_.newest();
  for (int i = 0; i < size_; ++i) {
    const Unknown bounds = unknownWith(code_.attributes[i], machine_);
    if (x_[i] < bounds.min || x_[i] > bounds.max) x_[i] = newest[i];
  }
  if (x_ != newest && nonlinear_->solve(*this, x_.data(), Effort::Local)) return true;
  x_ = newest;
  return false;
}

UntornLoop& LoopSolver::untorn() { return untorn_ ? *untorn_ : untorn_.emplace(code_, machine_, tangent_); }

/// Where the assignments magnify the unknowns enough, Newton's steps are tiny however wrong the equations are.
bool LoopSolver::equationsHold() {
  constexpr double kSurelySmall = 1e-8;
  return code_.inner.empty() || largestMagnitude(&machine_[code_.residualSlots], size_) <= kSurelySmall ||
         untorn().holds();
}

bool LoopSolver::solveUntorn(bool (UntornLoop::*method)()) {
  if (code_.inner.empty() || !(untorn().*method)()) return false;
  code_.unknowns.gather(machine_.slots(), x_.data());
  // The torn equations follow this root from here on, if they can.
  nonlinear_->forget();
  const std::vector<double> root = x_;
  if (nonlinear_->solve(*this, x_.data(), Effort::Local) && equationsHold()) return true;
  x_ = root;
  untorn().impose();
  return true;
}

void LoopSolver::solveNonlinear(Effort effort) {
  const double time = machine_[system_.time];
  if (machine_[system_.updating] != 0) predictor_.clear();
  code_.unknowns.gather(machine_.slots(), x_.data());
  evaluationFailed_ = factoredAtRoot_ = false;
  // At the time of the last root, that root is the better guess: only the states have moved, and little.
  const bool predicted = time != rootTime_ && !predictor_.empty() && solveFromHistory(time);
  const auto solveFromLastRoot = [&] {
    work_ = x_;
    x_ = root_;
    if (nonlinear_->solve(*this, x_.data(), Effort::Local)) return true;
    x_ = work_;
    return false;
  };
  // Past the end of a branch, the solver may have found the next already.
  const bool mayJump = effort == Effort::Persistent && !root_.empty() && root_ != x_;
  const std::vector<double> guess = effort == Effort::Persistent ? x_ : std::vector<double>();
  const bool converged = predicted || nonlinear_->solve(*this, x_.data(), effort) || (mayJump && solveFromLastRoot());
  if (converged && choosesRoot_ && !admissible()) nonlinear_->preferAdmissible(x_.data());
  const bool isFirst = effort == Effort::Persistent && root_.empty();
  if ((converged && equationsHold()) || (isFirst && solveUntorn(&UntornLoop::solveFromStartValues)) ||
      (converged && !isFirst && solveUntorn(&UntornLoop::solveFromPresentValues))) {
    machine_[code_.orientation] = nonlinear_->orientation();
    root_ = x_;
    rootTime_ = time;
    return;
  }
  rootTime_ = std::nan("");
  if (!guess.empty()) x_ = guess;
  report::UnsolvedLoop unsolved{number_, Problem::NoSolution, x_};
  if (evaluate(x_.data(), work_.data())) unsolved.residuals = work_;
  if (evaluationFailed_) unsolved.failure = machine_.failure();
  fail(unsolved);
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
  matrix_.forEach([&](int i, int j, double slope) { work_[i] += slope * direction[j]; });
  matrix_.solve(work_.data(), x_.data());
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
