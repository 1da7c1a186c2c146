#pragma once

#include <cstdint>
#include <vector>

#include "syntax/document.h"

namespace orrery::service::editor {

/// What may be written at a place in a text. It is read from the tokens, since the line there is seldom complete.
struct Cursor {
  enum class Wants : std::uint8_t { Nothing, Declaration, Class, Import, Modifier, Port, Value, Annotation, Macro };
  Wants wants = Wants::Nothing;
  SourceRange word;             ///< What has been typed of the name.
  std::vector<Name> qualifier;  ///< `a.b.` before the word.
  std::vector<Name> modified;   ///< For a modifier: the class that is being declared or extended.
  std::vector<Name> path;       ///< For a modifier: the elements between that class and here.
  std::vector<Name> indices;    ///< Of the class's loops so far.
  bool startsStatement = false;
  bool inNotation = false;  ///< In a `bonds` or `energy` section.

  const syntax::Unit* unit = nullptr;
  std::vector<const syntax::Element*> classes;  ///< Around the place, outermost first.
};

Cursor cursorAt(const syntax::Document& document, std::uint32_t offset);
/// The same in Modia or Engee text.
Cursor juliaCursorAt(const syntax::Document& document, std::uint32_t offset);

}  // namespace orrery::service::editor
