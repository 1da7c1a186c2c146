#pragma once

#include <cmath>
#include <optional>
#include <vector>

#include "runtime/algebra/loop_forms.h"
#include "runtime/algebra/root_predictor.h"
#include "runtime/algebra/root_range.h"
#include "runtime/model.h"

namespace orrery::runtime {

/// Follows one root of a nonlinear loop in the slots of a machine, from each solve to the next.
class NonlinearLoop {
 public:
  NonlinearLoop(const Model& model, int number, vm::Machine& machine, LoopForms& forms);

  /// Throws if there is no root. With `choosesRoot`, nothing is being followed yet, so any may be taken.
  void solve(Effort effort, bool choosesRoot);
  bool singular() const { return solver_->singular(); }
  void forgetJacobian() { solver_->forget(); }

  /// The last root is part of the solution.
  void keepRoot() {
    if (!std::isnan(rootTime_)) predictor_.add(rootTime_, root_);
  }
  /// The roots so far no longer tell where it is going.
  void forgetRoots() { predictor_.clear(); }

 private:
  using Vector = std::vector<double>;

  void startInForm();
  void use(LoopForms::Form form);
  bool solveFromHistory(double time);
  bool converge(double time, Effort effort);
  bool equationsHold();
  Vector untornValues() { return forms_.untorn().slots().gather(machine_.slots()); }
  bool evaluateTorn() { return forms_.torn().evaluate(x_.data(), work_.data()); }
  bool takeOver(const Vector& root);
  bool chooseFirstRoot(bool found, bool leapt);
  bool followUntorn(bool found);
  bool hasLeapt() const;
  bool reviseTorn(bool converged, Effort effort);
  bool findRoot(double time, Effort effort, bool choosesRoot);
  [[noreturn]] void fail();

  const vm::System& system_;
  Reporter& reporter_;
  int number_;
  const vm::Loop& code_;
  vm::Machine& machine_;
  LoopForms& forms_;
  std::optional<NonlinearSolver> solver_;
  RootPredictor predictor_;
  RootRange range_;  ///< Of the untorn unknowns.
  // Positions among those.
  std::vector<int> all_;
  std::vector<int> nonlinear_;
  Vector x_;
  Vector work_;
  /// Once this solve has asked, where the untorn form leads from the last values. Empty if nowhere.
  std::optional<Vector> followed_;
  Vector root_;  ///< The last that was found, at `rootTime_`.
  double rootTime_ = std::nan("");
};

}  // namespace orrery::runtime
