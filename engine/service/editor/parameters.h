#pragma once

#include <string>
#include <vector>

#include "service/editor/navigator.h"

namespace orrery::service::editor {

struct Setting {
  std::string name;   ///< May be dotted.
  std::string value;  ///< Modelica text, or empty to remove the value.
};

/// Writes values into the class's own text: as bindings, or as modifiers of its components and base classes.
std::vector<Fix> setParameters(Navigator& navigator, const std::string& className,
                               const std::vector<Setting>& settings);

}  // namespace orrery::service::editor
