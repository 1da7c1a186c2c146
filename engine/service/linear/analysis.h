#pragma once

#include <optional>
#include <string>
#include <vector>

#include "service/json.h"
#include "service/linear/held.h"
#include "service/linear/response.h"
#include "service/linear/root_locus.h"
#include "service/run.h"

namespace orrery::service::linear {

struct Question {
  /// Parameters, or signals: inputs and outputs of the model or of its blocks, to which a disturbance is added.
  std::vector<std::string> from;
  std::vector<std::string> to;
  /// A signal, in place of both lists. The system is then the loop that passes through it, opened there.
  std::string loop = {};
  std::optional<double> time = {};  ///< By default the start time.
  bool steady = false;              ///< Moves the states from there to where their derivatives vanish.
};

struct Analysis {
  std::vector<std::string> states;
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;
  Linearization system;
  std::vector<Complex> poles;  ///< Less 1 if `transfer` has a period, as its own roots are.
  Held held;
  // From the first input to the first output.
  Transfer transfer;
  std::vector<FrequencyPoint> response;
  StepResponse step;
  // Only of an opened loop.
  Margins margins;
  RootLocus locus;
};

/// Compiles the model with its inputs laid open, and linearizes it. Nothing, if `diagnostics` has gained an error.
std::optional<Analysis> analyse(syntax::Sources& sources, Request request, const Question& question,
                                Diagnostics& diagnostics);

/// In the shapes that wasm-bindings/api/linear-types.ts declares.
Question questionIn(const Json& request);
Json toJson(const Analysis& analysis);

}  // namespace orrery::service::linear
