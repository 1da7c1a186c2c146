#include "runtime/algebra/sparse.h"

#include <klu.h>

#include <algorithm>
#include <numeric>

#include "base/diagnostic.h"

namespace orrery::runtime {

namespace {

/// KLU gives a null pointer for a singular matrix and for these failures alike.
void checkStatus(const klu_common& common) {
  if (common.status == KLU_INVALID) internalError("KLU refused the pattern of an algebraic loop");
  if (common.status < 0) failRun("out-of-memory", {}, "an algebraic loop needs more memory than there is");
}

/// 1 for an even permutation, and -1 for an odd one.
int parity(std::span<const std::int32_t> permutation) {
  std::vector<bool> visited(permutation.size());
  int sign = 1;
  for (std::size_t first = 0; first < permutation.size(); ++first) {
    if (visited[first]) continue;
    for (std::size_t k = permutation[first]; k != first; k = permutation[k], sign = -sign) visited[k] = true;
  }
  return sign;
}

}  // namespace

struct SparseSolver::Factors {
  klu_common common = {};
  klu_symbolic* symbolic = nullptr;
  klu_numeric* numeric = nullptr;
  int orientation = 0;
};

SparseSolver::SparseSolver(int size, std::span<const std::pair<int, int>> entries)
    : factors_(std::make_unique<Factors>()), columnStarts_(size + 1), rows_(entries.size()), values_(entries.size()) {
  for (const auto& [row, column] : entries) ++columnStarts_[column + 1];
  std::partial_sum(columnStarts_.begin(), columnStarts_.end(), columnStarts_.begin());
  std::vector<int> next = columnStarts_;
  for (const auto& [row, column] : entries) {
    places_.push_back(next[column]++);
    rows_[places_.back()] = row;
  }
  klu_defaults(&factors_->common);
  factors_->common.tol = 0.1;  // The diagonal of a torn system is no better than its other entries.
  factors_->symbolic = klu_analyze(size, columnStarts_.data(), rows_.data(), &factors_->common);
  checkStatus(factors_->common);
}

SparseSolver::~SparseSolver() {
  klu_free_numeric(&factors_->numeric, &factors_->common);
  klu_free_symbolic(&factors_->symbolic, &factors_->common);
}

bool SparseSolver::factor(const double* values) {
  constexpr double kSmallestPivotRatio = 1e-14;
  Factors& f = *factors_;
  bool same = f.numeric != nullptr;
  for (std::size_t k = 0; k < places_.size(); ++k)
    same = std::exchange(values_[places_[k]], values[k]) == values[k] && same;
  if (!same) {
    klu_free_numeric(&f.numeric, &f.common);
    f.numeric = klu_factor(columnStarts_.data(), rows_.data(), values_.data(), f.symbolic, &f.common);
    checkStatus(f.common);
    f.orientation = 0;
    if (f.numeric == nullptr) return false;
    klu_rcond(f.symbolic, f.numeric, &f.common);
    const auto size = static_cast<std::size_t>(f.symbolic->n);
    f.orientation = parity({f.numeric->Pnum, size}) * parity({f.symbolic->Q, size});
    for (const double pivot : std::span(static_cast<const double*>(f.numeric->Udiag), size)) {
      if (pivot < 0) f.orientation = -f.orientation;
    }
  }
  return f.common.rcond > kSmallestPivotRatio;
}

int SparseSolver::orientation() const { return factors_->orientation; }

void SparseSolver::solve(const double* b, double* x) {
  const auto size = static_cast<int>(columnStarts_.size()) - 1;
  std::copy_n(b, size, x);
  klu_solve(factors_->symbolic, factors_->numeric, size, 1, x, &factors_->common);
}

}  // namespace orrery::runtime
