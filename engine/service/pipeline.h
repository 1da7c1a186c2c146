#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.h"
#include "flat/flatten.h"
#include "service/executable.h"

namespace orrery::flat::scalar {
struct System;
}
namespace orrery::structure {
struct Separation;
struct SortedSystem;
}  // namespace orrery::structure

namespace orrery::service {

enum class Stage : std::uint8_t { Flat, Scalar, Sorted, Program };

/// From "flat", "scalar", "sorted" or "program"; any other name is a usage error.
Stage stageNamed(std::string_view name);

struct Request {
  std::string model;  ///< Empty for the last of the user's classes that can be simulated.
  std::vector<flat::Override> parameters = {};
  Stage lastStage = Stage::Program;
  Executor executor = Executor::Default;
  bool strict = false;  ///< Refuses what the specification forbids and other tools let pass.
  /// May change the flat model, and gives the parameters that a linearization will perturb.
  std::function<std::vector<int>(flat::Model&)> perturb = {};
  flat::Steering steering = flat::Steering::None;
};

/// The output of each stage that ran. Each points into those before it.
struct Compilation {
  Request request;
  std::shared_ptr<const void> texts;
  runtime::Environment environment;
  externals::Context context;

  flat::Model flat;
  std::vector<int> perturbed;  ///< What `Request::perturb` gave.
  std::shared_ptr<flat::scalar::System> scalar;
  std::shared_ptr<structure::SortedSystem> sorted;
  std::shared_ptr<const Executable> executable;
  std::shared_ptr<const structure::Separation> separation;  ///< Found by the first run that could gain from it.
};

/// Runs the compiler's stages in order. Gives null if `diagnostics` has gained an error.
std::shared_ptr<Compilation> compile(syntax::Sources& sources, const Request& request, Diagnostics& diagnostics);

/// A compilation that ended with errors, which may be several.
struct Refusal {
  Diagnostics diagnostics;
};

/// The same as `compile`, but it throws a `Refusal` in place of giving null.
std::shared_ptr<Compilation> compileOrRefuse(syntax::Sources& sources, const Request& request,
                                             Diagnostics& diagnostics);
/// With `Steering::InputsAndGrabbing`, a model whose shapes cannot be pulled on, as when nothing gives their
/// derivatives, is compiled without.
std::shared_ptr<Compilation> compileToRun(syntax::Sources& sources, Request request, Diagnostics& diagnostics);

/// The output of the last stage that ran, as text.
std::string dump(const Compilation& compilation);

/// The exception being handled, as a message.
Diagnostic currentFailure();

}  // namespace orrery::service
