#pragma once

#include <sundials/sundials_linearsolver.h>

#include "runtime/integration/sundials.h"

namespace orrery::runtime {

/// The linear algebra of an implicit method: dense if small or full, Krylov for a large grid whose factors would fill
/// in, and otherwise KLU.
class NewtonMatrix {
 public:
  NewtonMatrix(const Sparsity& pattern, N_Vector like);

  /// Null for the Krylov method.
  SUNMatrix matrix() const { return matrix_.get(); }
  SUNLinearSolver solver() const { return solver_.get(); }

  /// Sets the matrix to `diagonal` I + `factor` J.
  void assemble(const Jacobian& jacobian, double diagonal, double factor);
  /// With the factors that the integrator made last. The Krylov method has none, and leaves it as it is.
  void solveInPlace(double* right);

 private:
  const Sparsity& pattern_;
  OwnedVector view_;
  Owned<SUNMatrix, SUNMatDestroy> matrix_;
  Owned<SUNLinearSolver, SUNLinSolFree> solver_;
};

}  // namespace orrery::runtime
