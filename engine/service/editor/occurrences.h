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
  bool inAnnotation = false;
  Instance* owner = nullptr;  ///< Set if it should be an element of this, and is not.
};

/// Every name in the text that `wanted` accepts. Only those are looked up.
std::vector<Occurrence> occurrences(Navigator& navigator, const syntax::Document& document,
                                    const std::function<bool(Name, SourceRange)>& wanted);

/// In a bond graph, the class that `Se`, `R` and their like mean as a type, whatever else has that name. Else null.
Instance* bondElement(Navigator& navigator, const Scope* scope, Name name);
/// The name in the declaration that a redeclaration or a Modia modifier has replaced, if one has.
SourceRange originalDeclaration(Navigator& navigator, const Instance& instance);
/// Adds those of a Modia or Engee text that its classes do not hold.
void addJuliaOccurrences(Navigator& navigator, const syntax::Document& document,
                         const std::function<bool(Name, SourceRange)>& wanted, std::vector<Occurrence>& found);

}  // namespace orrery::service::editor
