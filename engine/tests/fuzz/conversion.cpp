// An input is a user's text. After a line `// library` may follow a library, and after `// script` its `rules.mos`.
#include <algorithm>

#include "service/pipeline.h"
#include "syntax/conversion/changes.h"
#include "tests/fuzz/checks.h"

namespace orrery::tests {
namespace {

/// Takes what follows the mark off the text.
std::string cutAt(std::string& text, std::string_view mark) {
  const std::size_t at = std::min(text.size(), text.find(mark));
  std::string tail = text.substr(std::min(text.size(), at + mark.size()));
  text.resize(at);
  return tail;
}

/// Any text can be given as a script.
void checkScript(const std::string& text) {
  const SourceFile file("rules.mos", text);
  try {
    const syntax::conversion::Rules rules(SourceRange{&file, 0, static_cast<std::uint32_t>(text.size())});
    for (const auto& [name, modifiers] : rules.modifiers) rules.converted(name);
  } catch (const Error& error) {
    checkDiagnostics({&error.diagnostic, 1});
  }
}

struct Outcome {
  bool parses = false;
  std::optional<std::string> flat = {};
  std::optional<std::string> fixed = {};  ///< The text after "Convert this file".
};

std::optional<std::string> afterFix(const Diagnostics& diagnostics) {
  constexpr Code kConverted = "converted";
  std::vector<Fix> edits;
  for (const Diagnostic& note : diagnostics.all()) {
    if (note.code != kConverted || !note.range) continue;
    if (note.fixes.empty()) return std::nullopt;
    edits.insert(edits.end(), note.fixes.begin(), note.fixes.end());
  }
  if (edits.empty()) return std::nullopt;
  std::ranges::sort(edits, {}, [](const Fix& edit) { return std::pair(edit.range.begin, edit.range.end); });
  const auto overlap = [](const Fix& edit, const Fix& next) { return next.range.begin < edit.range.end; };
  demand(std::ranges::adjacent_find(edits, overlap) == edits.end(), "the edits of a fix do not overlap");
  const SourceFile* file = edits.front().range.file;
  return syntax::conversion::edited({file, 0, static_cast<std::uint32_t>(file->text().size())}, edits);
}

Outcome flatten(syntax::Sources& sources, const std::string& text) {
  Diagnostics diagnostics;
  Outcome outcome;
  try {
    sources.setFile("fuzz.mo", text);
    outcome.parses = sources.document("fuzz.mo")->errors.empty();
    const auto compiled = service::compile(sources, {.lastStage = service::Stage::Flat}, diagnostics);
    if (compiled) outcome.flat = service::dump(*compiled);
    // The editor also converts a text that does not parse.
    if (!outcome.parses && sources.convertOldNames()) checkDiagnostics(sources.versionWarnings());
  } catch (const Error& error) {
    diagnostics.add(error.diagnostic);
  }
  checkDiagnostics(diagnostics.all());
  outcome.fixed = afterFix(diagnostics);
  sources.removeFile("fuzz.mo");
  return outcome;
}

void checkFix(syntax::Sources& sources, const std::string& text) {
  const Outcome before = flatten(sources, text);
  if (!before.parses || !before.fixed) return;
  const Outcome after = flatten(sources, *before.fixed);
  demand(after.parses, "the fix gives Modelica", *before.fixed);
  demand(!before.flat || after.flat == before.flat, "the fix gives the model that ran", *before.fixed);
}

void checkConversion(std::string text) {
  static MemoryFiles files;
  checkScript(text);
  files.texts["rules.mos"] = cutAt(text, "// script\n");
  files.texts["Library.mo"] = cutAt(text, "// library\n");
  if (files.texts["Library.mo"].empty()) {
    static syntax::Sources builtIn(files);  // It is parsed once.
    return checkFix(builtIn, text);
  }
  syntax::Sources sources(files);
  try {
    sources.addLibrary("Library.mo");
  } catch (const Error& error) {
    return checkDiagnostics({&error.diagnostic, 1});
  }
  checkFix(sources, text);
}

}  // namespace
}  // namespace orrery::tests

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  orrery::tests::checkConversion({data, size});
  return 0;
}
