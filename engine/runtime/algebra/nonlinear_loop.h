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
  void keepRoot();
  /// The roots so far no longer tell where it is going.
  void forgetRoots() { predictor_.clear(); }

 private:
  using Vector = std::vector<double>;

  /// Where the untorn form leads from the origin.
  struct Destination {
    Vector root;             ///< Empty if it leads nowhere.
    bool isCertain = false;  ///< It is the root that was being followed, or the next where that has ended.
    bool meetsFold = false;  ///< In a trial step, which may not pass it.
  };

  void startInForm();
  void use(LoopForms::Form form);
  bool solveFromHistory(double time);
  bool converge(double time, Effort effort);
  bool equationsHold();
  Vector untornValues() { return forms_.untorn().slots().gather(machine_.slots()); }
  bool evaluate() { return forms_.equations().evaluate(x_.data(), work_.data()); }
  bool takeOver(const Vector& root);
  bool chooseFirstRoot(bool found, bool leapt);
  bool isAtEvent() const { return machine_[system_.updating] != 0; }
  /// Not at the start, nor where a stored row is worked out again: the slots hold only a guess there.
  bool isFollowing() const { return !code_.initial && (isAtEvent() || !kept_.empty()); }
  /// The untorn unknowns at the root that is being followed.
  const Vector& origin() const { return kept_.empty() || isAtEvent() ? range_.start() : kept_; }
  bool isFarFrom(const Vector& x) const;
  bool hasMovedFar() const { return isFarFrom(origin()); }
  const Destination& destination(bool found);
  bool followUntorn(bool found);
  bool hasLeapt() const;
  int orientation() const;
  bool mayHaveStrayed() const;
  bool reviseTorn(bool converged);
  bool findRoot(double time, bool choosesRoot);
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
  Effort effort_ = Effort::Local;  ///< Of the present solve.
  bool isDirect_ = false;          ///< `converge` has come straight from the root that is being followed.
  bool wasPredicted_ = false;      ///< It has found the root near where that was heading.
  int keptOrientation_ = 0;
  Vector kept_;                             ///< The untorn unknowns at a recent point of the solution.
  Vector earlier_;                          ///< Those before them, unless the root has jumped between the two.
  std::optional<Destination> destination_;  ///< Of the present solve.
  Vector root_;                             ///< The last that was found, at `rootTime_`.
  double rootTime_ = std::nan("");
};

}  // namespace orrery::runtime
