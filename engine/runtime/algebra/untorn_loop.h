#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "runtime/algebra/nonlinear.h"
#include "runtime/derivatives/tangent.h"
#include "vm/system.h"

namespace orrery::runtime {

Unknown unknownWith(const vm::Attributes& attributes, const vm::Machine& machine);

/// A nonlinear loop in which each inner variable is an unknown too, and its assignment an equation.
///
/// Tearing chains the assignments, so a poor guess may grow along them until they have no value, or until rounding is
/// all that is left of the residuals. Here nothing is chained, and every start value counts. The loop's own code is
/// interpreted for this, which costs nothing until it is needed.
class UntornLoop final : private Residuals {
 public:
  UntornLoop(const vm::Loop& code, vm::Machine& machine, Tangent& tangent);

  /// Whether the residuals in the machine are small against the terms of their own equations.
  bool holds();
  /// Each of these leaves the solution in the machine.
  bool solveFromStartValues();
  bool solveFromPresentValues();
  /// Puts the last solution back.
  void impose();

 private:
  bool evaluate(const double* x, double* r) override;
  bool differentiate(const double* x, LoopMatrix& matrix) override;
  /// Sets `residuals_`, and their `slopes_` along the direction that `seed` gives for each unknown.
  bool sweep(const double* x, const std::function<Lanes(int)>& seed);
  bool run(const std::function<void(int inner)>& afterAssignment);
  std::vector<double> presentValues() const;
  bool solve();

  const vm::Loop& code_;
  vm::Machine& machine_;
  Tangent& tangent_;
  int torn_;
  std::vector<int> slots_;                  ///< The torn unknowns, then the inner variables.
  std::unordered_map<int, int> positions_;  ///< Of the inner variables, by slot.
  std::vector<Unknown> unknowns_;
  std::vector<double> x_;
  std::vector<double> residuals_;
  std::vector<Lanes> slopes_;
  std::vector<double> termSizes_;  ///< Where the equations last held.
  std::optional<NonlinearSolver> solver_;
};

}  // namespace orrery::runtime
