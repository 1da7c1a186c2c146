#include "runtime/algebra/loop_equations.h"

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

LoopEquations::LoopEquations(const vm::Loop& code, vm::Machine& machine, Tangent& tangent, Form form)
    : code_(code), machine_(machine), tangent_(tangent), torn_(code.unknowns.size()), slots_(code.unknowns) {
  for (const vm::Attributes& attributes : code.attributes) unknowns_.push_back(unknownWith(attributes, machine));
  if (form == Form::Untorn) {
    for (const vm::Bound& inner : code.inner) {
      inner_.emplace(inner.slot, slots_.size());
      slots_.add(inner.slot);
      unknowns_.push_back(unknownWith(inner.attributes, machine));
    }
  }
  x_.resize(slots_.size());
  residuals_.resize(slots_.size());
}

bool LoopEquations::solveFrom(std::vector<double>& x) {
  return NonlinearSolver(unknowns_, pattern()).solve(*this, x.data(), Effort::Local);
}

void LoopEquations::pinGuides(bool pinned) {
  pinned_.assign(pinned ? slots_.size() : 0, false);
  for (const vm::Bound& guide : code_.guides) {
    if (const auto inner = inner_.find(guide.slot); pinned && inner != inner_.end()) pinned_[inner->second] = true;
  }
}

void LoopEquations::run(Tangent& tangent, const std::function<void(int position, int slot)>& assigned) {
  if (inner_.empty()) return tangent.run(code_.residuals);
  tangent.run(code_.residuals, [&](int slot) {
    if (const auto inner = inner_.find(slot); inner != inner_.end()) assigned(inner->second, slot);
  });
}

/// Of an inner variable that has this `value`, while its assignment gives the other.
double LoopEquations::residualOf(int position, double assigned, double value) const {
  return (isPinned(position) ? unknowns_[position].start : assigned) - value;
}

std::span<const Lanes> LoopEquations::sweep(Tangent& tangent, const Seed& seed) {
  const auto read = [&](int row, int slot) {
    const Lanes* slopes = tangent.find(slot);
    slopes_[row] = slopes != nullptr ? *slopes : Lanes{};
    residuals_[row] = machine_[slot];
  };
  // An unknown that does not move is left inactive, which spares the work.
  const auto place = [&](int slot, const Lanes& lanes) { tangent.assign(slot, lanes != Lanes{} ? &lanes : nullptr); };
  slopes_.resize(slots_.size());
  slots_.gather(machine_.slots(), x_.data());
  code_.unknowns.forEach([&](int k, int slot) { place(slot, seed(k)); });
  run(tangent, [&](int k, int slot) {
    const Lanes own = seed(k);
    read(k, slot);
    if (isPinned(k)) slopes_[k] = {};
    residuals_[k] = residualOf(k, residuals_[k], x_[k]);
    for (int lane = 0; lane < kLanes; ++lane) slopes_[k][lane] -= own[lane];
    machine_[slot] = x_[k];
    place(slot, own);
  });
  for (int row = 0; row < torn_; ++row) read(row, code_.residualSlots + row);
  return slopes_;
}

/// At the machine's values. Throws as `Machine::run` does.
void LoopEquations::evaluateUntorn(const double* x, double* r) {
  if (code_.untornSlots == vm::kNoSlot) {
    tangent_.clear();
    sweep(tangent_, [](int) { return Lanes{}; });
    std::ranges::copy(residuals_, r);
    return;
  }
  struct Reset {
    double& flag;
    ~Reset() { flag = 0; }
  } const reset{machine_[code_.untornSlots] = 1};
  machine_.run(code_.residuals);
  std::copy_n(&machine_[code_.residualSlots], torn_, r);
  for (int k = torn_; k < slots_.size(); ++k) r[k] = residualOf(k, machine_[code_.untornSlots + 1 + k - torn_], x[k]);
}

bool LoopEquations::evaluate(const double* x, double* r) {
  slots_.scatter(x, machine_.slots());
  const bool isTorn = inner_.empty();
  const bool defined = isTorn ? machine_.tryRun(code_.residuals) : machine_.attempt([&] { evaluateUntorn(x, r); });
  if (defined && isTorn) std::copy_n(&machine_[code_.residualSlots], torn_, r);
  evaluationFailed = evaluationFailed || !defined;
  return defined;
}

bool LoopEquations::sweepJacobian(LoopMatrix& jacobian) {
  const int colours = jacobian.colourCount();
  for (int first = 0; first < colours; first += kLanes) {
    const int end = std::min(colours, first + kLanes);
    const auto unit = [&](int k) {
      Lanes lanes{};
      if (const int colour = jacobian.colourOf(k); colour >= first && colour < end) lanes[colour - first] = 1;
      return lanes;
    };
    tangent_.clear();
    if (!machine_.attempt([&] { sweep(tangent_, unit); }) || tangent_.metInfiniteSlope()) return false;
    jacobian.fill(first, end, [&](int row, int column) { return slopes_[row][jacobian.colourOf(column) - first]; });
  }
  return true;
}

bool LoopEquations::differentiate(const double* x, LoopMatrix& jacobian) {
  if (!code_.jacobian || !inner_.empty()) {
    slots_.scatter(x, machine_.slots());
    return sweepJacobian(jacobian);
  }
  if (!evaluate(x, residuals_.data()) || !machine_.tryRun(code_.jacobian)) return false;
  jacobian.setEntries(&machine_[code_.jacobianSlots]);
  return true;
}

std::vector<double> LoopEquations::startValues(bool assigned) {
  std::vector<double> x;
  x.reserve(unknowns_.size());
  for (const Unknown& unknown : unknowns_) x.push_back(unknown.start);
  if (!assigned) return x;
  slots_.scatter(x.data(), machine_.slots());
  tangent_.clear();
  machine_.attempt([&] {
    run(tangent_, [&](int k, int slot) {
      if (code_.inner[k - torn_].attributes.start == vm::kNoSlot) x[k] = machine_[slot];
      machine_[slot] = x[k];
    });
  });
  return x;
}

}  // namespace orrery::runtime
