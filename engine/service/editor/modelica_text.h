#pragma once

#include <string>

#include "syntax/sources.h"

namespace orrery::service::editor {

/// The classes of a Modia or Engee text, and those of these languages that they use, written in Modelica. Where a use
/// changes a class in a way that a modifier cannot, by other shapes or other parts, it gets a numbered copy. A model
/// that cannot be written class by class is written flat.
std::string modelicaText(syntax::Sources& sources, const syntax::Document& document);

}  // namespace orrery::service::editor
