#include "codegen/system/program.h"
#include "service/pipeline.h"
#include "tests/fuzz/checks.h"
#include "vm/wasm.h"

namespace orrery::tests {
namespace {

std::string pathFor(std::string_view text) {
  if (text.find("@engee") != std::string_view::npos) return "fuzz.ngpc";
  return text.find("@model") != std::string_view::npos ? "fuzz.jl" : "fuzz.mo";
}

void checkCompilation(const std::string& text) {
  // As on the page, the built-in library is parsed once and the user's text comes and goes.
  static MemoryFiles files;
  static syntax::Sources sources(files);
  const std::string path = pathFor(text);
  sources.setFile(path, text);
  Diagnostics diagnostics;
  try {
    // A native build interprets the program, and would never emit it.
    if (const auto compiled = service::compile(sources, {}, diagnostics))
      vm::emitWasm(compiled->executable->program().code);
  } catch (const Error& error) {
    diagnostics.add(error.diagnostic);
  }
  checkDiagnostics(diagnostics.all());
  sources.removeFile(path);
}

}  // namespace
}  // namespace orrery::tests

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  orrery::tests::checkCompilation({data, size});
  return 0;
}
