#pragma once

#include <deque>
#include <functional>
#include <unordered_map>
#include <vector>

#include "ir/module.h"

namespace orrery::ir {

/// Differentiates functions, and keeps those that it has made.
class FunctionDerivatives {
 public:
  explicit FunctionDerivatives(Module& module) : module_(module) {}

  /// How to differentiate a call, or null if there is no way. It is the first `derivative` annotation that holds, and
  /// otherwise a function made by forward differentiation of the algorithm. An output without a derivative has zero.
  ///
  /// `varies` tells whether an input has a nonzero derivative, and is asked no more than needed. `order` counts the
  /// annotations in a row that led to the function. `partial` rules out those that hold only along a trajectory.
  const Derivative* of(const Function& function, int order, bool partial, const std::function<bool(int input)>& varies);

  /// A function with the same inputs, whose outputs are the derivatives by one scalar input; null if there is none.
  Function* byInput(const Function& function, int input);

  Module& module() const { return module_; }

 private:
  struct Made {
    std::vector<bool> active;
    bool partial = false;
    const Derivative* derivative = nullptr;  ///< Null if there is none.
  };

  Module& module_;
  std::unordered_map<const Function*, std::vector<Made>> made_;
  std::deque<Derivative> derivatives_;
};

}  // namespace orrery::ir
