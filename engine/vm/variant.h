#pragma once

#include <vector>

#include "base/source.h"

namespace orrery::vm {

/// The conditions that are written at one place, and how many derivatives of their surfaces are wanted.
struct SurfacePlace {
  SourceRange range;
  int order = 1;

  bool operator==(const SurfacePlace&) const = default;
};

/// One of the ways to compile a model. A run starts with the default, and asks for others when it needs them.
struct Variant {
  /// The value that each condition which can change the structure is taken to have. If empty, they all stay.
  std::vector<bool> positions = {};
  /// Where the model may slide or come to rest.
  std::vector<SurfacePlace> surfaces = {};
  /// Each constraint on stored quantities can be off by an amount that the runtime sets.
  bool slips = false;
  bool initializes = true;

  bool operator==(const Variant&) const = default;
};

}  // namespace orrery::vm
