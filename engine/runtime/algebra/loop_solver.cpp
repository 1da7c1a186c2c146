#include "runtime/algebra/loop_solver.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <limits>
#include <set>
#include <utility>

namespace orrery::runtime {

using Problem = report::UnsolvedLoop::Problem;

namespace {

Unknown unknownWith(const vm::Attributes& attributes, const vm::Machine& machine) {
  const auto read = [&](int slot, double otherwise) { return slot != vm::kNoSlot ? machine[slot] : otherwise; };
  const double nominal = std::abs(read(attributes.nominal, 1));
  return {read(attributes.start, 0), nominal > 0 ? nominal : 1, read(attributes.min, -HUGE_VAL),
          read(attributes.max, HUGE_VAL)};
}

double largestMagnitude(const double* values, int count) {
  double largest = 0;
  for (int i = 0; i < count; ++i) largest = std::max(largest, std::abs(values[i]));
  return largest;
}

}  // namespace

LoopSolver::LoopSolver(const Model& model, int number, vm::Machine& machine, Tangent& tangent)
    : system_(model.system),
      reporter_(model.reporter),
      number_(number),
      code_(system_.loops[number]),
      machine_(machine),
      tangent_(tangent),
      size_(code_.unknowns.size()),
      x_(size_),
      work_(size_) {
  constexpr int kAlwaysDense = 40;
  if (size_ > 0 && !code_.linear) {
    std::vector<Unknown> unknowns;
    for (const vm::Attributes& attributes : code_.attributes) unknowns.push_back(unknownWith(attributes, machine));
    nonlinear_.emplace(std::move(unknowns));
  } else if (size_ > kAlwaysDense && code_.jacobian && std::ssize(code_.entries) / size_ < size_ / 5) {
    sparse_.emplace(size_, code_.entries);
  }
}

void LoopSolver::fail(const report::UnsolvedLoop& unsolved) const {
  throw Error(reporter_.describe(unsolved, machine_.slots()));
}

bool LoopSolver::admissible() const {
  const auto within = [&](int slot, const vm::Attributes& attributes) {
    const Unknown bounds = unknownWith(attributes, machine_);
    const double slack = 1e-9 * bounds.nominal;
    return machine_[slot] >= bounds.min - slack && machine_[slot] <= bounds.max + slack;
  };
  bool all = true;
  code_.unknowns.forEach([&](int k, int slot) { all = all && within(slot, code_.attributes[k]); });
  return all && std::ranges::all_of(code_.innerBounds,
                                    [&](const vm::Bound& bound) { return within(bound.slot, bound.attributes); });
}

bool LoopSolver::evaluate(const double* x, double* r) {
  code_.unknowns.scatter(x, machine_.slots());
  if (!machine_.tryRun(code_.residuals)) {
    evaluationFailed_ = true;
    return false;
  }
  std::copy_n(&machine_[code_.residualSlots], size_, r);
  return true;
}

void LoopSolver::readJacobian(double* jacobian) const {
  const double* value = &machine_[code_.jacobianSlots];
  for (const auto& [row, column] : code_.entries) jacobian[column * size_ + row] = *value++;
}

bool LoopSolver::sweepJacobian(double* jacobian) {
  for (int first = 0; first < size_; first += kLanes) {
    tangent_.clear();
    code_.unknowns.forEach([&](int column, int slot) {
      if (column < first || column >= first + kLanes) return;
      Lanes unit{};
      unit[column - first] = 1;
      tangent_.set(slot, unit);
    });
    if (!machine_.attempt([&] { tangent_.run(code_.residuals); }) || tangent_.metInfiniteSlope()) return false;
    for (int row = 0; row < size_; ++row) {
      const Lanes* slopes = tangent_.find(code_.residualSlots + row);
      for (int column = first; column < std::min(size_, first + kLanes); ++column)
        jacobian[column * size_ + row] = slopes != nullptr ? (*slopes)[column - first] : 0;
    }
  }
  return true;
}

bool LoopSolver::differentiate(const double* x, double* jacobian) {
  if (!code_.jacobian) {
    code_.unknowns.scatter(x, machine_.slots());
    return sweepJacobian(jacobian);
  }
  if (!evaluate(x, work_.data()) || !machine_.tryRun(code_.jacobian)) return false;
  std::fill_n(jacobian, size_ * size_, 0.0);
  readJacobian(jacobian);
  return true;
}

void LoopSolver::propagate(Tangent& outer) {
  const auto holdUnknowns = [&] { code_.unknowns.forEach([&](int, int slot) { outer.set(slot, {}); }); };
  holdUnknowns();
  outer.run(code_.residuals);
  if (size_ == 0) return;
  if (code_.linear && size_ <= 2) {
    // The code that solves these in line has given up, and left the unknowns at zero.
    solve(Effort::Local);
    outer.run(code_.residuals);
  } else if (!code_.linear && !std::exchange(factoredAtRoot_, true)) {
    if (!linear_) linear_.emplace(size_);
    matrix_.assign(static_cast<std::size_t>(size_) * size_, 0);
    code_.unknowns.gather(machine_.slots(), x_.data());
    if (!code_.jacobian || !differentiate(x_.data(), matrix_.data())) sweepJacobian(matrix_.data());
    linear_->factor(matrix_.data());
  }
  directions_.assign(size_, {});
  bool moves = false;
  for (int lane = 0; lane < kLanes; ++lane) {
    for (int row = 0; row < size_; ++row) {
      const Lanes* slopes = outer.find(code_.residualSlots + row);
      x_[row] = slopes != nullptr ? -(*slopes)[lane] : 0;
    }
    if (largestMagnitude(x_.data(), size_) == 0) continue;
    moves = true;
    if (usesSparse_) {
      sparse_->solve(x_.data(), work_.data());
    } else {
      linear_->solve(x_.data(), work_.data());
    }
    for (int k = 0; k < size_; ++k) directions_[k][lane] = work_[k];
  }
  // An iteration stops some roundings short of its root.
  constexpr double kRoundingsLeft = 30;
  for (int k = 0; k < size_ && !code_.linear && outer.rounding != 0; ++k) {
    const double error = kRoundingsLeft * outer.rounding * machine_[code_.unknowns.at(k)];
    for (int lane = 0; lane < kLanes; ++lane) directions_[k][lane] += error * Tangent::scatter(number_ + k)[lane];
    moves = true;
  }
  if (!moves) return;
  code_.unknowns.forEach([&](int k, int slot) { outer.set(slot, directions_[k]); });
  outer.run(code_.residuals);
}

void LoopSolver::evaluateAtX() {
  code_.unknowns.scatter(x_.data(), machine_.slots());
  machine_.run(code_.residuals);
}

void LoopSolver::factorDense() {
  if (!linear_) linear_.emplace(size_);
  matrix_.resize(static_cast<std::size_t>(size_) * size_);
  if (code_.jacobian) {
    readJacobian(matrix_.data());
  } else {
    const double* residuals = &machine_[code_.residualSlots];
    std::copy_n(residuals, size_, work_.begin());
    for (int j = 0; j < size_; ++j) {
      x_[j] = 1;
      evaluateAtX();
      x_[j] = 0;
      for (int i = 0; i < size_; ++i) matrix_[j * size_ + i] = residuals[i] - work_[i];
    }
    evaluateAtX();
  }
  linear_->factor(matrix_.data());
}

/// False if the equations contradict each other.
bool LoopSolver::solveLinear() {
  constexpr int kMostRefinements = 3;
  // Starting from zero makes the result independent of what was solved before.
  std::ranges::fill(x_, 0);
  evaluateAtX();
  if (code_.jacobian) machine_.run(code_.jacobian);
  const bool sparse = usesSparse_ = sparse_ && sparse_->factor(&machine_[code_.jacobianSlots]);
  if (!sparse) factorDense();
  machine_[code_.orientation] = sparse ? 0 : linear_->orientation();
  const double* residuals = &machine_[code_.residualSlots];
  const double initial = largestMagnitude(residuals, size_);
  for (int pass = 0; pass < kMostRefinements; ++pass) {
    if (sparse) {
      sparse_->solve(residuals, work_.data());
    } else if (!linear_->solve(residuals, work_.data()) && pass == 0) {
      return false;
    }
    for (int i = 0; i < size_; ++i) x_[i] -= work_[i];
    evaluateAtX();
    if (largestMagnitude(residuals, size_) <= 1e-12 * initial) break;
  }
  if (sparse || !linear_->singular()) return true;
  // What the equations leave open, as the pressure between closed valves, takes its start value: zero may be absurd.
  for (int i = 0; i < size_; ++i) work_[i] = unknownWith(code_.attributes[i], machine_).start;
  if (largestMagnitude(work_.data(), size_) == 0) return true;
  x_ = work_;
  evaluateAtX();
  for (int pass = 0; pass < kMostRefinements; ++pass) {
    linear_->solve(residuals, work_.data());
    for (int i = 0; i < size_; ++i) x_[i] -= work_[i];
    evaluateAtX();
  }
  return true;
}

bool LoopSolver::singular() const {
  if (size_ == 0 || usesSparse_) return false;
  return code_.linear ? linear_ && linear_->singular() : nonlinear_->singular();
}

void LoopSolver::keepRoot() {
  if (!std::isnan(rootTime_)) predictor_.add(rootTime_, root_);
}

/// Leaves the newest root of the history in `x_` if it fails.
bool LoopSolver::solveFromHistory(double time) {
  predictor_.predict(time, x_);
  const std::vector<double>& newest = predictor_.newest();
  for (int i = 0; i < size_; ++i) {
    const Unknown bounds = unknownWith(code_.attributes[i], machine_);
    if (x_[i] < bounds.min || x_[i] > bounds.max) x_[i] = newest[i];
  }
  if (x_ != newest && nonlinear_->solve(*this, x_.data(), Effort::Local)) return true;
  x_ = newest;
  return false;
}

void LoopSolver::solveNonlinear(Effort effort) {
  const double time = machine_[system_.time];
  if (machine_[system_.updating] != 0) predictor_.clear();
  code_.unknowns.gather(machine_.slots(), x_.data());
  evaluationFailed_ = factoredAtRoot_ = false;
  // At the time of the last root, that root is the better guess: only the states have moved, and little.
  const bool predicted = time != rootTime_ && !predictor_.empty() && solveFromHistory(time);
  const auto solveFromLastRoot = [&] {
    work_ = x_;
    x_ = root_;
    if (nonlinear_->solve(*this, x_.data(), Effort::Local)) return true;
    x_ = work_;
    return false;
  };
  // Past the end of a branch, the solver may have found the next already.
  const bool mayJump = effort == Effort::Persistent && !root_.empty() && root_ != x_;
  if (predicted || nonlinear_->solve(*this, x_.data(), effort) || (mayJump && solveFromLastRoot())) {
    if (choosesRoot_ && !admissible()) nonlinear_->preferAdmissible(x_.data());
    machine_[code_.orientation] = nonlinear_->orientation();
    root_ = x_;
    rootTime_ = time;
    return;
  }
  rootTime_ = std::nan("");
  report::UnsolvedLoop unsolved{number_, Problem::NoSolution, x_};
  if (evaluate(x_.data(), work_.data())) unsolved.residuals = work_;
  if (evaluationFailed_) unsolved.failure = machine_.failure();
  fail(unsolved);
}

void LoopSolver::solve(Effort effort) {
  if (size_ == 0) {
    machine_.run(code_.residuals);
  } else if (code_.linear) {
    if (!solveLinear()) fail({number_, Problem::Singular});
  } else {
    solveNonlinear(effort);
  }
}

LoopSolver::Choice LoopSolver::choice() const {
  Choice values(code_.relations.size() + code_.discrete.size());
  code_.relations.gather(machine_.slots(), values.data());
  code_.discrete.gather(machine_.slots(), values.data() + code_.relations.size());
  return values;
}

void LoopSolver::impose(const Choice& choice) {
  code_.relations.scatter(choice.data(), machine_.slots());
  code_.discrete.scatter(choice.data() + code_.relations.size(), machine_.slots());
}

/// Linear equations that contradict each other, as those of a shorted source do, would have a huge solution along their
/// null space if they were slightly real. Gives what the relations make of that, for each of its two signs.
std::vector<LoopSolver::Choice> LoopSolver::suggestAtPoles(const Choice& held) {
  const std::vector<double> guess = code_.unknowns.gather(machine_.slots());
  std::vector<double> direction(size_);
  std::ranges::fill(work_, 0);
  for (int j = 0; j < size_; ++j) {
    direction[j] = 2 + std::sin(j);
    for (int i = 0; i < size_; ++i) work_[i] += matrix_[j * size_ + i] * direction[j];
  }
  linear_->solve(work_.data(), x_.data());
  for (int j = 0; j < size_; ++j) direction[j] = std::abs(direction[j] - x_[j]) > 1e-10 ? direction[j] - x_[j] : 0;
  std::vector<Choice> suggestions;
  for (const double factor : {1e6, -1e6}) {
    const double reach = factor * (1 + largestMagnitude(guess.data(), size_));
    for (int j = 0; j < size_; ++j) x_[j] = guess[j] + reach * direction[j];
    code_.unknowns.scatter(x_.data(), machine_.slots());
    if (machine_.tryRun(code_.residuals) && machine_.tryRun(code_.update)) suggestions.push_back(choice());
    impose(held);
  }
  code_.unknowns.scatter(guess.data(), machine_.slots());
  machine_.tryRun(code_.residuals);
  return suggestions;
}

/// Notes a failure, and goes on. Switching meets many contradictions, so those are put into words only in the end.
bool LoopSolver::solveInSearch(Effort effort) {
  try {
    if (code_.linear && size_ > 0) {
      const bool solved = solveLinear();
      contradicted_ = contradicted_ || !solved;
      hasIdealParts_ = hasIdealParts_ || singular();
      return solved;
    }
    if (nonlinear_) nonlinear_->forget();
    solve(effort);
    return true;
  } catch (const Error& error) {
    if (error.diagnostic.failure != Failure::Run) throw;
    if (!searchFailure_) searchFailure_ = error.diagnostic;
    return false;
  }
}

/// Follows what each solution suggests. Where that leads back to a choice already tried, it changes one relation at a
/// time, the first that disagrees (Murty's rule); and if `widely`, in the end also those that seem to agree.
///
/// Equations that contradict each other by a rounding, as when a second ideal diode has just begun to conduct, would
/// soon do so in earnest. They are taken only if no regular choice is near.
bool LoopSolver::search(const Choice& start, bool fresh, int budget, bool widely) {
  constexpr int kNearChoices = 4;
  constexpr std::size_t kMostDetours = 1000;
  const std::vector<double> guess = code_.unknowns.gather(machine_.slots());
  std::deque<Choice> candidates = {start};
  std::set<Choice> tried;
  std::optional<Choice> nearlySolved;
  std::optional<Choice> blocked;  // The first whose equations contradict each other.
  while (!candidates.empty() && budget > 0) {
    const Choice candidate = std::move(candidates.front());
    candidates.pop_front();
    impose(candidate);
    if (!std::exchange(fresh, false) && size_ > 0) {
      machine_[system_.updating] = 0;
      machine_.tryRun(code_.update);
      machine_[system_.updating] = 1;
    }
    const Choice held = choice();
    if (!tried.insert(held).second) continue;
    --budget;

    bool solved = solveInSearch(widely || tried.size() == 1 ? Effort::Persistent : Effort::Local);
    if (!solved && contradicted_ && !blocked) blocked = held;
    const bool hasPoles = code_.linear && singular() && largestMagnitude(&machine_[code_.residualSlots], size_) > 0;
    if (!solved) {
      if (nonlinear_ && widely) budget -= 20;
      code_.unknowns.scatter(guess.data(), machine_.slots());
    }
    if (hasPoles) {
      for (Choice& suggestion : suggestAtPoles(held)) candidates.push_front(std::move(suggestion));
    }
    if (!machine_.tryRun(code_.update)) {
      if (!searchFailure_) searchFailure_ = machine_.failure();
      solved = false;
    }
    const Choice suggested = choice();
    if (solved && suggested == held && !hasPoles) {
      evadedSingularity_ = evadedSingularity_ || nearlySolved;
      if (blocked && !widely && detours_.size() < kMostDetours) detours_[*blocked] = held;
      return true;
    }
    if (solved && suggested == held && !nearlySolved) {
      nearlySolved = held;
      budget = kNearChoices;
    }

    for (int k = code_.relations.size() - 1; k >= 0; --k) {
      Choice single = held;
      single[k] = suggested[k] != held[k] ? suggested[k] : 1 - held[k];
      if (suggested[k] != held[k]) {
        candidates.push_front(std::move(single));
      } else if (widely && std::ssize(candidates) < budget) {
        candidates.push_back(std::move(single));
      }
    }
    candidates.push_front(suggested);
  }
  code_.unknowns.scatter(guess.data(), machine_.slots());
  if (!nearlySolved) return false;
  impose(*nearlySolved);
  return solveLinear() && machine_.tryRun(code_.update);
}

/// A converter meets the same contradictions in every period. Where a switch has plainly upset the last solution, the
/// choice that got round one before is tried first.
bool LoopSolver::takeDetour(const Choice& start) {
  constexpr double kPlainly = 1e-6;
  machine_[system_.updating] = 0;
  const bool defined = machine_.tryRun(code_.update) && machine_.tryRun(code_.residuals);
  machine_[system_.updating] = 1;
  code_.unknowns.gather(machine_.slots(), x_.data());
  if (defined &&
      largestMagnitude(&machine_[code_.residualSlots], size_) > kPlainly * (1 + largestMagnitude(x_.data(), size_))) {
    if (const auto known = detours_.find(choice()); known != detours_.end()) {
      const std::vector<double> guess = x_;
      impose(known->second);
      if (solveInSearch(Effort::Local) && !singular() && machine_.tryRun(code_.update) && choice() == known->second)
        return true;
      code_.unknowns.scatter(guess.data(), machine_.slots());
    }
  }
  impose(start);
  return false;
}

void LoopSolver::settle(bool fresh) {
  if (!code_.update) {
    choosesRoot_ = fresh;
    solve(Effort::Persistent);
    choosesRoot_ = false;
    return;
  }
  if (fresh) {
    const std::vector<double> discrete = code_.discrete.gather(machine_.slots());
    machine_.tryRun(code_.residuals);
    machine_.tryRun(code_.update);
    code_.discrete.scatter(discrete.data(), machine_.slots());
  }
  // A relation whose sides differ by rounding alone may agree with no solution, so a dead band comes before a wider
  // search.
  struct Stage {
    double deadBand;
    int budget;
    bool widely;
  };
  constexpr std::array<Stage, 4> kStages = {
      {{0, 20, false}, {1e-10, 40, false}, {1e-10, 1500, true}, {1e-6, 200, true}}};
  const Choice start = choice();
  const double outerBand = machine_[system_.deadBand];
  searchFailure_.reset();
  contradicted_ = false;
  // Among ideal switches, exact ties are the rule: a diode across a closed switch has no voltage.
  const double leastBand = hasIdealParts_ ? std::numeric_limits<double>::min() : 0;
  machine_[system_.deadBand] = std::max(outerBand, leastBand);
  evadedSingularity_ = false;
  const bool settled =
      (!fresh && !detours_.empty() && takeDetour(start)) || std::ranges::any_of(kStages, [&](const Stage& stage) {
        evadedSingularity_ = contradicted_;
        machine_[system_.deadBand] = std::max({outerBand, stage.deadBand, leastBand});
        return search(start, fresh, stage.budget + 2 * static_cast<int>(start.size()), stage.widely);
      });
  machine_[system_.deadBand] = outerBand;
  if (settled) return;
  impose(start);
  if (contradicted_) fail({number_, Problem::Singular});
  if (searchFailure_) throw Error(*searchFailure_);
  fail({number_, Problem::NoConsistentMode});
}

}  // namespace orrery::runtime
