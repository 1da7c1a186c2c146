#include "runtime/integration/growing_modes.h"

#include <btf.h>

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>

namespace orrery::runtime {

namespace {

/// Osborne's balancing: without it, the units of the states would decide how exact the eigenvalues are.
void balance(Eigen::MatrixXd& a) {
  constexpr int kSweeps = 8;
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    for (Eigen::Index i = 0; i < a.rows(); ++i) {
      double row = 0;
      double column = 0;
      for (Eigen::Index j = 0; j < a.rows(); ++j) {
        row += j != i ? std::abs(a(i, j)) : 0;
        column += j != i ? std::abs(a(j, i)) : 0;
      }
      const double factor = row > 0 && column > 0 ? std::sqrt(row / column) : 1;
      for (Eigen::Index j = 0; j < a.rows(); ++j) {
        a(i, j) /= factor;
        a(j, i) *= factor;
      }
    }
  }
}

/// Gershgorin's bound on the real parts of the eigenvalues.
double largestPossibleGrowth(const Eigen::MatrixXd& a) {
  double bound = -HUGE_VAL;
  for (Eigen::Index i = 0; i < a.rows(); ++i) {
    double edge = 0;
    for (Eigen::Index j = 0; j < a.rows(); ++j) edge += j != i ? std::abs(a(i, j)) : a(i, j);
    bound = std::max(bound, edge);
  }
  return bound;
}

}  // namespace

GrowingModes::GrowingModes(Ode& ode)
    : pattern_(ode.sparsity()), order_(ode.size()), starts_(ode.size() + 1), places_(ode.size()) {
  Sparsity copy = pattern_;
  std::vector<int> work(4 * order_.size());
  starts_.resize(1 + btf_strongcomp(ode.size(), copy.rowStarts.data(), copy.columns.data(), nullptr, order_.data(),
                                    starts_.data(), work.data()));
  for (int place = 0; place < ode.size(); ++place) places_[order_[place]] = place;
  for (std::size_t block = 0; block + 1 < starts_.size(); ++block) {
    const int size = starts_[block + 1] - starts_[block];
    if (size <= kLargestBlock) largestBlock_ = std::max(largestBlock_, size);
  }
}

double GrowingModes::fastest(const Jacobian& jacobian, const double* rates, double leastGrowth) const {
  // What rounding does to an eigenvalue, as a share of the largest.
  constexpr double kUncertainty = 1e-11;
  double fastest = 0;
  Eigen::MatrixXd a;
  for (std::size_t block = 0; block + 1 < starts_.size(); ++block) {
    const int first = starts_[block];
    const int size = starts_[block + 1] - first;
    const auto rests = [&](int state) { return rates[state] == 0; };
    if (size > kLargestBlock || std::all_of(order_.begin() + first, order_.begin() + first + size, rests)) continue;
    a.setZero(size, size);
    for (int i = 0; i < size; ++i) {
      for (int k = pattern_.rowStarts[order_[first + i]]; k < pattern_.rowStarts[order_[first + i] + 1]; ++k) {
        const int j = places_[pattern_.columns[k]] - first;
        if (j >= 0 && j < size) a(i, j) = jacobian.values()[k];
      }
    }
    if (largestPossibleGrowth(a) <= leastGrowth) continue;
    balance(a);
    const Eigen::EigenSolver<Eigen::MatrixXd> solver(a, false);
    if (solver.info() != Eigen::Success) continue;
    double largest = 0;
    for (const std::complex<double>& value : solver.eigenvalues()) largest = std::max(largest, std::abs(value));
    for (const std::complex<double>& value : solver.eigenvalues()) {
      if (value.real() > std::max(leastGrowth, kUncertainty * largest)) fastest = std::max(fastest, std::abs(value));
    }
  }
  return fastest;
}

}  // namespace orrery::runtime
