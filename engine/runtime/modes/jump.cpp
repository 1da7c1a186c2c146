#include "runtime/modes/jump.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "runtime/algebra/dense.h"

namespace orrery::runtime {

namespace {

/// The slip is also tried this much slower, to see whether its effect has a limit.
constexpr double kSlower = 997;

}  // namespace

JumpSolver::JumpSolver(Instance& instance, const Snapshot& before, JumpTest jumps, double span)
    : instance_(instance),
      system_(instance.system()),
      ports_(instance.model().ports()),
      before_(before),
      jumps_(std::move(jumps)),
      duration_(1e-13 * (span > 0 ? span : 1)),
      stateCount_(system_.states.size()),
      strengths_(ports_.variables.size()) {
  for (const std::vector<int>& levels : system_.slips) deepest_ = std::max(deepest_, levels.size() - 1);
  findSlips();
}

void JumpSolver::evaluate() {
  instance_.monitor();
  instance_.complete();
}

/// Newton's method, for the slips and for the states that are no stores.
void JumpSolver::findSlips() {
  constexpr int kMostIterations = 30;
  double* slots = instance_.slots();
  std::vector<Ports::Port> targets;
  std::vector<bool> stored(system_.code.slotCount);
  for (const Ports::Port& store : ports_.stores) {
    const int slot = store.reading.slot;
    if (!store.reading.varies || stored[slot] || std::isnan(before_.values[store.key])) continue;
    stored[slot] = true;
    if (system_.states.find(slot) < 0) targets.push_back(store);
  }
  std::vector<int> unknowns;
  for (const std::vector<int>& levels : system_.slips)
    unknowns.insert(unknowns.end(), levels.begin(), levels.end() - 1);
  system_.states.forEach([&](int, int slot) {
    if (!stored[slot]) unknowns.push_back(slot);
  });

  const std::size_t size = std::max({targets.size(), unknowns.size(), std::size_t{1}});
  LinearSolver solver(static_cast<int>(size));
  Vector matrix(size * size);
  Vector residuals(size);
  Vector step(size);
  Tangent& tangent = instance_.tangent();
  double rounding = 0;  // Of the largest jump.
  for (int iteration = 0; iteration < kMostIterations; ++iteration) {
    evaluate();
    bool met = iteration > 0;
    for (std::size_t row = 0; row < targets.size(); ++row) {
      const double wanted = before_.values[targets[row].key];
      residuals[row] = wanted - targets[row].reading.in(slots);
      rounding = std::fmax(rounding, 1e-14 * std::abs(residuals[row]));
      met = met && !jumps_(targets[row].key, wanted, wanted + 1e3 * residuals[row]);
    }
    if (met) break;
    for (std::size_t first = 0; first < unknowns.size(); first += kLanes) {
      const std::size_t count = std::min<std::size_t>(kLanes, unknowns.size() - first);
      tangent.clear();
      for (std::size_t lane = 0; lane < count; ++lane) {
        Lanes unit{};
        unit[lane] = 1;
        tangent.set(unknowns[first + lane], unit);
      }
      tangent.run(system_.monitor);
      tangent.run(system_.outputs);
      for (std::size_t row = 0; row < targets.size(); ++row) {
        const Lanes* slopes = tangent.find(targets[row].reading.slot);
        for (std::size_t lane = 0; lane < count; ++lane)
          matrix[(first + lane) * size + row] = slopes != nullptr ? targets[row].reading.factor * (*slopes)[lane] : 0;
      }
    }
    solver.factor(matrix.data());
    solver.solve(residuals.data(), step.data());
    for (std::size_t k = 0; k < unknowns.size(); ++k) slots[unknowns[k]] += step[k];
  }
  evaluate();
  for (const Ports::Port& store : ports_.stores) {
    const double wanted = before_.values[store.key];
    if (jumps_(store.key, wanted, store.reading.in(slots)) && std::abs(store.reading.in(slots)-wanted) > rounding)
      instance_.fail(report::UndefinedJump{report::UndefinedJump::Cause::NoBalance, store.reading.slot});
  }
}

/// Depth 0 is the highest derivative of each slip, which is the impulse.
JumpSolver::Vector JumpSolver::slipsAt(std::size_t depth) const {
  Vector amounts;
  for (const std::vector<int>& levels : system_.slips)
    amounts.push_back(depth < levels.size() ? instance_.slots()[levels[levels.size() - 1 - depth]] : 0);
  return amounts;
}

void JumpSolver::setSlips(std::size_t depth, const Vector& amounts, double factor) {
  for (std::size_t k = 0; const std::vector<int>& levels : system_.slips) {
    if (depth < levels.size()) instance_.slots()[levels[levels.size() - 1 - depth]] = factor * amounts[k];
    ++k;
  }
}

bool JumpSolver::matters(std::size_t depth) {
  evaluate();
  Vector slipping;
  for (const Ports::Port& store : ports_.stores) slipping.push_back(store.reading.in(instance_.slots()));
  const Vector amounts = slipsAt(depth);
  setSlips(depth, amounts, 0);
  evaluate();
  bool any = false;
  for (std::size_t k = 0; const Ports::Port& store : ports_.stores)
    any = jumps_(store.key, slipping[k++], store.reading.in(instance_.slots())) || any;
  setSlips(depth, amounts, 1);
  return any;
}

void JumpSolver::excite() {
  for (std::size_t depth = deepest_; depth > 1; --depth) {
    if (matters(depth)) return setSlips(0, slipsAt(depth), -1 / duration_);
  }
  setSlips(0, slipsAt(1), -1 / duration_);
}

/// What the rates, and then all variables, add up to while the slips above this depth go to zero in `duration`.
JumpSolver::Vector JumpSolver::response(std::size_t depth, const Vector& amounts, double duration) {
  Vector sums(stateCount_ + ports_.variables.size());
  const auto add = [&](double weight) {
    evaluate();
    system_.rates.forEach([&](int state, int slot) { sums[state] += weight * instance_.slots()[slot]; });
    for (std::size_t k = stateCount_; const Ports::Port& port : ports_.variables)
      sums[k++] += weight * port.reading.in(instance_.slots());
  };
  const Vector resting = slipsAt(depth);
  setSlips(depth, amounts, -1 / duration);
  add(duration);
  setSlips(depth, resting, 1);
  add(-duration);
  return sums;
}

double JumpSolver::scale(int state, double value) const { return std::abs(value) + 1e-3 * instance_.nominals()[state]; }

/// A rate such as the square of an impulse has no integral.
void JumpSolver::requireLimit(std::size_t depth, const Vector& amounts) {
  setSlips(depth, amounts, 0.6);
  const Vector fast = response(depth - 1, amounts, duration_);
  const Vector slow = response(depth - 1, amounts, kSlower * duration_);
  const auto agrees = [&](std::size_t k, double slack) {
    return std::abs(fast[k] - slow[k]) <= 1e-3 * std::abs(fast[k]) + slack;
  };
  system_.states.forEach([&](int state, int slot) {
    const bool fades = std::abs(fast[state]) < std::abs(slow[state]);
    if (!fades && !agrees(state, 1e-9 * scale(state, instance_.slots()[slot])))
      instance_.fail(report::UndefinedJump{report::UndefinedJump::Cause::Unbounded, slot});
  });
  for (std::size_t k = 0; k < strengths_.size(); ++k) {
    if (!agrees(stateCount_ + k, 0)) strengths_[k] = std::nan("");
  }
}

/// A position that jumps takes the derivative of an impulse, and no mass can follow that.
void JumpSolver::requireNoSecondImpulse(std::size_t depth, const Vector& amounts) {
  const Vector effect = response(0, amounts, duration_);
  const double span = 1e13 * duration_;
  system_.states.forEach([&](int state, int slot) {
    if (depth > 1 && std::abs(effect[state]) > 1e-9 * span * scale(state, instance_.slots()[slot]))
      instance_.fail(report::UndefinedJump{report::UndefinedJump::Cause::Position, slot});
  });
}

/// The classical Runge–Kutta method, over the share of the slip that has gone.
JumpSolver::Vector JumpSolver::integrate(std::size_t depth, const Vector& amounts, const Vector& start, int steps,
                                         double share) {
  Vector now = start;
  Vector point;
  const double h = share / steps;
  for (int step = 0; step < steps; ++step) {
    Vector slope(now.size());
    Vector next = now;
    for (const auto& [offset, weight] : {std::pair(0.0, 1.0), {0.5, 2.0}, {0.5, 2.0}, {1.0, 1.0}}) {
      point = now;
      for (std::size_t i = 0; i < stateCount_; ++i) point[i] += offset * h * slope[i];
      system_.states.scatter(point.data(), instance_.slots());
      setSlips(depth, amounts, 1 - (step + offset) * h);
      slope = response(depth - 1, amounts, duration_);
      for (std::size_t i = 0; i < next.size(); ++i) next[i] += weight * h / 6 * slope[i];
    }
    now = std::move(next);
  }
  return now;
}

void JumpSolver::removeSlips(std::size_t depth, const std::function<bool()>& goesOn) {
  constexpr int kMostSteps = 2048;
  const Vector amounts = slipsAt(depth);
  const Vector lower = slipsAt(depth - 1);
  if (depth > 1 && !matters(depth)) return setSlips(depth, amounts, 0);
  if (depth > 1) requireNoSecondImpulse(depth, amounts);
  requireLimit(depth, amounts);
  Vector start = system_.states.gather(instance_.slots());
  start.insert(start.end(), strengths_.begin(), strengths_.end());
  Vector end = integrate(depth, amounts, start, 1, 1);
  int steps = 2;
  for (;; steps *= 2) {
    const Vector coarse = std::exchange(end, integrate(depth, amounts, start, steps, 1));
    int open = vm::kNoSlot;
    system_.states.forEach([&](int state, int slot) {
      const double size = std::abs(start[state]) + scale(state, end[state]);
      if (!(std::abs(end[state] - coarse[state]) <= (steps < kMostSteps ? 1e-11 : 1e-6) * size)) open = slot;
    });
    if (open == vm::kNoSlot) break;
    if (steps == kMostSteps) instance_.fail(report::UndefinedJump{report::UndefinedJump::Cause::NoBalance, open});
  }
  const auto reaches = [&](double share) {
    end = integrate(depth, amounts, start, steps, share);
    system_.states.scatter(end.data(), instance_.slots());
    setSlips(depth - 1, amounts, -1 / duration_);
    const bool going = depth > 1 || goesOn();
    setSlips(depth - 1, lower, 1);
    return going;
  };
  const std::vector<double> held = system_.held.gather(instance_.slots());
  if (!reaches(1)) {
    constexpr int kHalvings = 44;
    double reached = 0;
    double stopped = 1;
    for (int halving = 0; halving <= kHalvings; ++halving) {
      system_.held.scatter(held.data(), instance_.slots());
      const double share = halving < kHalvings ? (reached + stopped) / 2 : stopped;
      (reaches(share) ? reached : stopped) = share;
    }
  }
  std::copy(end.begin() + static_cast<std::ptrdiff_t>(stateCount_), end.end(), strengths_.begin());
}

Jump JumpSolver::solve(const std::function<bool()>& goesOn) {
  setSlips(0, slipsAt(0), 0);
  Jump jump{&instance_.model()};
  const Vector held = system_.held.gather(instance_.slots());
  for (std::size_t depth = deepest_; depth > 0; --depth) removeSlips(depth, goesOn);
  // A condition that the jump has changed may be a step of its own, which must be balanced in its turn.
  system_.held.scatter(held.data(), instance_.slots());
  evaluate();
  for (const Ports::Port& store : ports_.stores) {
    const double after = store.reading.in(instance_.slots());
    if (jumps_(store.key, before_.values[store.key], after))
      jump.changes.push_back({store.key, before_.values[store.key], after});
  }
  for (std::size_t k = 0; k < strengths_.size(); ++k) {
    if (std::abs(strengths_[k]) > 0) jump.impulses.push_back({ports_.variables[k].key, strengths_[k]});
  }
  return jump;
}

}  // namespace orrery::runtime
