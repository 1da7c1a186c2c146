#pragma once

#include <string>
#include <vector>

#include "syntax/sources.h"
#include "syntax/text_lists.h"

/// Small changes to a text that leave its comments and layout alone.
namespace orrery::service::editor {

using syntax::changeList;
using syntax::List;
using syntax::listAt;

/// The item that starts with this name, if any.
SourceRange itemNamed(const List& list, std::string_view name);
/// The list that follows the first word of an item.
List argumentsOf(SourceRange item);

/// Extends the range of an element or equation over its description, annotation and semicolon.
SourceRange throughSemicolon(SourceRange statement);
/// With its lines, if nothing else stands on them.
Fix removeStatement(SourceRange statement);
/// The white space that the line with this offset starts with.
std::string indentationAt(const SourceFile& file, std::uint32_t offset);
/// Puts lines after the token that ends at `offset`, and after any comment on its line.
Fix insertLines(const SourceFile& file, std::uint32_t offset, const std::vector<std::string>& lines);

/// Throws unless the class is the user's own Modelica, in a text without syntax errors.
void requireEditable(syntax::Sources& sources, const syntax::Class& definition);

}  // namespace orrery::service::editor
