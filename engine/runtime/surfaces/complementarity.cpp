#include "runtime/surfaces/complementarity.h"

#include <cmath>
#include <utility>

namespace orrery::runtime {

namespace {

/// Surfaces that depend on each other, and cannot all hold, then get shares far beyond their limits.
constexpr double kCompliance = 1e-12;
constexpr double kRoundingOfDrift = 1e-11;

std::vector<double> sharesFor(const SurfaceMotion& motion, const std::vector<Grip>& grips, LinearSolver& solver) {
  const std::size_t count = grips.size();
  std::vector<double> matrix(count * count);
  std::vector<double> right(count);
  for (std::size_t i = 0; i < count; ++i) {
    const bool holds = grips[i] == Grip::Holds;
    for (std::size_t j = 0; j < count && holds; ++j) matrix[j * count + i] = motion.response(i, j);
    matrix[i * count + i] = holds ? (1 + kCompliance) * motion.response(i, i) : 1;
    right[i] = holds ? -motion.drifts()[i] : static_cast<double>(grips[i] == Grip::OtherSide);
  }
  std::vector<double> shares(count);
  solver.factor(matrix.data());
  solver.solve(right.data(), shares.data());
  return shares;
}

Grip wantedAt(const SurfaceMotion& motion, const std::vector<double>& shares, std::size_t i, Grip grip, bool rests) {
  // A body that the model itself has stopped on its floor stays there.
  if (grip == Grip::Holds && rests) return shares[i] < 0 ? Grip::OwnSide : grip;
  if (grip == Grip::Holds)
    return shares[i] <= 0 ? Grip::OwnSide : shares[i] >= 1 - 4 * kCompliance ? Grip::OtherSide : grip;
  double drift = motion.drifts()[i];
  double terms = std::abs(drift) + (rests ? 0 : std::abs(motion.response(i, i)));
  for (std::size_t j = 0; j < shares.size(); ++j) {
    drift += motion.response(i, j) * shares[j];
    terms += std::abs(motion.response(i, j) * shares[j]);
  }
  const bool returns = (grip == Grip::OwnSide ? -drift : drift) > kRoundingOfDrift * terms;
  return returns && motion.response(i, i) > 0 ? Grip::Holds : grip;
}

}  // namespace

std::vector<Grip> solveGrips(const SurfaceMotion& motion, const Contacts& contacts, std::vector<Grip> grips) {
  LinearSolver solver(static_cast<int>(grips.size()));
  for (std::size_t pivots = 0; pivots < 100 + 20 * grips.size(); ++pivots) {
    const std::vector<double> shares = sharesFor(motion, grips, solver);
    std::size_t i = 0;
    for (; i < grips.size(); ++i) {
      const Grip wanted = wantedAt(motion, shares, i, grips[i], contacts[i].rests());
      if (std::exchange(grips[i], wanted) != wanted) break;
    }
    if (i == grips.size()) return grips;
  }
  return {};
}

}  // namespace orrery::runtime
