#include "runtime/algebra/loop_equations.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace orrery::runtime {

namespace {

/// Of a long sum, as a share of its terms.
constexpr double kRounding = 1e-13;

}  // namespace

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
    if (!pinned_.empty() && pinned_[k]) {
      residuals_[k] = unknowns_[k].start;
      slopes_[k] = {};
    }
    residuals_[k] -= x_[k];
    for (int lane = 0; lane < kLanes; ++lane) slopes_[k][lane] -= own[lane];
    machine_[slot] = x_[k];
    place(slot, own);
  });
  for (int row = 0; row < torn_; ++row) read(row, code_.residualSlots + row);
  return slopes_;
}

bool LoopEquations::evaluate(const double* x, double* r) {
  slots_.scatter(x, machine_.slots());
  const bool isTorn = inner_.empty();
  const bool defined = isTorn ? machine_.tryRun(code_.residuals) : machine_.attempt([&] {
    tangent_.clear();
    sweep(tangent_, [](int) { return Lanes{}; });
  });
  if (defined) std::copy_n(isTorn ? &machine_[code_.residualSlots] : residuals_.data(), slots_.size(), r);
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

double LoopEquations::shrinkage() const {
  const double* reference = &machine_[code_.referenceSlots];
  return std::min(1.0, std::abs(machine_[static_cast<int>(reference[0])]) / reference[1]);
}

bool LoopEquations::areAllowed() const {
  const double share = shrinkage();
  const double* residuals = &machine_[code_.residualSlots];
  const double* allowances = &machine_[code_.allowanceSlots];
  for (int row = 0; row < torn_; ++row) {
    if (!(std::abs(residuals[row]) <= share * allowances[row])) return false;
  }
  return true;
}

/// Sums of each equation's terms, with a sign for each that differs from lane to lane. No unknown counts for less than
/// `floor` times its nominal value, or times `ceiling` if that is less. Empty if a slope is missing.
std::vector<Lanes> LoopEquations::termsOf(double floor, double ceiling) {
  const auto size = [&](int k) {
    Lanes lanes = Tangent::scatter(k);
    for (double& lane : lanes) lane *= std::max(std::abs(x_[k]), floor * std::min(unknowns_[k].nominal, ceiling));
    return lanes;
  };
  tangent_.clear();
  tangent_.rounding = code_.linear ? kRounding / tolerance() : 0;
  const bool hasSlopes = machine_.attempt([&] { sweep(tangent_, size); }) && !tangent_.metInfiniteSlope();
  tangent_.rounding = 0;
  return hasSlopes ? slopes_ : std::vector<Lanes>();
}

bool LoopEquations::areWithin(std::span<const Lanes> terms) const {
  for (int row = 0; row < torn_ && !terms.empty(); ++row) {
    if (!vm::allFinite(terms[row].data(), kLanes)) return false;
    const double size = largestMagnitude(terms[row].data(), kLanes);
    // An equation that shows no slope, as one that bisects, tells nothing of its terms.
    if (size > 0 && std::abs(residuals_[row]) > tolerance() * size) return false;
  }
  return true;
}

/// Whether a step of Newton's method would move no unknown by more than the tolerance of the terms would (Skeel).
bool LoopEquations::needNoCorrection(std::span<const Lanes> terms) {
  // What a step leaves of an unknown that is truly zero. That has no size to be compared with.
  constexpr double kLeftOfZero = 1e-6;
  const int n = slots_.size();
  LoopMatrix jacobian(n, pattern());
  if (!sweepJacobian(jacobian)) return true;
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
  jacobian.solve(residuals_.data(), move.data());
  double largestRight = 0;
  double largestError = 0;
  for (int k = 0; k < n; ++k) {
    const double error = std::abs(move[k]);
    const double corrected = std::abs(x_[k] - move[k]);
    if (corrected <= kLeftOfZero * error) continue;
    if (error <= tolerance() * reach[k]) {
      largestRight = std::max(largestRight, corrected);
    } else {
      largestError = std::max(largestError, error);
    }
  }
  // An error at the rounding of a larger unknown has not been magnified, as in the leakage of an open switch.
  return largestError <= 10 * kRounding * largestRight;
}

bool LoopEquations::hold(Measure measure) {
  // Newton's method stops some way short of a root that is far below the others.
  constexpr double kNonlinearFloor = 1e-6;
  if (!vm::allFinite(&machine_[code_.residualSlots], torn_)) return false;
  slots_.gather(machine_.slots(), x_.data());
  const auto largest = std::ranges::max_element(x_, {}, [](double x) { return std::abs(x); }) - x_.begin();
  const double size = std::abs(x_[largest]);
  const std::vector<Lanes> terms =
      measure == Measure::Nominal ? termsOf(1, HUGE_VAL) : termsOf(code_.linear ? 0 : kNonlinearFloor, size);
  if (terms.empty()) return true;
  // The terms of one equation may all be rounding, and yet do the others no harm.
  if (!areWithin(terms) && !(areWithin(termsOf(1, HUGE_VAL)) && needNoCorrection(terms))) return false;
  if (size == 0) return true;
  const double share = shrinkage();
  for (int row = 0; row < torn_; ++row) {
    double& allowance = machine_[code_.allowanceSlots + row];
    const double usual = tolerance() * largestMagnitude(terms[row].data(), kLanes);
    const double residual = std::abs(residuals_[row]);
    allowance = std::max({share * allowance, usual, residual > usual ? 4 * residual : 0});
  }
  machine_[code_.referenceSlots] = slots_.at(static_cast<int>(largest));
  machine_[code_.referenceSlots + 1] = size;
  return true;
}

}  // namespace orrery::runtime
