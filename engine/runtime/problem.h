#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "runtime/confirmation/curves.h"
#include "runtime/integration/accuracy.h"
#include "runtime/kept.h"
#include "runtime/live/script.h"
#include "runtime/model.h"

namespace orrery::runtime {

/// What all passes of a run have in common. Slots and states are those of `model`, the first variant.
struct Problem {
  const Model& model;
  Variants& variants;
  Settings settings;
  std::vector<Override> overrides;
  Environment environment;
  Script script = {};
  std::optional<Curves> curves = {};  ///< None if there is to be only one pass.
  bool followsCheckpoints = true;     ///< Whether a pass that begins now moves its states to those of the script.
  std::optional<Kept> kept = {};      ///< If only some slots will be read.
  int parts = 1;                      ///< If there are more, this is one of them. See `SplitRun`.

  double span() const { return settings.stopTime - settings.startTime; }
};

struct Mode;

/// What sets one pass apart.
struct Plan {
  Accuracy accuracy;
  /// A pass that is there only to be compared with has no rows.
  bool storesRows = true;
  /// If there are any, rows are added until each curve is so near to the lines between them.
  std::vector<double> allowances = {};
  /// Hears of each point of the solution, with the mode evaluated there.
  std::function<void(double time, Mode& mode)> observe = {};
  /// Further times that get a row, ascending. They are read off the steps, and change nothing else.
  std::span<const double> guestRows = {};
};

}  // namespace orrery::runtime
