#pragma once

#include <string>
#include <vector>

#include "base/diagnostic.h"

/// Changes to a list in parentheses that leave its comments and layout alone.
namespace orrery::syntax {

/// `(item, item)`
struct List {
  SourceRange range;
  std::vector<SourceRange> items;
};

/// The list whose parenthesis opens at this offset; it has no range if there is none.
List listAt(const SourceFile& file, std::uint32_t offset);
/// Removes the items at these offsets and appends `added`. A list that is left empty loses its parentheses.
std::vector<Fix> changeList(const List& list, const std::vector<std::uint32_t>& removed, const std::string& added);

}  // namespace orrery::syntax
