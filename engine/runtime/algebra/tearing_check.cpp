#include "runtime/algebra/tearing_check.h"

#include <algorithm>
#include <cmath>

namespace orrery::runtime {

namespace {

/// The share of its terms that a residual may be.
constexpr double kTolerance = 1e-10;
/// Of a long sum, as a share of its terms.
constexpr double kRoundingOfSum = 1e-13;

/// What is left of the variable that was largest when the allowances were set.
double shrinkageOf(const vm::Loop& code, const vm::Machine& machine) {
  const int slot = static_cast<int>(machine[code.referenceSlots]);
  return std::min(1.0, std::abs(machine[slot]) / machine[code.referenceSlots + 1]);
}

/// For each unknown, the most that it may change without a trace in some sum that holds it, with terms of these sizes.
std::vector<double> roundingsIn(const LoopMatrix& jacobian, std::span<const double> sizes) {
  std::vector<double> sums(sizes.size());
  std::vector<double> roundings(sizes.size());
  jacobian.forEach([&](int row, int k, double slope) { sums[row] += std::abs(slope) * sizes[k]; });
  jacobian.forEach([&](int row, int k, double slope) {
    if (slope != 0) roundings[k] = std::max(roundings[k], 10 * kRoundingOfSum * sums[row] / std::abs(slope));
  });
  return roundings;
}

}  // namespace

bool areResidualsAllowed(const vm::Loop& code, const vm::Machine& machine) {
  const double share = shrinkageOf(code, machine);
  for (int row = 0, rows = code.unknowns.size(); row < rows; ++row) {
    if (!(std::abs(machine[code.residualSlots + row]) <= share * machine[code.allowanceSlots + row])) return false;
  }
  return true;
}

TearingCheck::TearingCheck(const vm::Loop& code, LoopEquations& untorn, vm::Machine& machine, Tangent& tangent)
    : code_(code),
      untorn_(untorn),
      machine_(machine),
      tangent_(tangent),
      torn_(code.unknowns.size()),
      x_(untorn.slots().size()),
      ranges_(x_.size()) {}

bool TearingCheck::readRoot() {
  untorn_.slots().gather(machine_.slots(), x_.data());
  largest_ = static_cast<int>(std::ranges::max_element(x_, {}, [](double x) { return std::abs(x); }) - x_.begin());
  return vm::allFinite(&machine_[code_.residualSlots], torn_);
}

TearingCheck::Terms TearingCheck::termsOf(double floor, double ceiling) {
  const auto size = [&](int k) {
    Lanes lanes = Tangent::scatter(k);
    const double least = floor * std::min(untorn_.unknowns()[k].nominal, ceiling);
    for (double& lane : lanes) lane *= std::max(std::abs(x_[k]), least);
    return lanes;
  };
  std::span<const Lanes> terms;
  tangent_.clear();
  tangent_.rounding = kRoundingOfSum / kTolerance;
  const bool hasSlopes =
      machine_.attempt([&] { terms = untorn_.sweep(tangent_, size); }) && !tangent_.metInfiniteSlope();
  tangent_.rounding = 0;
  return hasSlopes ? Terms(terms.begin(), terms.end()) : Terms();
}

/// The backward error of Oettli and Prager.
bool TearingCheck::areWithin(double share, const Terms& terms) const {
  for (int row = 0; row < torn_ && !terms.empty(); ++row) {
    if (!vm::allFinite(terms[row].data(), kLanes)) return false;
    const double size = largestMagnitude(terms[row].data(), kLanes);
    // An equation that shows no slope, as one that bisects, tells nothing of its terms.
    if (size > 0 && std::abs(untorn_.residuals()[row]) > share * size) return false;
  }
  return true;
}

/// Whether a step of Newton's method would move no unknown by more than the tolerance of the terms would (Skeel).
bool TearingCheck::needNoCorrection(const Terms& terms) {
  // What a step leaves of an unknown that is truly zero.
  constexpr double kLeftOfZero = 1e-6;
  const int n = static_cast<int>(x_.size());
  LoopMatrix jacobian(n, untorn_.pattern());
  if (!untorn_.sweepJacobian(jacobian)) return true;
  jacobian.factor();
  if (jacobian.singular()) return true;
  std::vector<double> reach(n);
  std::vector<double> push(n);
  std::vector<double> move(n);
  for (int lane = 0; lane < kLanes; ++lane) {
    for (int row = 0; row < n; ++row) push[row] = terms[row][lane];
    jacobian.solve(push.data(), move.data());
    for (int k = 0; k < n; ++k) reach[k] = std::max(reach[k], std::abs(move[k]));
  }
  jacobian.solve(untorn_.residuals().data(), move.data());
  for (int k = 0; k < n; ++k) ranges_[k].include(x_[k] - move[k]);
  // The full tolerance is for a small signal on a large level. An unknown that is seen to swing widely needs less.
  const auto isRight = [&](int k) {
    return std::abs(move[k]) <=
           std::clamp(1e-6 * ranges_[k].width(), kTolerance * reach[k], 100 * kTolerance * reach[k]);
  };
  const auto isZero = [&](int k) { return std::abs(x_[k] - move[k]) <= kLeftOfZero * std::abs(move[k]); };
  std::vector<double> right(n);
  for (int k = 0; k < n; ++k) right[k] = isRight(k) && !isZero(k) ? std::abs(x_[k]) : 0;
  // An error at the rounding of larger unknowns has not been magnified, as in the leakage of an open switch. These
  // must be its neighbours, unless it has no size of its own to be compared with.
  const double rounding = 10 * kRoundingOfSum * largestMagnitude(right.data(), n);
  const std::vector<double> nearby = roundingsIn(jacobian, right);
  for (int k = 0; k < n; ++k) {
    if (isRight(k) || (isZero(k) && rounding == 0)) continue;
    if (std::abs(move[k]) > (isZero(k) ? rounding : std::min(rounding, nearby[k]))) return false;
  }
  return true;
}

void TearingCheck::allow(const Terms& terms) {
  if (terms.empty() || x_[largest_] == 0) return;
  const double share = shrinkageOf(code_, machine_);
  for (int row = 0; row < torn_; ++row) {
    double& allowance = machine_[code_.allowanceSlots + row];
    const double usual = kTolerance * largestMagnitude(terms[row].data(), kLanes);
    const double residual = std::abs(untorn_.residuals()[row]);
    allowance = std::max({share * allowance, usual, residual > usual ? 4 * residual : 0});
  }
  machine_[code_.referenceSlots] = untorn_.slots().at(largest_);
  machine_[code_.referenceSlots + 1] = std::abs(x_[largest_]);
}

bool TearingCheck::isExact() {
  // Newton's method stops some way short of a root that is far below the others.
  constexpr double kNonlinearFloor = 1e-6;
  if (!readRoot()) return false;
  const Terms terms = termsOf(code_.linear ? 0 : kNonlinearFloor, std::abs(x_[largest_]));
  // The terms of one equation may all be rounding, and yet do the others no harm.
  if (!areWithin(kTolerance, terms) && !(areWithin(roughTolerance(), termsOf(1, HUGE_VAL)) && needNoCorrection(terms)))
    return false;
  allow(terms);
  return true;
}

bool TearingCheck::isRoughlyRight() {
  if (!readRoot()) return false;
  const Terms terms = termsOf(1, HUGE_VAL);
  if (!areWithin(roughTolerance(), terms)) return false;
  allow(terms);
  return true;
}

}  // namespace orrery::runtime
