#pragma once

#include <string>

#include "service/editor/navigator.h"
#include "service/json.h"

namespace orrery::service::diagram {

/// Answers `diagram` and `diagramSvg`.
Json describeDiagram(editor::Navigator& navigator, const Json& request, bool asSvg);
/// Answers `edit`.
std::vector<Fix> applyGesture(editor::Navigator& navigator, const Json& request);

}  // namespace orrery::service::diagram
