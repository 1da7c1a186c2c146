#pragma once

#include <vector>

#include "syntax/document.h"

namespace orrery::service::editor {

/// Edits of white space alone: two spaces for each level, and even spacing around operators and commas. Line breaks,
/// aligned columns and the insides of annotations stay as they are. A text with syntax errors gets none.
std::vector<Fix> format(const syntax::Document& document);
/// For Modia and Engee: four spaces for each level, and nothing within a line.
std::vector<Fix> formatJulia(const syntax::Document& document);

}  // namespace orrery::service::editor
