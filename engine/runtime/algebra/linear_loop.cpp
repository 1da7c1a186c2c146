#include "runtime/algebra/linear_loop.h"

#include <algorithm>
#include <cmath>

namespace orrery::runtime {

/// Gives the residuals at `x_`, always in the same place.
const double* LinearLoop::evaluate() {
  if (forms_.isUntorn()) {
    untornResiduals_.resize(x_.size());
    if (!forms_.untorn().evaluate(x_.data(), untornResiduals_.data())) throw Error(machine_.failure());
    return untornResiduals_.data();
  }
  code_.unknowns.scatter(x_.data(), machine_.slots());
  machine_.run(code_.residuals);
  return &machine_[code_.residualSlots];
}

/// With the unknowns at zero.
void LinearLoop::factor() {
  LoopMatrix& matrix = forms_.matrix();
  if (code_.jacobian && !forms_.isUntorn()) {
    machine_.run(code_.jacobian);
    matrix.setEntries(&machine_[code_.jacobianSlots]);
  } else {
    forms_.equations().sweepJacobian(matrix);
  }
  matrix.factor();
}

bool LinearLoop::solve() {
  forms_.wait.count();
  const bool retries = forms_.isRetryDue();
  if (retries) forms_.use(LoopForms::Form::Torn);
  const bool solved = solveInForm();
  if (forms_.isHarmless() || forms_.check().isExact()) return solved;
  forms_.wait.restart(retries);
  forms_.use(LoopForms::Form::Untorn);
  if (solveInForm() && !forms_.matrix().singular()) return true;
  forms_.use(LoopForms::Form::Torn);
  return solveInForm();
}

bool LinearLoop::solveInForm() {
  constexpr int kMostRefinements = 3;
  const int size = forms_.size();
  LoopMatrix& matrix = forms_.matrix();
  // Starting from zero makes the result independent of what was solved before.
  x_.assign(size, 0);
  work_.resize(size);
  const double* residuals = evaluate();
  factor();
  machine_[code_.orientation] = matrix.orientation();
  const double initial = largestMagnitude(residuals, size);
  for (int pass = 0; pass < kMostRefinements; ++pass) {
    if (!matrix.solve(residuals, work_.data()) && pass == 0) return false;
    for (int i = 0; i < size; ++i) x_[i] -= work_[i];
    evaluate();
    if (largestMagnitude(residuals, size) <= 1e-12 * initial) break;
  }
  if (!matrix.singular()) return true;
  // What the equations leave open, as the pressure between closed valves, takes its start value: zero may be absurd.
  for (int i = 0; i < size; ++i) work_[i] = forms_.equations().unknowns()[i].start;
  if (largestMagnitude(work_.data(), size) == 0) return true;
  x_ = work_;
  evaluate();
  for (int pass = 0; pass < kMostRefinements; ++pass) {
    matrix.solve(residuals, work_.data());
    for (int i = 0; i < size; ++i) x_[i] -= work_[i];
    evaluate();
  }
  return true;
}

std::vector<double> LinearLoop::nullDirection() {
  const int size = forms_.size();
  std::vector<double> direction(size);
  for (int j = 0; j < size; ++j) direction[j] = 2 + std::sin(j);
  std::ranges::fill(work_, 0);
  forms_.matrix().forEach([&](int i, int j, double slope) { work_[i] += slope * direction[j]; });
  forms_.matrix().solve(work_.data(), x_.data());
  for (int j = 0; j < size; ++j) direction[j] = std::abs(direction[j] - x_[j]) > 1e-10 ? direction[j] - x_[j] : 0;
  return direction;
}

}  // namespace orrery::runtime
