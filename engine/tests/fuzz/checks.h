#pragma once

#include <span>
#include <string>

#include "base/diagnostic.h"

/// What the fuzzers demand of any input, beyond the silence of the sanitizers.
namespace orrery::tests {

/// Aborts on an internal error, and on a message or a fix that points outside its file.
void checkDiagnostics(std::span<const Diagnostic> diagnostics);

/// Parses the text in the language of `path`, with the annotations that are otherwise left for later.
void checkParse(const std::string& path, std::string text);

}  // namespace orrery::tests
