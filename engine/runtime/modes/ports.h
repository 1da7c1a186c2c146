#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "vm/system.h"

namespace orrery::runtime {

/// Where one variant keeps the quantities that all variants share. The key of derivative d of variable v is
/// `d*variableCount + v`. A variable has the same slot in every variant that has not eliminated it.
struct Ports {
  static constexpr int kDerivatives = 3;

  enum class Kind : std::uint8_t { Continuous, DiscreteReal, Countable, Text };
  struct Port {
    int key = 0;
    vm::Reading reading;
    Kind kind = Kind::Continuous;
  };

  int variableCount = 0;
  std::vector<Port> parameters;
  /// Aliases come before the variables that they equal.
  std::vector<Port> variables;
  std::vector<Port> stores;    ///< Those of `variables` whose derivatives the equations use.
  std::vector<int> stateKeys;  ///< For each state; negative for one of a state set.
  /// For each slot of the first variant that can vary, where this one has its value. It is empty in the first.
  std::unordered_map<int, vm::Reading> views;

  /// Takes a reading of the first variant. Gives NaN for a derivative that this one does not compute.
  vm::Reading translate(const vm::Reading& reading) const {
    const auto view = views.find(reading.slot);
    if (view == views.end()) return reading;
    return {view->second.slot, view->second.factor * reading.factor, view->second.varies};
  }
};

}  // namespace orrery::runtime
