#include "runtime/derivatives/variational.h"

#include <algorithm>
#include <cmath>

namespace orrery::runtime {

VariationalEquations::VariationalEquations(Instance& instance, int parameters)
    : instance_(instance),
      n_(instance.system().states.size()),
      parameters_(parameters),
      varies_(instance.system().code.slotCount),
      nominals_(n_ * (parameters + 1), 1) {
  const vm::System& system = instance.system();
  system.computed.forEach([&](int, int slot) { varies_[slot] = true; });
  system.held.forEach([&](int, int slot) { varies_[slot] = false; });
  system.states.forEach([&](int, int slot) { varies_[slot] = true; });
  for (const vm::Crossing& crossing : system.crossings) varies_[crossing.watched] = true;
  varies_[system.time] = true;
}

void VariationalEquations::holdSlopes() {
  held_.clear();
  for (int slot = 0; slot < std::ssize(varies_); ++slot) {
    const Lanes* slopes = varies_[slot] ? nullptr : instance_.tangent().find(slot);
    if (slopes != nullptr && *slopes != Lanes{}) held_.emplace_back(slot, *slopes);
  }
}

void VariationalEquations::seedHeld() {
  instance_.tangent().clear();
  for (const auto& [slot, slopes] : held_) instance_.tangent().set(slot, slopes);
}

void VariationalEquations::seed(const double* states) {
  seedHeld();
  instance_.system().states.forEach([&](int state, int slot) {
    Lanes slopes{};
    for (int k = 0; k < parameters_; ++k) slopes[k] = states[(k + 1) * n_ + state];
    instance_.tangent().set(slot, slopes);
  });
}

void VariationalEquations::rescale(const Tolerances& ofModel, const double* states) {
  constexpr double kFaintest = 1e-8;
  std::ranges::copy(instance_.nominals(), nominals_.begin());
  for (int k = 0, first = n_; k < parameters_; ++k, first += n_) {
    for (int i = 0; i < n_; ++i)
      influences_[k] = std::fmax(influences_[k], std::abs(states[first + i]) / ofModel.size(i));
    for (int i = 0; i < n_; ++i) nominals_[first + i] = ofModel.size(i) * std::clamp(influences_[k], kFaintest, 1.0);
  }
}

bool VariationalEquations::derivatives(double time, const double* states, double* rates) {
  ++evaluations_;
  if (!instance_.derivatives(time, states, rates)) return false;
  seed(states);
  const vm::System& system = instance_.system();
  if (!instance_.machine().attempt([&] { instance_.tangent().run(system.derivatives); })) return false;
  system.rates.forEach([&](int state, int slot) {
    const Lanes* slopes = instance_.tangent().find(slot);
    for (int k = 0; k < parameters_; ++k) rates[(k + 1) * n_ + state] = slopes != nullptr ? (*slopes)[k] : 0;
  });
  return std::all_of(rates, rates + size(), [](double rate) { return std::isfinite(rate); });
}

bool VariationalEquations::differentiate(std::span<const Lanes> directions, int count, std::span<Lanes> slopes) {
  evaluations_ += count;
  for (int first = 0; first < size(); first += n_) {
    if (!instance_.differentiate(directions.subspan(first, n_), count, slopes.subspan(first, n_))) return false;
  }
  return true;
}

bool VariationalEquations::measureTerms(double time, std::span<double> sizes) {
  if (!instance_.measureTerms(time, sizes.first(n_))) return false;
  for (int i = n_; i < size(); ++i) sizes[i] = sizes[i - n_];
  return true;
}

const Sparsity& VariationalEquations::sparsity() {
  if (!sparsity_.rowStarts.empty()) return sparsity_;
  const Sparsity& block = instance_.sparsity();
  sparsity_.rowStarts.push_back(0);
  for (int row = 0; row < size(); ++row) {
    for (int k = block.rowStarts[row % n_]; k < block.rowStarts[row % n_ + 1]; ++k)
      sparsity_.columns.push_back(row - row % n_ + block.columns[k]);
    sparsity_.rowStarts.push_back(static_cast<int>(sparsity_.columns.size()));
  }
  return sparsity_;
}

}  // namespace orrery::runtime
