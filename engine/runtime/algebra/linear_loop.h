#pragma once

#include <vector>

#include "runtime/algebra/loop_forms.h"

namespace orrery::runtime {

/// Solves a linear loop in the slots of a machine, and leaves its factors in the matrix of the form in use.
class LinearLoop {
 public:
  LinearLoop(const vm::Loop& code, vm::Machine& machine, LoopForms& forms)
      : code_(code), machine_(machine), forms_(forms) {}

  /// False if the equations contradict each other. Throws if they have no value.
  bool solve();
  /// Along which singular equations leave the unknowns open.
  std::vector<double> nullDirection();

 private:
  const double* evaluate();
  void factor();
  bool solveInForm();

  const vm::Loop& code_;
  vm::Machine& machine_;
  LoopForms& forms_;
  std::vector<double> x_;
  std::vector<double> work_;
  std::vector<double> untornResiduals_;
};

}  // namespace orrery::runtime
