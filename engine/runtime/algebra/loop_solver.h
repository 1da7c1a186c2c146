#pragma once

#include <optional>
#include <vector>

#include "runtime/algebra/linear_loop.h"
#include "runtime/algebra/nonlinear_loop.h"
#include "runtime/algebra/switch_search.h"
#include "runtime/derivatives/tangent.h"
#include "runtime/model.h"

namespace orrery::runtime {

/// Solves one algebraic loop in the slots of a machine. A failure is thrown as an error of the run.
class LoopSolver {
 public:
  /// `tangent` serves for Jacobians that the compiler has not written out.
  LoopSolver(const Model& model, int number, vm::Machine& machine, Tangent& tangent);

  /// With its relations and discrete variables held.
  void solve(Effort effort);
  /// Finds relations and discrete variables that agree with the solution. If `fresh`, the relations have no values
  /// yet, and take them from the present guess.
  void settle(bool fresh);
  /// At a solution, carries derivatives from the loop's inputs to its variables, by the implicit function theorem.
  void propagate(Tangent& outer);

  /// At the last solution.
  bool singular() { return nonlinear_ ? nonlinear_->singular() : forms_.matrix().singular(); }
  /// Whether the last `settle` got round singular equations with a dead band, or passed over some that nearly held.
  bool evadedSingularity() const { return search_.evadedSingularity(); }

  /// The last root is part of the solution.
  void keepRoot() {
    if (nonlinear_) nonlinear_->keepRoot();
  }
  /// The same, and those before it no longer tell where it is going.
  void followAnew() {
    if (nonlinear_) nonlinear_->forgetRoots();
    keepRoot();
  }

  // For the search.
  /// Solves after the relations have changed. False if linear equations contradict each other.
  bool trySolve(Effort effort);
  /// Along which singular linear equations leave the unknowns open.
  std::vector<double> nullDirection() { return linear_ ? linear_->nullDirection() : std::vector<double>(); }
  [[noreturn]] void fail(report::UnsolvedLoop::Problem problem) const;

 private:
  Reporter& reporter_;
  int number_;
  const vm::Loop& code_;
  vm::Machine& machine_;
  LoopForms forms_;
  // A loop of discrete variables alone has neither.
  std::optional<LinearLoop> linear_;
  std::optional<NonlinearLoop> nonlinear_;
  SwitchSearch search_;
  std::vector<double> x_;
  std::vector<double> work_;
  std::vector<Lanes> directions_;
  bool factoredAtRoot_ = false;  ///< The matrix of the form in use holds the Jacobian at the last nonlinear root.
  bool choosesRoot_ = false;     ///< Nothing is being followed yet, so any root may be taken.
};

}  // namespace orrery::runtime
