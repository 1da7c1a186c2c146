#pragma once

#include <klu.h>

#include <complex>
#include <type_traits>
#include <vector>

#include "runtime/integration/jacobian.h"
#include "runtime/integration/sundials.h"

namespace orrery::runtime {

/// The factors of s I - J, for a real or a complex s. KLU takes the rows for columns, and so factors the transpose.
template <class Number>
class ShiftedLu {
 public:
  explicit ShiftedLu(const Sparsity& pattern) : pattern_(pattern), values_(pattern.columns.size()) {
    klu_defaults(&common_);
    symbolic_ = allocated(klu_analyze(size(), pattern_.rowStarts.data(), pattern_.columns.data(), &common_));
  }
  ShiftedLu(const ShiftedLu&) = delete;
  ShiftedLu& operator=(const ShiftedLu&) = delete;
  ~ShiftedLu() {
    release();
    klu_free_symbolic(&symbolic_, &common_);
  }

  /// False if the matrix is singular. It keeps the last pivots while they stay about as good.
  bool factor(const Jacobian& jacobian, Number shift) {
    constexpr double kDecline = 1e-3;
    int* starts = pattern_.rowStarts.data();
    int* columns = pattern_.columns.data();
    for (int row = 0; row < size(); ++row) {
      for (int k = starts[row]; k < starts[row + 1]; ++k)
        values_[k] = (columns[k] == row ? shift : Number(0)) - jacobian.values()[k];
    }
    auto* values = reinterpret_cast<double*>(values_.data());
    const auto refactor = kComplex ? klu_z_refactor : klu_refactor;
    if (numeric_ != nullptr && refactor(starts, columns, values, symbolic_, numeric_, &common_) != 0 &&
        pivotRatio() > kDecline * firstPivotRatio_) {
      return true;
    }
    release();
    numeric_ = (kComplex ? klu_z_factor : klu_factor)(starts, columns, values, symbolic_, &common_);
    if (common_.status < 0) failForMemory();
    if (numeric_ != nullptr) firstPivotRatio_ = pivotRatio();
    return numeric_ != nullptr;
  }

  void solveInPlace(Number* right) {
    if constexpr (kComplex) {
      klu_z_tsolve(symbolic_, numeric_, size(), 1, reinterpret_cast<double*>(right), 0, &common_);
    } else {
      klu_tsolve(symbolic_, numeric_, size(), 1, right, &common_);
    }
  }

 private:
  static constexpr bool kComplex = !std::is_same_v<Number, double>;

  int size() const { return static_cast<int>(pattern_.rowStarts.size()) - 1; }
  void release() { (kComplex ? klu_z_free_numeric : klu_free_numeric)(&numeric_, &common_); }
  double pivotRatio() {
    (kComplex ? klu_z_rcond : klu_rcond)(symbolic_, numeric_, &common_);
    return common_.rcond;
  }

  Sparsity pattern_;
  std::vector<Number> values_;
  klu_common common_ = {};
  klu_symbolic* symbolic_ = nullptr;
  klu_numeric* numeric_ = nullptr;
  double firstPivotRatio_ = 0;
};

}  // namespace orrery::runtime
