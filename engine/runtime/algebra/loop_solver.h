#pragma once

#include <optional>
#include <vector>

#include "codegen/machine.h"
#include "codegen/system/program.h"
#include "runtime/algebra/nonlinear.h"
#include "runtime/algebra/sparse.h"

namespace orrery::runtime {

using Effort = NonlinearSolver::Effort;

inline constexpr const char* kSingularLoop = "singular-loop";

/// Solves one algebraic loop in the slots of a machine. A failure is thrown as an error of the run.
class LoopSolver final : private Residuals {
 public:
  LoopSolver(const codegen::SystemProgram& program, const codegen::LoopCode& code, codegen::Machine& machine);

  /// With its relations and discrete variables held.
  void solve(Effort effort);
  /// Finds relations and discrete variables that agree with the solution. If `fresh`, the relations have no values
  /// yet, and take them from the present guess.
  void settle(bool fresh);

 private:
  /// The values of the relations, then those of the discrete variables.
  using Choice = std::vector<double>;

  bool evaluate(const double* x, double* r) override;
  bool differentiate(const double* x, double* jacobian) override;
  void readJacobian(double* jacobian) const;
  void evaluateAtX();
  void factorDense();
  void solveLinear();
  void solveNonlinear(Effort effort);

  Choice choice() const;
  void impose(const Choice& choice);
  bool search(const Choice& start, bool fresh, int budget, bool widely);
  [[noreturn]] void failLoop(const char* code, const std::string& problem, std::vector<Note> notes = {}) const;

  const codegen::SystemProgram& program_;
  const codegen::LoopCode& code_;
  codegen::Machine& machine_;
  int size_;
  std::vector<double> x_;
  std::vector<double> work_;
  std::vector<double> matrix_;
  std::optional<LinearSolver> linear_;
  std::optional<SparseSolver> sparse_;
  std::optional<NonlinearSolver> nonlinear_;
  bool evaluationFailed_ = false;
  std::optional<Diagnostic> searchFailure_;
};

}  // namespace orrery::runtime
