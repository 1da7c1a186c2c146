#include "runtime/algebra/loop_solver.h"

#include <utility>

namespace orrery::runtime {

using Problem = report::UnsolvedLoop::Problem;

LoopSolver::LoopSolver(const Model& model, int number, vm::Machine& machine, Tangent& tangent)
    : reporter_(model.reporter),
      number_(number),
      code_(model.system.loops[number]),
      machine_(machine),
      forms_(code_, machine, tangent),
      search_(*this, model.system, code_, machine) {
  if (forms_.size() == 0) return;
  if (code_.linear) {
    linear_.emplace(code_, machine, forms_);
  } else {
    nonlinear_.emplace(model, number, machine, forms_);
  }
}

void LoopSolver::fail(Problem problem) const {
  throw Error(reporter_.describe(report::UnsolvedLoop{number_, problem}, machine_.slots()));
}

void LoopSolver::propagate(Tangent& outer) {
  // The code that solves these in line has given up, and left the unknowns at zero.
  if (linear_ && code_.unknowns.size() <= 2) solve(Effort::Local);
  LoopEquations& equations = forms_.equations();
  LoopMatrix& matrix = forms_.matrix();
  const int size = forms_.size();
  x_.resize(size);
  work_.resize(size);
  if (nonlinear_ && !std::exchange(factoredAtRoot_, true)) {
    equations.slots().gather(machine_.slots(), x_.data());
    if (!equations.differentiate(x_.data(), matrix) && code_.jacobian) equations.sweepJacobian(matrix);
    matrix.factor();
  }
  const std::span<const Lanes> slopes = equations.sweep(outer, [](int) { return Lanes{}; });
  directions_.assign(size, {});
  bool moves = false;
  for (int lane = 0; lane < kLanes; ++lane) {
    for (int row = 0; row < size; ++row) x_[row] = -slopes[row][lane];
    if (largestMagnitude(x_.data(), size) == 0) continue;
    moves = true;
    matrix.solve(x_.data(), work_.data());
    for (int k = 0; k < size; ++k) directions_[k][lane] = work_[k];
  }
  // An iteration stops some roundings short of its root.
  constexpr double kRoundingsLeft = 30;
  if (!code_.linear && outer.rounding != 0) {
    equations.slots().forEach([&](int k, int slot) {
      const double error = kRoundingsLeft * outer.rounding * machine_[slot];
      for (int lane = 0; lane < kLanes; ++lane) directions_[k][lane] += error * Tangent::scatter(number_ + k)[lane];
      moves = true;
    });
  }
  if (moves) equations.sweep(outer, [&](int k) { return directions_[k]; });
}

void LoopSolver::solve(Effort effort) {
  if (linear_) {
    if (!linear_->solve()) fail(Problem::Singular);
  } else if (nonlinear_) {
    factoredAtRoot_ = false;
    nonlinear_->solve(effort, choosesRoot_);
  } else {
    machine_.run(code_.residuals);
  }
}

bool LoopSolver::trySolve(Effort effort) {
  if (linear_) return linear_->solve();
  if (nonlinear_) nonlinear_->forgetJacobian();
  solve(effort);
  return true;
}

void LoopSolver::settle(bool fresh) {
  if (code_.update) return search_.settle(fresh);
  choosesRoot_ = fresh;
  solve(Effort::Persistent);
  choosesRoot_ = false;
}

}  // namespace orrery::runtime
