#pragma once

#include <cmath>
#include <utility>
#include <vector>

#include "runtime/algebra/loop_equations.h"

namespace orrery::runtime {

/// Chooses among the roots of a nonlinear loop while none is being followed yet. A root within the bounds of all
/// variables goes first, and then the one nearest to the start values of the loop's guides. The root that has been
/// found so far is in the machine's slots.
class RootChoice {
 public:
  RootChoice(const vm::Loop& code, const vm::Machine& machine) : code_(code), machine_(machine) {}

  /// `solver` has just found `x`. If that is out of bounds, a root within them may take its place.
  void preferAdmissible(NonlinearSolver& solver, double* x) const;
  /// Whether the untorn equations could hardly give a better root.
  bool suffices() const;
  /// The torn equations heed only the start values and bounds of their own unknowns, and the untorn ones heed all.
  /// Gives their root if it is better, or if none was `found`; otherwise nothing. It changes the slots.
  std::vector<double> searchUntorn(LoopEquations& untorn, bool found);

 private:
  /// Whether a root is out of bounds, and its distance from the guides. The least is best.
  using Rank = std::pair<bool, double>;

  bool admissible() const;
  double distanceFromGuides() const;
  int innerGuides() const;
  bool leadsWithinBounds(LoopEquations& untorn, std::vector<double> x);

  const vm::Loop& code_;
  const vm::Machine& machine_;
  Rank best_ = {true, HUGE_VAL};
  std::vector<double> chosen_;
};

}  // namespace orrery::runtime
