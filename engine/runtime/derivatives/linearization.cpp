#include "runtime/derivatives/linearization.h"

#include <algorithm>
#include <cmath>

#include "runtime/modes/snapshot.h"

namespace orrery::runtime {

namespace {

class Rates final : public Residuals {
 public:
  explicit Rates(Instance& instance) : instance_(instance), n_(instance.size()) {}

  bool evaluate(const double* x, double* r) override { return instance_.derivatives(instance_.time(), x, r); }

  bool differentiate(const double* x, LoopMatrix& matrix) override {
    if (std::vector<double> rates(n_); !evaluate(x, rates.data())) return false;
    std::vector<Lanes> slopes(n_);
    for (int first = 0; first < n_; first += kLanes) {
      const int count = std::min(kLanes, n_ - first);
      std::vector<Lanes> directions(n_);
      for (int lane = 0; lane < count; ++lane) directions[first + lane][lane] = 1;
      if (!instance_.differentiate(directions, count, slopes)) return false;
      matrix.fill(first, first + count, [&](int row, int column) { return slopes[row][column - first]; });
    }
    return true;
  }

 private:
  Instance& instance_;
  int n_;
};

void moveToSteadyState(Instance& instance) {
  std::vector<double> states = instance.system().states.gather(instance.slots());
  if (states.empty()) return;
  std::vector<Unknown> unknowns;
  unknowns.reserve(states.size());
  for (std::size_t k = 0; k < states.size(); ++k)
    unknowns.push_back({states[k], instance.nominals()[k], -HUGE_VAL, HUGE_VAL});
  Rates rates(instance);
  if (!NonlinearSolver(std::move(unknowns)).solve(rates, states.data(), Effort::Persistent)) {
    instance.fail(report::NoSteadyState{});
  }
  instance.monitor();
  instance.complete();
}

/// A mode that merely could slide or rest has the equations of the first.
void loadRow(Instance& first, Frames& frames, std::size_t row) {
  Instance& own = frames.modeAt(row).instance;
  if (&own == &first) return frames.evaluate(row);
  const Instance::Replay replay(own);
  frames.evaluate(row);
  if (own.contacts() || !own.model().variant.positions.empty()) own.fail(report::NotSmooth{});
  Snapshot(own).load(first);
  first.update(0);
  first.complete();
}

int slotShownBy(const Instance& instance, int state) {
  for (const vm::StateSet& set : instance.system().stateSets) {
    const auto at = std::ranges::find(set.states, state);
    if (at == set.states.end()) continue;
    return set.candidates[static_cast<std::size_t>(instance.slots()[set.selectors[at - set.states.begin()]])];
  }
  return state;
}

}  // namespace

Linearization linearize(Instance& instance, Frames& frames, std::span<const Override> inputs,
                        std::span<const vm::Reading> outputs, std::size_t row, bool steady) {
  const vm::System& system = instance.system();
  const Instance::Replay replay(instance);
  loadRow(instance, frames, row);
  if (steady) moveToSteadyState(instance);

  Linearization result;
  result.point = system.states.gather(instance.slots());
  std::vector<int> columns;
  std::vector<vm::Reading> rows;
  system.states.forEach([&](int, int slot) {
    columns.push_back(slot);
    result.slots.push_back(slotShownBy(instance, slot));
  });
  system.rates.forEach([&](int, int slot) { rows.push_back({slot}); });
  const std::size_t n = columns.size();
  rows.insert(rows.end(), outputs.begin(), outputs.end());
  for (const Override& input : inputs) {
    columns.push_back(input.slot);
    if (input.flag != vm::kNoSlot) instance.slots()[input.flag] = 1;
  }
  result.a.resize(n * n);
  result.b.resize(n * inputs.size());
  result.c.resize(outputs.size() * n);
  result.d.resize(outputs.size() * inputs.size());
  const auto entry = [&](std::size_t i, std::size_t j) -> double& {
    if (j < n) return i < n ? result.a[i * n + j] : result.c[(i - n) * n + j];
    return i < n ? result.b[i * inputs.size() + j - n] : result.d[(i - n) * inputs.size() + j - n];
  };

  Tangent& tangent = instance.tangent();
  tangent.distrustsIterations = true;
  for (std::size_t first = 0; first < columns.size(); first += kLanes) {
    const std::size_t end = std::min(columns.size(), first + kLanes);
    tangent.clear();
    for (std::size_t j = first; j < end; ++j) {
      Lanes unit{};
      unit[j - first] = 1;
      tangent.set(columns[j], unit);
    }
    if (end > n) {
      tangent.run(system.parameters);
      tangent.run(system.constants);
    }
    tangent.run(system.monitor);
    tangent.run(system.derivatives);
    if (tangent.metInfiniteSlope()) instance.fail(report::InfiniteSlope{});
    tangent.run(system.outputs);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const Lanes* slopes = rows[i].slot != vm::kNoSlot ? tangent.find(rows[i].slot) : nullptr;
      for (std::size_t j = first; slopes != nullptr && j < end; ++j)
        entry(i, j) = rows[i].factor * (*slopes)[j - first];
    }
  }
  tangent.distrustsIterations = false;
  return result;
}

}  // namespace orrery::runtime
