#pragma once

#include <map>
#include <optional>
#include <vector>

#include "runtime/algebra/nonlinear.h"
#include "runtime/algebra/root_predictor.h"
#include "runtime/algebra/sparse.h"
#include "runtime/derivatives/tangent.h"
#include "runtime/model.h"

namespace orrery::runtime {

using Effort = NonlinearSolver::Effort;

/// Solves one algebraic loop in the slots of a machine. A failure is thrown as an error of the run.
class LoopSolver final : private Residuals {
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
  bool evadedSingularity() const { return evadedSingularity_; }

  /// The last root is part of the solution.
  void keepRoot();
  /// The same, and those before it no longer tell where it is going.
  void followAnew() {
    predictor_.clear();
    keepRoot();
  }

 private:
  /// The values of the relations, then those of the discrete variables.
  using Choice = std::vector<double>;

  bool evaluate(const double* x, double* r) override;
  bool differentiate(const double* x, double* jacobian) override;
  bool admissible() const override;
  bool sweepJacobian(double* jacobian);
  void readJacobian(double* jacobian) const;
  void evaluateAtX();
  void factorDense();
  bool solveLinear();
  bool solveFromHistory(double time);
  void solveNonlinear(Effort effort);

  Choice choice() const;
  void impose(const Choice& choice);
  bool solveInSearch(Effort effort);
  std::vector<Choice> suggestAtPoles(const Choice& held);
  bool takeDetour(const Choice& start);
  bool search(const Choice& start, bool fresh, int budget, bool widely);
  [[noreturn]] void fail(const report::UnsolvedLoop& unsolved) const;

  const vm::System& system_;
  Reporter& reporter_;
  int number_;
  const vm::Loop& code_;
  vm::Machine& machine_;
  Tangent& tangent_;
  int size_;
  std::vector<double> x_;
  std::vector<double> work_;
  std::vector<double> matrix_;
  std::optional<LinearSolver> linear_;
  std::optional<SparseSolver> sparse_;
  std::optional<NonlinearSolver> nonlinear_;
  RootPredictor predictor_;
  std::vector<double> root_;  ///< The last that was found, at `rootTime_`.
  double rootTime_ = std::nan("");
  std::vector<Lanes> directions_;
  std::map<Choice, Choice> detours_;  ///< Where a search has last ended, after meeting this contradiction.
  bool usesSparse_ = false;
  bool factoredAtRoot_ = false;  ///< `linear_` holds the Jacobian of a nonlinear loop at `root_`.
  bool choosesRoot_ = false;     ///< Nothing is being followed yet, so any root may be taken.
  bool evadedSingularity_ = false;
  bool contradicted_ = false;   ///< Linear equations have had no solution in this search.
  bool hasIdealParts_ = false;  ///< They have been singular in some search.
  bool evaluationFailed_ = false;
  std::optional<Diagnostic> searchFailure_;
};

}  // namespace orrery::runtime
