#include "runtime/live/new_states.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "runtime/algebra/dense.h"

namespace orrery::runtime {
namespace {

double innerProduct(const std::vector<double>& a, const std::vector<double>& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

/// Least squares, by the method of Gauss and Newton.
class StateFit {
 public:
  StateFit(Instance& instance, const std::map<int, double>& origin, Snapshot& snapshot)
      : instance_(instance), ports_(instance.model().ports()), snapshot_(snapshot) {
    const vm::System& system = instance.system();
    for (const auto& [key, reading, kind] : ports_.variables) {
      if (!reading.varies || kind != Ports::Kind::Continuous) continue;
      const int slot = reading.slot;
      const auto offers = [slot](const vm::StateSet& set) { return std::ranges::count(set.candidates, slot) > 0; };
      const auto holds = [slot](const Ports::Port& store) { return store.reading.slot == slot; };
      const bool isState = system.states.find(slot) >= 0 || std::ranges::any_of(system.stateSets, offers);
      if (!origin.contains(slot)) {
        if (isState) states_[slot] = snapshot.values[key] / reading.factor;
      } else if (!isState && (system.frame.find(slot) < 0 || std::ranges::any_of(ports_.stores, holds))) {
        // The rest of a frame is there only as a guess for the loops.
        targets_[slot] = origin.at(slot);
      }
    }
  }

  void solve() {
    constexpr int kMostSteps = 30;
    if (states_.empty() || targets_.empty()) return;
    for (int step = 0; step < kMostSteps; ++step) {
      if (!improve()) break;
    }
    store();
  }

 private:
  void store() {
    for (const Ports::Port& port : ports_.variables) {
      const auto state = states_.find(port.reading.slot);
      if (state != states_.end()) snapshot_.values[port.key] = port.reading.factor * state->second;
    }
    std::copy_n(snapshot_.values.begin(), ports_.variableCount, snapshot_.earlier.begin());
  }

  /// NaN where the equations have no value.
  std::vector<double> misses() {
    store();
    snapshot_.load(instance_);
    const bool defined = instance_.machine().attempt([&] {
      instance_.update(0);
      instance_.complete();
    });
    std::vector<double> all;
    all.reserve(targets_.size());
    for (const auto& [slot, value] : targets_) all.push_back(defined ? value - instance_.slots()[slot] : std::nan(""));
    return all;
  }

  bool improve() {
    constexpr int kMostHalvings = 8;
    const std::vector<double> here = misses();
    const double error = innerProduct(here, here);
    if (!(error > 0)) return false;
    std::vector<double*> moving;
    std::vector<std::vector<double>> slopes;
    for (auto& [slot, value] : states_) {
      const double before = value;
      const double nudge = 1e-6 * (1 + std::abs(value));
      value += nudge;
      std::vector<double> column = misses();
      value = before;
      for (std::size_t k = 0; k < here.size(); ++k) column[k] = (here[k] - column[k]) / nudge;
      // A slope that is only rounding must not move a state.
      if (!(innerProduct(column, column) > 1e-14)) continue;
      moving.push_back(&value);
      slopes.push_back(std::move(column));
    }
    if (moving.empty()) return false;
    std::vector<double> normal;
    std::vector<double> gradient;
    for (const std::vector<double>& column : slopes) {
      for (const std::vector<double>& other : slopes) normal.push_back(innerProduct(column, other));
      gradient.push_back(innerProduct(column, here));
    }
    std::vector<double> step(moving.size());
    LinearSolver solver(static_cast<int>(moving.size()));
    solver.factor(normal.data());
    solver.solve(gradient.data(), step.data());
    std::vector<double> start(moving.size());
    for (std::size_t k = 0; k < moving.size(); ++k) start[k] = *moving[k];
    for (int halvings = 0; halvings < kMostHalvings; ++halvings) {
      for (std::size_t k = 0; k < moving.size(); ++k) *moving[k] = start[k] + std::ldexp(step[k], -halvings);
      const std::vector<double> there = misses();
      if (innerProduct(there, there) < (1 - 1e-9) * error) return true;
    }
    for (std::size_t k = 0; k < moving.size(); ++k) *moving[k] = start[k];
    return false;
  }

  Instance& instance_;
  const Ports& ports_;
  Snapshot& snapshot_;
  std::map<int, double> states_;  ///< Both by slot.
  std::map<int, double> targets_;
};

}  // namespace

void fitNewStates(Instance& instance, const std::map<int, double>& origin, Snapshot& snapshot) {
  StateFit(instance, origin, snapshot).solve();
}

}  // namespace orrery::runtime
