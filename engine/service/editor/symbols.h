#pragma once

#include <span>
#include <string>
#include <vector>

#include "service/editor/navigator.h"

/// How classes and components are presented to people.
namespace orrery::service::editor {

/// One of `SymbolKind` in wasm-bindings/api/editor-types.ts.
using SymbolKind = std::string_view;

SymbolKind kindOf(const syntax::Class& definition);
/// From the declaration alone, so without telling ports and components from variables.
SymbolKind kindOf(const syntax::Element& element);
SymbolKind kindOf(Navigator& navigator, Instance& instance);

/// The text with each run of white space as one space.
std::string oneLine(std::string_view text);
/// The first closing bracket or `;` from `offset` on that is outside all brackets, or else the end of the text.
std::uint32_t endOfList(const std::string& text, std::uint32_t offset);
/// What follows the `=` of a modification that has a binding.
SourceRange bindingRange(const syntax::Modification& modification);

/// In full if the class is known, else as written.
std::string classNameOf(Navigator& navigator, Instance& instance);
std::string descriptionOf(Navigator& navigator, Instance& instance);
std::string unitOf(Navigator& navigator, Instance& instance);
/// Modelica text; empty if the component has no value.
std::string valueOf(Navigator& navigator, Instance& component);
/// `parameter Modelica.Units.SI.Mass m[3]`, `partial model A.B`
std::string signatureOf(Navigator& navigator, Instance& instance);
/// Of an enumeration class or component.
std::span<const syntax::EnumerationLiteral> literalsOf(Navigator& navigator, Instance& instance);

/// A word of the language that no text declares.
struct Predefined {
  std::string_view name;
  std::string_view signature;
  std::string_view description;
};
std::span<const Predefined> predefinedFunctions();
std::span<const Predefined> attributes();

}  // namespace orrery::service::editor
