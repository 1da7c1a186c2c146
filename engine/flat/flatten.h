#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.h"
#include "externals/externals.h"
#include "flat/model.h"
#include "syntax/sources.h"

namespace orrery::flat {

/// A new value for a parameter, or for elements of one: `name` as results spell it, `value` as Modelica text.
struct Override {
  std::string name;
  std::string value;
};

/// After the name of a Real variable or element, it names the start value.
constexpr std::string_view kStartSuffix = ".start";

/// What can be done to the model from outside while it runs, besides changing its parameters.
enum class Steering : std::uint8_t { None, Inputs, InputsAndGrabbing };

/// Instantiates the class with this full name and flattens it.
Model flatten(syntax::Sources& sources, const std::string& className, const std::vector<Override>& overrides,
              externals::Context& context, Diagnostics& diagnostics, Steering steering = Steering::None);

/// The flat model as one self-contained Modelica text.
std::string toModelica(const Model& model);

}  // namespace orrery::flat
