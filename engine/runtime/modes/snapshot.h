#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "runtime/instance.h"

namespace orrery::runtime {

/// The values of a run between two passes of an event, in a form that any variant can take up.
struct Snapshot {
  /// Of an instance in which all variables have been computed.
  explicit Snapshot(Instance& instance);

  /// Takes the time, the samples that are due and the biases of surfaces, but no variable.
  void takeInstant(Instance& instance);
  /// From now on `time > t` holds for the present time t, as it does at an event.
  void passInstant();
  /// The instance must have its parameters, and is left to be evaluated.
  void load(Instance& instance) const;

  std::vector<double> values;   ///< By key; NaN where nothing computed it.
  std::vector<double> earlier;  ///< The `pre` value of each variable.
  std::map<int, std::string> texts;
  std::vector<double> times;
  std::vector<std::pair<double, double>> due;  ///< The start and interval of each sample that is.
  std::map<std::string, double> biases;
};

/// For `Variants`: by key, with the parameters, and last the time.
std::vector<double> allValues(Instance& instance);

/// Gives an instance of another variant the same parameters, and the start values that follow from them.
void copyParameters(Instance& from, Instance& to);

}  // namespace orrery::runtime
