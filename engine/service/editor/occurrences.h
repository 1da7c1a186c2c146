#pragma once

#include <functional>
#include <vector>

#include "service/editor/navigator.h"

namespace orrery::service::editor {

/// A name in a text, and what it means there.
struct Occurrence {
  Name name;
  SourceRange range;
  /// The name in the original declaration, which is the same for all occurrences of one thing.
  SourceRange declaration = {};
  Instance* instance = nullptr;
  const syntax::EnumerationLiteral* literal = nullptr;
  Scope* scope = nullptr;  ///< Where it was looked up or declared, unless it follows a dot.
  bool isAttribute = false;
};

/// Every name in the text that `wanted` accepts. Only those are looked up.
std::vector<Occurrence> occurrences(Navigator& navigator, const syntax::Document& document,
                                    const std::function<bool(Name, SourceRange)>& wanted);

}  // namespace orrery::service::editor
