#include "runtime/integration/newton_matrix.h"

#include <sunlinsol/sunlinsol_dense.h>
#include <sunlinsol/sunlinsol_klu.h>
#include <sunlinsol/sunlinsol_spgmr.h>
#include <sunmatrix/sunmatrix_dense.h>
#include <sunmatrix/sunmatrix_sparse.h>

#include <algorithm>

namespace orrery::runtime {

NewtonMatrix::NewtonMatrix(const Sparsity& pattern, N_Vector like)
    : pattern_(pattern), view_(allocated(N_VCloneEmpty(like))) {
  constexpr int kAlwaysDense = 30;
  constexpr int kAlwaysDirect = 20'000;
  constexpr int kKrylovVectors = 12;
  const int size = N_VGetLength(like);
  const auto nonzeros = static_cast<double>(pattern.columns.size());
  if (size <= kAlwaysDense || nonzeros > 0.25 * size * size) {
    matrix_.reset(allocated(SUNDenseMatrix(size, size, like->sunctx)));
    solver_.reset(allocated(SUNLinSol_Dense(like, matrix(), like->sunctx)));
  } else if (size > kAlwaysDirect && nonzeros > 4.5 * size) {
    solver_.reset(allocated(SUNLinSol_SPGMR(like, SUN_PREC_NONE, kKrylovVectors, like->sunctx)));
  } else {
    matrix_.reset(allocated(SUNSparseMatrix(size, size, static_cast<int>(nonzeros), CSR_MAT, like->sunctx)));
    solver_.reset(allocated(SUNLinSol_KLU(like, matrix(), like->sunctx)));
    require(SUNLinSol_KLUSetOrdering(solver(), 0));  // AMD, as the diagonal is full.
  }
}

void NewtonMatrix::assemble(const Jacobian& jacobian, double diagonal, double factor) {
  const bool dense = SUNMatGetID(matrix()) == SUNMATRIX_DENSE;
  if (dense) {
    SUNMatZero(matrix());
  } else {
    // IDA clears the pattern with the values.
    std::ranges::copy(pattern_.rowStarts, SM_INDEXPTRS_S(matrix_));
    std::ranges::copy(pattern_.columns, SM_INDEXVALS_S(matrix_));
  }
  for (int row = 0; row + 1 < std::ssize(pattern_.rowStarts); ++row) {
    for (int k = pattern_.rowStarts[row]; k < pattern_.rowStarts[row + 1]; ++k) {
      const int column = pattern_.columns[k];
      double& entry = dense ? SM_ELEMENT_D(matrix_, row, column) : SM_DATA_S(matrix_)[k];
      entry = factor * jacobian.values()[k] + (row == column ? diagonal : 0);
    }
  }
}

void NewtonMatrix::solveInPlace(double* right) {
  if (matrix() == nullptr) return;
  N_VSetArrayPointer(right, view_.get());
  require(SUNLinSolSolve(solver(), matrix(), view_.get(), view_.get(), 0));
}

}  // namespace orrery::runtime
