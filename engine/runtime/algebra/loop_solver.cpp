#include "runtime/algebra/loop_solver.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <set>

#include "runtime/blame.h"

namespace orrery::runtime {

namespace {

constexpr std::size_t kMostListed = 6;

std::vector<Unknown> describeUnknowns(const codegen::SystemProgram& program, const structure::Loop& loop,
                                      const codegen::Machine& machine) {
  const auto attribute = [&](symbolic::NodeId node, double otherwise) {
    return node ? machine[program.attributes.at(node)] : otherwise;
  };
  std::vector<Unknown> unknowns;
  for (const int index : loop.unknowns) {
    const flat::scalar::Variable& variable = program.system().variables[index];
    const double nominal = std::abs(attribute(variable.nominal, 1));
    unknowns.push_back({attribute(variable.start, 0), nominal > 0 ? nominal : 1, attribute(variable.min, -HUGE_VAL),
                        attribute(variable.max, HUGE_VAL)});
  }
  return unknowns;
}

double largestMagnitude(const double* values, int count) {
  double largest = 0;
  for (int i = 0; i < count; ++i) largest = std::max(largest, std::abs(values[i]));
  return largest;
}

}  // namespace

LoopSolver::LoopSolver(const codegen::SystemProgram& program, const codegen::LoopCode& code, codegen::Machine& machine)
    : program_(program), code_(code), machine_(machine), size_(code.unknowns.size()), x_(size_), work_(size_) {
  constexpr int kAlwaysDense = 40;
  if (size_ > 0 && !code.loop->linear) {
    nonlinear_.emplace(describeUnknowns(program, *code.loop, machine));
  } else if (size_ > kAlwaysDense && code.jacobian && std::ssize(code.loop->jacobian) / size_ < size_ / 5) {
    std::vector<std::pair<int, int>> entries;
    entries.reserve(code.loop->jacobian.size());
    for (const structure::MatrixEntry& entry : code.loop->jacobian) entries.emplace_back(entry.row, entry.column);
    sparse_.emplace(size_, entries);
  }
}

void LoopSolver::failLoop(const char* code, const std::string& problem, std::vector<Note> notes) const {
  const structure::Loop& loop = *code_.loop;
  const flat::scalar::System& system = program_.system();
  std::vector<int> variables = loop.unknowns;
  std::vector<int> equations;
  for (const structure::Residual& residual : loop.residuals) equations.push_back(residual.equation);
  for (const structure::Assignment& discrete : loop.discrete) {
    variables.push_back(discrete.variable);
    equations.push_back(discrete.equation);
  }
  std::erase(equations, -1);

  std::string names;
  for (std::size_t k = 0; k < std::min(variables.size(), kMostListed); ++k) {
    names += (k > 0 ? ", " : "") + system.name(variables[k]);
  }
  if (variables.size() > kMostListed) names += fmt::format(" and {} more", variables.size() - kMostListed);
  const auto originOf = [&](int equation) { return program_.sorted->equations[equation].origin; };
  std::vector<SourceRange> ranges;
  for (const int equation : equations) {
    const SourceRange range = originOf(equation).range;
    if (ranges.size() == kMostListed || std::ranges::find(ranges, range) != ranges.end()) continue;
    if (!ranges.empty()) notes.push_back({range, "this equation is solved together with it"});
    ranges.push_back(range);
  }
  if (loop.unknowns.empty() && variables.size() == 1) {
    notes.push_back({{}, fmt::format("if its value before the event is meant, write pre({})", names)});
  }
  const flat::Origin first = equations.empty() ? flat::Origin() : originOf(equations.front());
  throw Error(blamed(*system.model, first.component,
                     {Severity::Error, Failure::Run, code, first.range,
                      fmt::format("the equations for {} {}", names, problem), std::move(notes)}));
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
  for (const structure::MatrixEntry& entry : code_.loop->jacobian)
    jacobian[entry.column * size_ + entry.row] = *value++;
}

bool LoopSolver::differentiate(const double* x, double* jacobian) {
  if (!code_.jacobian || !evaluate(x, work_.data()) || !machine_.tryRun(code_.jacobian)) return false;
  std::fill_n(jacobian, size_ * size_, 0.0);
  readJacobian(jacobian);
  return true;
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

void LoopSolver::solveLinear() {
  constexpr int kMostRefinements = 3;
  // Starting from zero makes the result independent of what was solved before.
  std::ranges::fill(x_, 0);
  evaluateAtX();
  if (code_.jacobian) machine_.run(code_.jacobian);
  const bool sparse = sparse_ && sparse_->factor(&machine_[code_.jacobianSlots]);
  if (!sparse) factorDense();
  const double* residuals = &machine_[code_.residualSlots];
  const double initial = largestMagnitude(residuals, size_);
  for (int pass = 0; pass < kMostRefinements; ++pass) {
    if (sparse) {
      sparse_->solve(residuals, work_.data());
    } else if (!linear_->solve(residuals, work_.data()) && pass == 0) {
      failLoop(kSingularLoop, "are singular and contradict each other");
    }
    for (int i = 0; i < size_; ++i) x_[i] -= work_[i];
    evaluateAtX();
    if (largestMagnitude(residuals, size_) <= 1e-12 * initial) break;
  }
  if (sparse || !linear_->singular()) return;
  // What the equations leave open, as the pressure between closed valves, takes its start value: zero may be absurd.
  const flat::scalar::System& system = program_.system();
  for (int i = 0; i < size_; ++i) {
    const symbolic::NodeId start = system.variables[code_.loop->unknowns[i]].start;
    work_[i] = start ? system.valueOf(start).value_or(0) : 0;
  }
  if (largestMagnitude(work_.data(), size_) == 0) return;
  x_ = work_;
  evaluateAtX();
  for (int pass = 0; pass < kMostRefinements; ++pass) {
    linear_->solve(residuals, work_.data());
    for (int i = 0; i < size_; ++i) x_[i] -= work_[i];
    evaluateAtX();
  }
}

void LoopSolver::solveNonlinear(Effort effort) {
  code_.unknowns.gather(machine_.slots(), x_.data());
  evaluationFailed_ = false;
  if (nonlinear_->solve(*this, x_.data(), effort)) return;

  std::vector<Note> notes;
  const bool defined = evaluate(x_.data(), work_.data());
  for (std::size_t k = 0; k < std::min(x_.size(), kMostListed); ++k) {
    const int unknown = code_.loop->unknowns[k];
    notes.push_back({{}, fmt::format("the guess for {} was {:.8g}", program_.system().name(unknown), x_[k])});
  }
  for (std::size_t k = 0; defined && k < std::min(x_.size(), kMostListed); ++k) {
    const std::string residual = program_.system().print(code_.loop->residuals[k].value);
    notes.push_back({{}, fmt::format("the residual {:.200} is {:.3g} there", residual, work_[k])});
  }
  if (evaluationFailed_) {
    notes.push_back(
        {machine_.failure().range, (defined ? "on the way, " : "at the guess, ") + machine_.failure().message});
  }
  failLoop("no-solution", "have no solution that could be found", std::move(notes));
}

void LoopSolver::solve(Effort effort) {
  if (size_ == 0) {
    machine_.run(code_.residuals);
  } else if (code_.loop->linear) {
    solveLinear();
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

/// Follows what each solution suggests. Where that leads back to a choice already tried, it changes one relation at a
/// time, the first that disagrees (Murty's rule); and if `widely`, in the end also those that seem to agree.
bool LoopSolver::search(const Choice& start, bool fresh, int budget, bool widely) {
  const std::vector<double> guess = code_.unknowns.gather(machine_.slots());
  std::deque<Choice> candidates = {start};
  std::set<Choice> tried;
  while (!candidates.empty() && budget > 0) {
    const Choice candidate = std::move(candidates.front());
    candidates.pop_front();
    impose(candidate);
    if (!std::exchange(fresh, false) && size_ > 0) {
      machine_[program_.updating] = 0;
      machine_.tryRun(code_.update);
      machine_[program_.updating] = 1;
    }
    const Choice held = choice();
    if (!tried.insert(held).second) continue;
    --budget;

    bool solved = true;
    try {
      if (nonlinear_) nonlinear_->forget();
      solve(widely || tried.size() == 1 ? Effort::Persistent : Effort::Local);
    } catch (const Error& error) {
      if (error.diagnostic.failure != Failure::Run) throw;
      if (!searchFailure_) searchFailure_ = error.diagnostic;
      if (nonlinear_ && widely) budget -= 20;
      code_.unknowns.scatter(guess.data(), machine_.slots());
      solved = false;
    }
    if (!machine_.tryRun(code_.update)) {
      if (!searchFailure_) searchFailure_ = machine_.failure();
      solved = false;
    }
    const Choice suggested = choice();
    if (solved && suggested == held) return true;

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
  return false;
}

void LoopSolver::settle(bool fresh) {
  if (!code_.update) {
    solve(Effort::Persistent);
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
  const double outerBand = machine_[program_.deadBand];
  searchFailure_.reset();
  const bool settled = std::ranges::any_of(kStages, [&](const Stage& stage) {
    machine_[program_.deadBand] = std::max(outerBand, stage.deadBand);
    return search(start, fresh, stage.budget + 2 * static_cast<int>(start.size()), stage.widely);
  });
  machine_[program_.deadBand] = outerBand;
  if (settled) return;
  impose(start);
  if (searchFailure_) throw Error(*searchFailure_);
  failLoop("no-consistent-mode", "have no solution that agrees with their own conditions");
}

}  // namespace orrery::runtime
