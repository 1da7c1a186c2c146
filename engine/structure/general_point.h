#pragma once

#include <span>
#include <vector>

#include "structure/occurrences.h"
#include "symbolic/evaluate.h"

namespace orrery::structure {

/// A number between 0.5 and 1 that has nothing to do with any other.
double scatter(int seed);

/// Values for all variables, at which only those expressions vanish that always do. The point starts within `spread` of
/// the start values, and is moved as far as is cheap onto the constraints that index reduction differentiated. Away
/// from them, terms that cancel in every run would not.
class GeneralPoint {
 public:
  GeneralPoint(const Analysis& analysis, double spread);
  GeneralPoint(const GeneralPoint&) = delete;
  GeneralPoint& operator=(const GeneralPoint&) = delete;
  ~GeneralPoint() = default;

  /// NaN where it has no value.
  double operator()(NodeId expression) { return evaluate_(expression); }

 private:
  double valueOf(NodeId symbol) const;
  void meet(std::span<const Equation* const> constraints, Scanner& scan);

  const Analysis& analysis_;
  double spread_;
  ByVariable<double> solved_;  ///< NaN if it is free.
  symbolic::Evaluation evaluate_;
};

}  // namespace orrery::structure
