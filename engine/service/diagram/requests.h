#pragma once

#include <memory>
#include <string>

#include "service/editor/navigator.h"
#include "service/json.h"

namespace orrery::service::diagram {

/// Answers `diagram` and `diagramSvg`.
Json describeDiagram(editor::Navigator& navigator, const Json& request, bool asSvg);

class Animation;

/// Answers `animation` and `pictures`. A page asks for pictures many times a second, so the last animation is kept.
class Animator {
 public:
  Animator();
  ~Animator();
  Json answer(syntax::Sources& sources, const Json& request);
  /// Before the sources change.
  void forget();

 private:
  std::string subject_;
  std::unique_ptr<Animation> animation_;
};

/// Answers `edit`.
std::vector<Fix> applyGesture(editor::Navigator& navigator, const Json& request);

}  // namespace orrery::service::diagram
