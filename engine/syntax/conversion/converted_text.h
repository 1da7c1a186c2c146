#pragma once

#include <memory>
#include <span>

#include "syntax/document.h"

namespace orrery::syntax::conversion {

/// The text as it parses after the ordered edits. A user's keeps its source as written, and its tree points there, so
/// that messages and the editor's changes land in the right place. A library's only keeps its line numbers.
/// Null if the edits leave a syntax error.
std::shared_ptr<Document> convertedText(const Document& written, std::span<const Fix> edits);

}  // namespace orrery::syntax::conversion
