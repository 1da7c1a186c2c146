#pragma once

#include <string>

#include "service/editor/navigator.h"

namespace orrery::service::editor {

/// The models, connectors and functions of a Modelica text, written in Modia. For one that Modia cannot express, a
/// comment says why. Library classes and functions keep their Modelica names, which Modia text can use here.
std::string modiaText(Navigator& navigator, const syntax::Document& document);

}  // namespace orrery::service::editor
