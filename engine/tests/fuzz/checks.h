#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>

#include "base/diagnostic.h"
#include "base/file_system.h"

/// What the fuzzers demand of any input, beyond the silence of the sanitizers.
namespace orrery::tests {

/// All that an input can read.
class MemoryFiles final : public FileSystem {
 public:
  std::optional<std::string> read(const std::string& path) override {
    return texts.contains(path) ? std::optional(texts[path]) : std::nullopt;
  }
  std::vector<std::string> list(const std::string& /*folder*/) override { return {}; }

  std::map<std::string, std::string> texts;
};

/// Aborts unless the property holds. `evidence` is printed after it.
void demand(bool holds, std::string_view property, std::string_view evidence = {});

/// Aborts on an internal error, and on a message or a fix that points outside its file.
void checkDiagnostics(std::span<const Diagnostic> diagnostics);

/// Parses the text in the language of `path`, with the annotations that are otherwise left for later.
void checkParse(const std::string& path, std::string text);

}  // namespace orrery::tests
