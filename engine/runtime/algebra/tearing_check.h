#pragma once

#include <vector>

#include "runtime/algebra/loop_equations.h"
#include "runtime/algebra/root_range.h"

namespace orrery::runtime {

/// Whether the machine's torn residuals are within what a `TearingCheck` has found to be small. This is quick. The
/// code that solves small linear loops in line makes the same test (`LoopWriter::writeCramer`).
bool areResidualsAllowed(const vm::Loop& code, const vm::Machine& machine);

/// Judges the root of a torn loop by its untorn equations.
///
/// Where the assignments magnify the unknowns enough, Newton's corrections of those are tiny however wrong the inner
/// variables are. The residuals show it, once they are compared with the terms of their own equations.
class TearingCheck {
 public:
  TearingCheck(const vm::Loop& code, LoopEquations& untorn, vm::Machine& machine, Tangent& tangent);

  /// Whether the root in the machine is about as exact as the untorn form would give it. If so, such residuals are
  /// allowed from now on.
  bool isExact();
  /// The same, but it need only be roughly right against the nominal values.
  bool isRoughlyRight();

 private:
  /// Sums of each equation's terms, with a sign for each that differs from lane to lane. Empty if a slope is missing.
  using Terms = std::vector<Lanes>;

  /// False if the residuals are not finite.
  bool readRoot();
  double roughTolerance() const { return code_.linear ? 1e-8 : 1e-4; }
  /// No unknown counts for less than `floor` times its nominal value, or times `ceiling` if that is less.
  Terms termsOf(double floor, double ceiling);
  bool areWithin(double share, const Terms& terms) const;
  bool needNoCorrection(const Terms& terms);
  void allow(const Terms& terms);

  const vm::Loop& code_;
  LoopEquations& untorn_;
  vm::Machine& machine_;
  Tangent& tangent_;
  int torn_;
  std::vector<double> x_;
  int largest_ = 0;                 ///< A position in `x_`.
  std::vector<ValueRange> ranges_;  ///< Of the corrected roots.
};

}  // namespace orrery::runtime
