#include "runtime/algebra/switch_search.h"

#include <algorithm>
#include <array>
#include <deque>
#include <limits>
#include <set>
#include <utility>

#include "runtime/algebra/loop_solver.h"

namespace orrery::runtime {

using Problem = report::UnsolvedLoop::Problem;

SwitchSearch::SwitchSearch(LoopSolver& loop, const vm::System& system, const vm::Loop& code, vm::Machine& machine)
    : loop_(loop), system_(system), code_(code), machine_(machine), size_(code.unknowns.size()), x_(size_) {}

SwitchSearch::Choice SwitchSearch::choice() const {
  Choice values(code_.relations.size() + code_.discrete.size());
  code_.relations.gather(machine_.slots(), values.data());
  code_.discrete.gather(machine_.slots(), values.data() + code_.relations.size());
  return values;
}

void SwitchSearch::impose(const Choice& choice) {
  code_.relations.scatter(choice.data(), machine_.slots());
  code_.discrete.scatter(choice.data() + code_.relations.size(), machine_.slots());
}

/// Linear equations that contradict each other, as those of a shorted source do, would have a huge solution along their
/// null space if they were slightly real. Gives what the relations make of that, for each of its two signs.
std::vector<SwitchSearch::Choice> SwitchSearch::suggestAtPoles(const Choice& held) {
  const std::vector<double> guess = code_.unknowns.gather(machine_.slots());
  const std::vector<double> direction = loop_.nullDirection();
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
bool SwitchSearch::solveInSearch(Effort effort) {
  try {
    const bool solved = loop_.trySolve(effort);
    contradicted_ = contradicted_ || !solved;
    hasIdealParts_ = hasIdealParts_ || (code_.linear && loop_.singular());
    return solved;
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
bool SwitchSearch::search(const Choice& start, bool fresh, int budget, bool widely) {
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
    const bool hasPoles =
        code_.linear && loop_.singular() && largestMagnitude(&machine_[code_.residualSlots], size_) > 0;
    if (!solved) {
      if (!code_.linear && size_ > 0 && widely) budget -= 20;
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
  return loop_.trySolve(Effort::Local) && machine_.tryRun(code_.update);
}

/// A converter meets the same contradictions in every period. Where a switch has plainly upset the last solution, the
/// choice that got round one before is tried first.
bool SwitchSearch::takeDetour(const Choice& start) {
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
      if (solveInSearch(Effort::Local) && !loop_.singular() && machine_.tryRun(code_.update) &&
          choice() == known->second)
        return true;
      code_.unknowns.scatter(guess.data(), machine_.slots());
    }
  }
  impose(start);
  return false;
}

void SwitchSearch::settle(bool fresh) {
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
  if (contradicted_) loop_.fail(Problem::Singular);
  if (searchFailure_) throw Error(*searchFailure_);
  loop_.fail(Problem::NoConsistentMode);
}

}  // namespace orrery::runtime
