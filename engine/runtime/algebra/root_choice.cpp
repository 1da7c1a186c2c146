#include "runtime/algebra/root_choice.h"

#include <algorithm>
#include <unordered_set>

namespace orrery::runtime {

namespace {

/// A root at this distance from the guides is the one that they mean.
constexpr double kNear = 0.1;

}  // namespace

bool RootChoice::admissible() const {
  const auto within = [&](int slot, const vm::Attributes& attributes) {
    const Unknown bounds = unknownWith(attributes, machine_);
    const double slack = 1e-9 * bounds.nominal;
    return machine_[slot] >= bounds.min - slack && machine_[slot] <= bounds.max + slack;
  };
  bool all = true;
  code_.unknowns.forEach([&](int k, int slot) { all = all && within(slot, code_.attributes[k]); });
  return all &&
         std::ranges::all_of(code_.inner, [&](const vm::Bound& inner) { return within(inner.slot, inner.attributes); });
}

/// Each guide counts against its own size.
double RootChoice::distanceFromGuides() const {
  double sum = 0;
  for (const vm::Bound& guide : code_.guides) {
    const Unknown given = unknownWith(guide.attributes, machine_);
    sum += std::pow((machine_[guide.slot] - given.start) / std::max(std::abs(given.start), given.nominal), 2);
  }
  return std::sqrt(sum);
}

int RootChoice::innerGuides() const {
  std::unordered_set<int> slots;
  for (const vm::Bound& inner : code_.inner) slots.insert(inner.slot);
  return static_cast<int>(
      std::ranges::count_if(code_.guides, [&](const vm::Bound& guide) { return slots.contains(guide.slot); }));
}

void RootChoice::preferAdmissible(NonlinearSolver& solver, double* x) const {
  if (!admissible()) solver.searchElsewhere(x, [&] { return admissible(); });
}

bool RootChoice::suffices() const { return admissible() && (distanceFromGuides() < kNear || innerGuides() == 0); }

/// Keeps the root near `x` if it is the best so far.
bool RootChoice::leadsWithinBounds(LoopEquations& untorn, std::vector<double> x) {
  if (!untorn.solveFrom(x)) return false;
  const bool outside = !admissible();
  const double distance = distanceFromGuides();
  if (Rank(outside, 1.01 * distance + 1e-9) < best_) {
    best_ = {outside, distance};
    chosen_ = std::move(x);
  }
  return !outside;
}

std::vector<double> RootChoice::searchUntorn(LoopEquations& untorn, bool found) {
  // Without guides, the root is the one that the untorn form finds.
  if (found) best_ = {!admissible(), code_.guides.empty() ? HUGE_VAL : distanceFromGuides()};
  std::vector<double> starts = untorn.startValues(false);
  if (!leadsWithinBounds(untorn, starts)) {
    if (std::vector<double> assigned = untorn.startValues(true); assigned != starts)
      leadsWithinBounds(untorn, std::move(assigned));
  }
  // A few guides are outvoted by the other start values, unless those are first made to agree with them.
  if (const int guides = innerGuides(); best_.second >= kNear && guides > 0 && guides <= code_.unknowns.size()) {
    untorn.pinGuides(true);
    const bool agreed = untorn.solveFrom(starts);
    untorn.pinGuides(false);
    if (agreed) leadsWithinBounds(untorn, starts);
  }
  return std::move(chosen_);
}

}  // namespace orrery::runtime
