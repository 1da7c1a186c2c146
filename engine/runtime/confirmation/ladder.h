#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "runtime/integration/accuracy.h"
#include "vm/system.h"

/// The accuracies of a run's passes, and how much work they may take.
namespace orrery::runtime {

/// Rung 0 is the user's tolerance, rung -1 is ten times coarser, and each above 0 is thirty times finer than the last.
/// The absolute part of the tolerance falls ever faster, so that a state is followed through a deep trough.
inline Accuracy accuracyAt(int rung, double tolerance) {
  constexpr double kFinest = 1e-13;
  if (rung < 0) return {10 * tolerance, 1, 1.3};
  if (rung == 0) return {tolerance};
  return {std::max(tolerance * std::pow(30, -rung), std::min(tolerance, kFinest)),
          std::max(std::pow(30, -std::pow(2, rung - 1)), 1e-40), std::pow(0.75, std::min(rung, 3)) - 0.01 * rung};
}

inline bool isTopRung(int rung, double tolerance) {
  return rung >= 5 && accuracyAt(rung + 1, tolerance).relative == accuracyAt(rung, tolerance).relative;
}

/// The evaluations of the next finer pass, from those of the last and of a coarser one (0 if there is none). A pass
/// that runs out of budget is of no use, so none is begun that cannot be expected to end.
inline std::int64_t expectedCost(std::int64_t last, std::int64_t coarser) {
  if (coarser == 0) return last;
  return std::clamp(last * last / coarser, last, 2 * last);
}

/// The evaluations that confirming may take after a first pass of so many. It counts no seconds, so that a link replays
/// exactly on any machine. The `parts` of a run share the least.
inline std::int64_t budgetFor(const vm::System& system, std::int64_t firstPass, int parts) {
  // In operations, of which a machine does about a thousand million in a second.
  constexpr double kLeast = 3e9;
  constexpr double kMost = 4e10;
  constexpr double kFirstPasses = 20;
  double operations = 500 + 12.0 * system.computed.size();
  for (const vm::Routine& routine : system.code.routines) operations += 0.2 * static_cast<double>(routine.code.size());
  return static_cast<std::int64_t>(
      std::clamp(kFirstPasses * static_cast<double>(firstPass), kLeast / parts / operations, kMost / operations));
}

}  // namespace orrery::runtime
