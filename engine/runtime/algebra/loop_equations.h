#pragma once

#include <functional>
#include <span>
#include <unordered_map>
#include <vector>

#include "runtime/algebra/nonlinear.h"
#include "runtime/derivatives/tangent.h"
#include "vm/system.h"

namespace orrery::runtime {

Unknown unknownWith(const vm::Attributes& attributes, const vm::Machine& machine);

/// The equations of an algebraic loop in the slots of a machine, torn as they were compiled or not torn at all.
///
/// Tearing chains the assignments of the inner variables, so an error may grow along them until they have no value, or
/// until rounding is all that is left of the residuals. Untorn, each inner variable is an unknown too, and its
/// assignment is an equation. The same code serves for both forms, so the second costs nothing until it is needed.
class LoopEquations final : public Residuals {
 public:
  enum class Form : std::uint8_t { Torn, Untorn };
  /// The derivative of an unknown, by its position.
  using Seed = std::function<Lanes(int)>;

  /// `tangent` serves for Jacobians that the compiler has not written out.
  LoopEquations(const vm::Loop& code, vm::Machine& machine, Tangent& tangent, Form form);

  /// The torn unknowns come first.
  const vm::SlotList& slots() const { return slots_; }
  /// Of an inner variable, in the untorn form.
  int positionOf(int slot) const { return inner_.at(slot); }
  const std::vector<Unknown>& unknowns() const { return unknowns_; }
  LoopMatrix::Pattern pattern() const { return inner_.empty() ? code_.entries : code_.untornEntries; }

  bool evaluate(const double* x, double* r) override;
  bool differentiate(const double* x, LoopMatrix& jacobian) override;
  /// Looks for the root near `x` with a solver of its own, and moves `x` there.
  bool solveFrom(std::vector<double>& x);
  /// `differentiate` at the machine's values, by the tangent alone. False if a slope is missing or infinite.
  bool sweepJacobian(LoopMatrix& jacobian);
  /// The derivatives of the residuals at the machine's values, with those of the inputs as `tangent` holds them.
  std::span<const Lanes> sweep(Tangent& tangent, const Seed& seed);
  /// Those of the last sweep.
  std::span<const double> residuals() const { return residuals_; }

  /// For the untorn form. If `assigned`, an inner variable with none takes what its assignment makes of the others.
  std::vector<double> startValues(bool assigned);
  /// For the untorn form: whether the inner guides are to equal their start values, in place of their assignments.
  void pinGuides(bool pinned);

  bool evaluationFailed = false;  ///< Only ever set here.

 private:
  bool isPinned(int position) const { return !pinned_.empty() && pinned_[position]; }
  double residualOf(int position, double assigned, double value) const;
  void evaluateUntorn(const double* x, double* r);
  /// Runs the code. After each assignment of an inner variable, `assigned` gets that unknown's position and slot.
  void run(Tangent& tangent, const std::function<void(int position, int slot)>& assigned);

  const vm::Loop& code_;
  vm::Machine& machine_;
  Tangent& tangent_;
  int torn_;
  vm::SlotList slots_;
  std::unordered_map<int, int> inner_;  ///< The positions of the inner variables that are unknowns, by slot.
  std::vector<Unknown> unknowns_;
  std::vector<bool> pinned_;  ///< By position; empty if none is.
  std::vector<double> x_;
  std::vector<double> residuals_;
  std::vector<Lanes> slopes_;
};

}  // namespace orrery::runtime
