#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/algebra/loop_equations.h"
#include "runtime/algebra/root_predictor.h"
#include "runtime/algebra/root_range.h"
#include "runtime/algebra/switch_search.h"
#include "runtime/algebra/tearing_check.h"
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
  bool singular() const;
  /// Whether the last `settle` got round singular equations with a dead band, or passed over some that nearly held.
  bool evadedSingularity() const { return search_.evadedSingularity(); }

  /// The last root is part of the solution.
  void keepRoot();
  /// The same, and those before it no longer tell where it is going.
  void followAnew() {
    predictor_.clear();
    keepRoot();
  }

  // For the search.
  /// Solves after the relations have changed. False if linear equations contradict each other.
  bool trySolve(Effort effort);
  /// Along which singular linear equations leave the unknowns open.
  std::vector<double> nullDirection();
  [[noreturn]] void fail(report::UnsolvedLoop::Problem problem) const;

 private:
  void adopt(LoopEquations& equations);
  const double* evaluateAtX();
  void factorLinear();
  bool solveLinear();
  bool solveAsAdopted();
  bool solveFromHistory(double time);
  /// Whether there is any tearing to undo.
  bool isTorn() const { return equations_ == &torn_ && !code_.inner.empty(); }
  LoopEquations& untorn();
  TearingCheck& check();
  bool equationsHold();
  bool isRetryDue() const;
  void untear(bool afterRetry);
  std::vector<double> untornValues();
  bool takeOver(const std::vector<double>& root);
  bool chooseFirstRoot(bool found, bool leapt);
  bool followUntorn(bool found);
  bool converge(double time, Effort effort);
  bool hasLeapt() const;
  bool reviseTorn(bool converged, Effort effort);
  void solveNonlinear(Effort effort);

  const vm::System& system_;
  Reporter& reporter_;
  int number_;
  const vm::Loop& code_;
  vm::Machine& machine_;
  Tangent& tangent_;
  LoopEquations torn_;
  std::optional<LoopEquations> untorn_;
  std::optional<TearingCheck> check_;
  LoopEquations* equations_ = nullptr;  ///< Those that are being solved.
  std::int64_t solvesInForm_ = 0;
  int untornWait_ = 0;  ///< The solves until the torn form is tried again.
  SwitchSearch search_;
  int size_ = 0;
  std::vector<double> x_;
  std::vector<double> work_;
  std::vector<double> untornResiduals_;
  std::vector<double> before_;  ///< The untorn unknowns, as they were when the present solve began.
  std::optional<LoopMatrix> matrix_;
  std::optional<NonlinearSolver> nonlinear_;
  RootPredictor predictor_;
  RootRange nonlinearRange_{code_.nonlinear};
  std::optional<RootRange> wholeRange_;  ///< Of a nonlinear loop.
  std::vector<double> root_;             ///< The last that was found, at `rootTime_`.
  double rootTime_ = std::nan("");
  std::vector<Lanes> directions_;
  bool factoredAtRoot_ = false;  ///< `matrix_` holds the Jacobian of a nonlinear loop at `root_`.
  bool choosesRoot_ = false;     ///< Nothing is being followed yet, so any root may be taken.
};

}  // namespace orrery::runtime
