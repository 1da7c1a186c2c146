#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "runtime/model.h"

namespace orrery::runtime {

/// New values that take effect together, in one event.
struct Change {
  double time = 0;
  std::vector<Override> values = {};
  /// Some are parameters, from which others may follow. The rest are inputs, which only an event reads.
  bool retunes = false;
};

/// The states that a live run had at one time.
struct Checkpoint {
  double time = 0;
  std::vector<double> values;
};

struct SavedState;
class Observer;

/// What is done to a run from outside. Slots and readings are those of the first variant.
struct Script {
  /// The stop time gives only the time scale, and the run goes on from one pause to the next.
  bool endless = false;
  std::optional<std::int32_t> automaticSeed = {};
  std::vector<Override> initial = {};

  /// After initialization, the variables in these slots take these values.
  std::map<int, double> origin = {};
  /// Or else the run goes on from here.
  std::shared_ptr<const SavedState> saved = {};

  std::vector<Change> changes = {};  ///< By time.
  /// Whether the model's own events see a change of the same instant, or come before it.
  bool changesLead = false;

  std::vector<vm::Reading> checked = {};  ///< What each checkpoint holds.
  std::vector<Checkpoint> checkpoints = {};
  bool ofSameModel = false;  ///< They were taken from these very equations and parameters.

  std::shared_ptr<Observer> observer = {};  ///< Only for a run of one pass.
};

}  // namespace orrery::runtime
