#include "runtime/algebra/untorn_loop.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace orrery::runtime {

Unknown unknownWith(const vm::Attributes& attributes, const vm::Machine& machine) {
  const auto read = [&](int slot, double otherwise) { return slot != vm::kNoSlot ? machine[slot] : otherwise; };
  const double nominal = std::abs(read(attributes.nominal, 1));
  return {read(attributes.start, 0), nominal > 0 ? nominal : 1, read(attributes.min, -HUGE_VAL),
          read(attributes.max, HUGE_VAL)};
}

UntornLoop::UntornLoop(const vm::Loop& code, vm::Machine& machine, Tangent& tangent)
    : code_(code), machine_(machine), tangent_(tangent), torn_(code.unknowns.size()), termSizes_(torn_) {
  code.unknowns.forEach([&](int k, int slot) {
    slots_.push_back(slot);
    unknowns_.push_back(unknownWith(code.attributes[k], machine));
  });
  for (const vm::Bound& inner : code.inner) {
    positions_.emplace(inner.slot, slots_.size());
    slots_.push_back(inner.slot);
    unknowns_.push_back(unknownWith(inner.attributes, machine));
  }
  x_.resize(slots_.size());
  residuals_.resize(slots_.size());
  slopes_.resize(slots_.size());
}

std::vector<double> UntornLoop::presentValues() const {
  std::vector<double> values;
  for (const int slot : slots_) values.push_back(machine_[slot]);
  return values;
}

void UntornLoop::impose() {
  for (std::size_t k = 0; k < slots_.size(); ++k) machine_[slots_[k]] = x_[k];
}

bool UntornLoop::run(const std::function<void(int inner)>& afterAssignment) {
  return machine_.attempt([&] {
    tangent_.run(code_.residuals, [&](int slot) {
      if (const auto inner = positions_.find(slot); inner != positions_.end()) afterAssignment(inner->second);
    });
  });
}

bool UntornLoop::sweep(const double* x, const std::function<Lanes(int)>& seed) {
  const auto read = [&](int row, int slot) {
    residuals_[row] = machine_[slot];
    const Lanes* slopes = tangent_.find(slot);
    slopes_[row] = slopes != nullptr ? *slopes : Lanes{};
  };
  const auto place = [&](int k) {
    machine_[slots_[k]] = x[k];
    tangent_.set(slots_[k], seed(k));
  };
  tangent_.clear();
  for (int k = 0; k < torn_; ++k) place(k);
  const bool defined = run([&](int k) {
    read(k, slots_[k]);
    place(k);
    residuals_[k] -= x[k];
    for (int lane = 0; lane < kLanes; ++lane) slopes_[k][lane] -= (*tangent_.find(slots_[k]))[lane];
  });
  for (int row = 0; row < torn_; ++row) read(row, code_.residualSlots + row);
  return defined;
}

bool UntornLoop::evaluate(const double* x, double* r) {
  if (!sweep(x, [](int) { return Lanes{}; })) return false;
  std::ranges::copy(residuals_, r);
  return true;
}

bool UntornLoop::differentiate(const double* x, LoopMatrix& matrix) {
  double* const jacobian = matrix.overwrite();
  const auto size = static_cast<int>(slots_.size());
  for (int first = 0; first < size; first += kLanes) {
    const int end = std::min(size, first + kLanes);
    const auto unit = [&](int k) {
      Lanes lanes{};
      if (k >= first && k < end) lanes[k - first] = 1;
      return lanes;
    };
    if (!sweep(x, unit) || tangent_.metInfiniteSlope()) return false;
    for (int column = first; column < end; ++column) {
      for (int row = 0; row < size; ++row) jacobian[column * size + row] = slopes_[row][column - first];
    }
  }
  return true;
}

bool UntornLoop::holds() {
  constexpr double kFraction = 1e-4;
  const auto within = [&](const std::vector<double>& sizes) {
    for (int row = 0; row < torn_; ++row) {
      if (std::abs(machine_[code_.residualSlots + row]) > kFraction * sizes[row]) return false;
    }
    return true;
  };
  if (within(termSizes_)) return true;
  const std::vector<double> x = presentValues();
  const auto ownSize = [&](int k) {
    Lanes lanes = Tangent::scatter(k);
    for (double& lane : lanes) lane *= std::max(std::abs(x[k]), unknowns_[k].nominal);
    return lanes;
  };
  if (!sweep(x.data(), ownSize) || tangent_.metInfiniteSlope()) return true;
  std::vector<double> sizes(torn_);
  for (int row = 0; row < torn_; ++row) {
    for (const double slope : slopes_[row]) sizes[row] = std::max(sizes[row], std::abs(slope));
    // An equation that shows no slope, as one that bisects, tells nothing of its terms.
    if (sizes[row] == 0) sizes[row] = HUGE_VAL;
  }
  if (!within(sizes)) return false;
  termSizes_ = std::move(sizes);
  return true;
}

bool UntornLoop::solve() {
  // The matrix is dense.
  constexpr std::size_t kMostUnknowns = 1500;
  if (slots_.size() > kMostUnknowns) return false;
  if (!solver_) solver_.emplace(unknowns_);
  solver_->forget();
  return solver_->solve(*this, x_.data(), Effort::Local);
}

bool UntornLoop::solveFromPresentValues() {
  x_ = presentValues();
  return solve();
}

bool UntornLoop::solveFromStartValues() {
  for (std::size_t k = 0; k < slots_.size(); ++k) x_[k] = unknowns_[k].start;
  impose();
  tangent_.clear();
  // An inner variable with no start value takes what its assignment makes of the others.
  run([&](int k) {
    if (code_.inner[k - torn_].attributes.start == vm::kNoSlot) x_[k] = machine_[slots_[k]];
    machine_[slots_[k]] = x_[k];
  });
  return solve();
}

}  // namespace orrery::runtime
