#pragma once

#include <string>
#include <vector>

#include "service/editor/symbols.h"

namespace orrery::service::editor {

struct Completion {
  std::string label;
  SymbolKind kind;
  std::string detail = {};
  std::string description = {};
  std::string text = {};  ///< Empty if it is the label.
};

struct Completions {
  SourceRange range;
  std::vector<Completion> items;
};

Completions complete(Navigator& navigator, const syntax::Document& document, std::uint32_t offset);

}  // namespace orrery::service::editor
