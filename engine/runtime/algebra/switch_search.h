#pragma once

#include <map>
#include <optional>
#include <vector>

#include "runtime/algebra/nonlinear.h"
#include "vm/machine.h"
#include "vm/system.h"

namespace orrery::runtime {

class LoopSolver;

/// Finds values for the relations and discrete variables of a loop that agree with the solution which they give.
class SwitchSearch {
 public:
  SwitchSearch(LoopSolver& loop, const vm::System& system, const vm::Loop& code, vm::Machine& machine);

  /// If `fresh`, the relations have no values yet, and take them from the present guess.
  void settle(bool fresh);
  /// Whether the last `settle` got round singular equations with a dead band, or passed over some that nearly held.
  bool evadedSingularity() const { return evadedSingularity_; }

 private:
  /// The values of the relations, then those of the discrete variables.
  using Choice = std::vector<double>;

  Choice choice() const;
  void impose(const Choice& choice);
  bool solveInSearch(Effort effort);
  std::vector<Choice> suggestAtPoles(const Choice& held);
  bool takeDetour(const Choice& start);
  bool search(const Choice& start, bool fresh, int budget, bool widely);

  LoopSolver& loop_;
  const vm::System& system_;
  const vm::Loop& code_;
  vm::Machine& machine_;
  int size_;
  std::vector<double> x_;
  std::map<Choice, Choice> detours_;  ///< Where a search has last ended, after meeting this contradiction.
  bool evadedSingularity_ = false;
  bool contradicted_ = false;   ///< Linear equations have had no solution in this search.
  bool hasIdealParts_ = false;  ///< They have been singular in some search.
  std::optional<Diagnostic> searchFailure_;
};

}  // namespace orrery::runtime
