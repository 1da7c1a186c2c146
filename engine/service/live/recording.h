#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "service/json.h"
#include "service/live/settables.h"

namespace orrery::service {

/// What was done in a live run. It goes by names, so that it outlasts an edit. Links store it, in the form that
/// wasm-bindings/api/live-types.ts describes.
struct Recording {
  double startTime = 0;
  double stopTime = 0;
  std::string model;  ///< See `fingerprintOf`.
  std::int32_t seed = 0;
  /// The variables and inputs that were carried over from another run.
  std::map<std::string, double> origin;
  std::vector<std::string> inputs;
  /// Each is a time, and then pairs of a position in `inputs` and a value.
  std::vector<std::vector<double>> changes;
  std::vector<std::string> states;
  /// Each is a time, and then the value of each state.
  std::vector<std::vector<double>> checkpoints;
};

/// It differs, but for rare chance, if the equations or the parameters do.
std::string fingerprintOf(const Model& model);
/// How the recorded run began.
runtime::Script startOf(const Recording& recording, const Model& model, const Settables& settables);
/// All of it. A recording that is damaged, or that sets what the model lacks, is a usage error.
runtime::Script replayOf(const Recording& recording, const Model& model);

Json toJson(const Recording& recording);
Recording recordingIn(const Json& json);

}  // namespace orrery::service
