#include "syntax/tree.h"

namespace orrery::syntax {

std::string dotted(const Reference& reference) {
  std::string text;
  for (const Part& part : reference.parts) {
    if (!text.empty()) text += '.';
    text += part.name.str();
  }
  return text;
}

}  // namespace orrery::syntax
