#pragma once

#include <cstdint>
#include <vector>

#include "runtime/report.h"
#include "runtime/settings.h"
#include "runtime/step_log.h"
#include "vm/system.h"

/// What a run gives besides its rows.
namespace orrery::runtime {

enum class Status : std::uint8_t { Running, Done, Failed };

/// Of the pass whose rows are the result.
struct Statistics {
  std::int64_t steps = 0;
  std::int64_t events = 0;
  std::int64_t evaluations = 0;  ///< Of the derivatives, of their slopes along one direction, or of the crossings.
  std::int64_t jacobians = 0;
  Solver solver = Solver::Bdf;  ///< The one that ran last, never `Auto`.
  // Of all passes.
  int passes = 1;
  std::int64_t totalEvaluations = 0;
};

struct Model;

/// What an impulse has done. Quantities go by the keys of `Ports`.
struct Jump {
  struct Change {
    int key = 0;
    double before = 0;
    double after = 0;
  };
  struct Impulse {
    int key = 0;
    double strength = 0;  ///< Its integral over the instant.
  };
  const Model* model = nullptr;  ///< The variant whose slips gave it.
  std::vector<Change> changes = {};
  std::vector<Impulse> impulses = {};
};

struct Event {
  enum class Cause : std::uint8_t { Crossing, Time, StateSelection, Input };
  double time = 0;
  Cause cause = Cause::Time;
  SourceRange place;             ///< Of the relation, sample or clock, where there is one.
  const Model* model = nullptr;  ///< The variant that runs from here on.
  std::vector<Jump> jumps = {};
};

/// How far a result can be trusted.
struct Confirmation {
  Doubt doubt = Doubt::None;
  /// The largest difference from the pass that it was compared with, as a fraction of the curve's range; at most 1.
  double error = 0;
  double until = 0;
  int slot = vm::kNoSlot;  ///< Of the curve that parts first.
};

}  // namespace orrery::runtime
