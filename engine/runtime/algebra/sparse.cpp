#include "runtime/algebra/sparse.h"

#include <klu.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "base/diagnostic.h"
#include "runtime/algebra/dense.h"
#include "runtime/algebra/fixed_pivot_lu.h"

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

/// KLU factors the first values. Later ones keep their pivots for as long as those stay large enough, in a
/// `FixedPivotLu` if the matrix fills in little.
class SparseSolver::Factors {
 public:
  Factors(int size, std::span<const std::pair<int, int>> entries)
      : size_(size), entries_(entries), columnStarts_(size + 1), order_(entries.size()), values_(entries.size()) {
    for (const auto& [row, column] : entries) ++columnStarts_[column + 1];
    std::partial_sum(columnStarts_.begin(), columnStarts_.end(), columnStarts_.begin());
    klu_defaults(&common_);
    common_.tol = 0.1;  // The diagonal of a torn system is no better than its other entries.
  }
  Factors(const Factors&) = delete;
  Factors& operator=(const Factors&) = delete;
  ~Factors() { release(); }

  bool factor(const double* values) {
    if (symbolic_ != nullptr && std::equal(given_.begin(), given_.end(), values)) return regular_;
    given_.assign(values, values + entries_.size());
    const bool wasRegular = regular_;
    if (wasRegular && (lists_ ? repeatOrPlan() : refactor())) return true;
    // The values of a singular matrix are no guide to the ordering.
    if (!wasRegular) analyze();
    regular_ = choosePivots();
    // A regular matrix for which no plan served is left to KLU from now on.
    if (regular_) lists_ = !wasRegular && mayFillLittle();
    return regular_;
  }

  int orientation() const {
    if (numeric_ == nullptr) return 0;
    return std::ranges::count_if(pivots(), [](double pivot) { return pivot < 0; }) % 2 == 0 ? parity_ : -parity_;
  }

  void solve(const double* b, double* x) {
    if (listed_) return listed_->solve(b, x);
    std::copy_n(b, size_, x);
    klu_solve(symbolic_, numeric_, size_, 1, x, &common_);
  }

 private:
  void release() {
    klu_free_numeric(&numeric_, &common_);
    klu_free_symbolic(&symbolic_, &common_);
  }

  /// KLU plans for pivots on a diagonal, for which it takes each column's first free entry. Equations come in any
  /// order, so the entry that is largest within its row is listed first.
  void analyze() {
    std::vector<double> largest(size_);
    for (int k = 0; const auto& [row, column] : entries_) largest[row] = std::max(largest[row], std::abs(given_[k++]));
    const auto share = [&](int k) { return std::abs(given_[k]) / largest[entries_[k].first]; };
    std::vector<int> next = columnStarts_;
    for (int k = 0; k < std::ssize(entries_); ++k) {
      const int first = columnStarts_[entries_[k].second];
      int& placed = order_[next[entries_[k].second]++] = k;
      if (share(k) > share(order_[first])) std::swap(placed, order_[first]);
    }
    rows_.clear();
    for (const int k : order_) rows_.push_back(entries_[k].first);
    release();
    symbolic_ = klu_analyze(size_, columnStarts_.data(), rows_.data(), &common_);
    checkStatus(common_);
  }

  /// In KLU's order.
  double* orderedValues() {
    for (std::size_t k = 0; k < order_.size(); ++k) values_[k] = given_[order_[k]];
    return values_.data();
  }

  bool choosePivots() {
    constexpr double kFurtherGrowth = 1e3;
    listed_.reset();
    klu_free_numeric(&numeric_, &common_);
    numeric_ = klu_factor(columnStarts_.data(), rows_.data(), orderedValues(), symbolic_, &common_);
    checkStatus(common_);
    if (numeric_ == nullptr) return false;
    const auto size = static_cast<std::size_t>(size_);
    parity_ = parity({numeric_->Pnum, size}) * parity({symbolic_->Q, size});
    mostGrowth_ = kFurtherGrowth * growth();
    return pivotsAreSound();
  }

  /// With the pivots of last time. False if one of them has become too small.
  bool refactor() {
    return klu_refactor(columnStarts_.data(), rows_.data(), orderedValues(), symbolic_, numeric_, &common_) != 0 &&
           pivotsAreSound() && growth() <= mostGrowth_;
  }

  bool repeatOrPlan() {
    const auto serves = [&] { return listed_ && listed_->factor(given_.data()) && pivotsAreSound(); };
    if (serves()) return true;
    listed_ = FixedPivotLu::plan(size_, entries_, given_.data(), mostListed());
    if (listed_) parity_ = parity(listed_->rows()) * parity(listed_->columns());
    return serves();
  }

  std::size_t mostListed() const {
    constexpr std::size_t kOperationsPerEntry = 50;
    return kOperationsPerEntry * entries_.size();
  }

  /// KLU's order is made for a symmetric pattern, and only there does its work tell what another order would take.
  bool mayFillLittle() {
    constexpr double kNearlySymmetric = 0.8;
    klu_flops(symbolic_, numeric_, &common_);
    return symbolic_->symmetry < kNearlySymmetric || common_.flops / 2 <= static_cast<double>(mostListed());
  }

  /// Or their reciprocals, which have the same signs and ratios.
  std::span<const double> pivots() const {
    return listed_ ? listed_->inversePivots() : std::span(static_cast<const double*>(numeric_->Udiag), size_);
  }

  bool pivotsAreSound() const {
    constexpr double kSmallestRatio = 1e-14;
    const double least = kSmallestRatio * largestMagnitude(pivots().data(), size_);
    return std::ranges::all_of(pivots(), [&](double pivot) { return std::abs(pivot) > least; });
  }

  /// Of the entries, in KLU's last elimination.
  double growth() {
    klu_rgrowth(columnStarts_.data(), rows_.data(), values_.data(), symbolic_, numeric_, &common_);
    return 1 / common_.rgrowth;
  }

  int size_;
  std::span<const std::pair<int, int>> entries_;
  std::vector<double> given_;  ///< For each entry.
  std::vector<int> columnStarts_;
  std::vector<int> rows_;
  std::vector<int> order_;  ///< For each of `values_`, its position among the entries.
  std::vector<double> values_;
  klu_common common_ = {};
  klu_symbolic* symbolic_ = nullptr;
  klu_numeric* numeric_ = nullptr;
  std::optional<FixedPivotLu> listed_;  ///< If there is one, it holds the factors.
  bool lists_ = false;                  ///< The matrix fills in so little that `listed_` is tried.
  bool regular_ = false;
  int parity_ = 1;
  double mostGrowth_ = 0;
};

SparseSolver::SparseSolver(int size, std::span<const std::pair<int, int>> entries)
    : factors_(std::make_unique<Factors>(size, entries)) {}
SparseSolver::~SparseSolver() = default;

bool SparseSolver::factor(const double* values) { return factors_->factor(values); }
int SparseSolver::orientation() const { return factors_->orientation(); }
void SparseSolver::solve(const double* b, double* x) { factors_->solve(b, x); }

}  // namespace orrery::runtime
