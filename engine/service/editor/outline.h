#pragma once

#include <string>
#include <vector>

#include "service/editor/symbols.h"

namespace orrery::service::editor {

struct OutlineItem {
  std::string name;
  SymbolKind kind;
  std::string detail;
  SourceRange range;
  SourceRange nameRange;
  std::vector<OutlineItem> children = {};
};

std::vector<OutlineItem> outline(const syntax::Document& document);
/// The insides of the annotations that hold nothing but graphics.
std::vector<SourceRange> folds(const syntax::Document& document);

}  // namespace orrery::service::editor
