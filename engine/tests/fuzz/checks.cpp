#include "tests/fuzz/checks.h"

#include <fmt/core.h>

#include <cstdlib>

#include "syntax/document.h"

namespace orrery::tests {
namespace {

bool liesInFile(SourceRange range) {
  return !range || (range.begin <= range.end && range.end <= range.file->text().size());
}

}  // namespace

void demand(bool holds, std::string_view property, std::string_view evidence) {
  if (holds) return;
  fmt::print(stderr, "broken property: {}\n{}\n", property, evidence);
  std::abort();
}

void checkDiagnostics(std::span<const Diagnostic> diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics) {
    bool sound = diagnostic.failure != Failure::Internal && liesInFile(diagnostic.range);
    for (const Note& note : diagnostic.notes) sound = sound && liesInFile(note.range);
    for (const Fix& fix : diagnostic.fixes) sound = sound && liesInFile(fix.range);
    demand(sound, "a diagnostic is about the input, and lies in its file", render(diagnostic));
  }
}

void checkParse(const std::string& path, std::string text) {
  syntax::Document document(path, std::move(text));
  document.parse();
  checkDiagnostics(document.errors);
  checkDiagnostics(document.remarks);
  try {
    for (const syntax::Unit& unit : document.units) {
      for (const syntax::Element* element : unit.classes) {
        for (const char* name : {"experiment", "Documentation", "Icon"}) syntax::entry(*element->definition, name);
      }
    }
  } catch (const Error& error) {
    checkDiagnostics({&error.diagnostic, 1});
  }
}

}  // namespace orrery::tests
