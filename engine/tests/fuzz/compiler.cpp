// The stages of service/pipeline.cpp, without the runtime and the service that it would bring into the build.
#include "codegen/system/generate.h"
#include "flat/flatten.h"
#include "flat/simulatable.h"
#include "service/editor/unknown_names.h"
#include "structure/sorted_system.h"
#include "tests/fuzz/checks.h"
#include "vm/wasm.h"

namespace orrery::tests {
namespace {

class NoFiles final : public FileSystem {
 public:
  std::optional<std::string> read(const std::string& /*path*/) override { return std::nullopt; }
  std::vector<std::string> list(const std::string& /*folder*/) override { return {}; }
};

std::string pathFor(std::string_view text) {
  if (text.find("@engee") != std::string_view::npos) return "fuzz.ngpc";
  return text.find("@model") != std::string_view::npos ? "fuzz.jl" : "fuzz.mo";
}

void compileLastModel(syntax::Sources& sources, Diagnostics& diagnostics) {
  if (!sources.syntaxErrors().empty()) return;
  const std::vector<std::string> models = flat::simulatableClasses(sources);
  if (models.empty()) return;
  externals::Context context;
  context.readFile = [&](const std::string& path) { return sources.readResource(path); };

  const flat::Model model = flat::flatten(sources, models.back(), {}, context, diagnostics);
  if (diagnostics.hasErrors()) return;
  flat::scalar::System system = flat::scalar::scalarize(model, context);
  if (diagnostics.hasErrors()) return;
  structure::SortedSystem sorted = structure::sort(std::move(system), diagnostics);
  if (!diagnostics.hasErrors()) vm::emitWasm(codegen::generate(sorted)->code);
}

void checkCompilation(const std::string& text) {
  // As on the page, the built-in library is parsed once and the user's text comes and goes.
  static NoFiles files;
  static syntax::Sources sources(files);
  const std::string path = pathFor(text);
  sources.setFile(path, text);
  Diagnostics diagnostics;
  try {
    compileLastModel(sources, diagnostics);
  } catch (const Error& error) {
    diagnostics.add(error.diagnostic);
    service::editor::addOtherUnknownNames(sources, diagnostics);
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
