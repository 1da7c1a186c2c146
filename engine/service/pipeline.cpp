#include "service/pipeline.h"

#include <fmt/core.h>

#include <new>
#include <utility>

#include "codegen/system/generate.h"
#include "externals/c_code.h"
#include "flat/scalar/system.h"
#include "flat/simulatable.h"
#include "service/editor/unknown_names.h"
#include "service/live/zero_parameters.h"
#include "structure/sorted_system.h"
#include "syntax/document.h"

namespace orrery::service {
namespace {

std::string chosenModel(syntax::Sources& sources, const Request& request) {
  if (!request.model.empty()) return request.model;
  const std::vector<std::string> candidates = flat::simulatableClasses(sources);
  if (candidates.empty()) fail("no-model", {}, "there is no model or block to simulate");
  return candidates.back();
}

/// Compiling goes on past an error that is confined to one model. If it then fails, that error is the likely cause.
void preferSyntaxErrors(syntax::Sources& sources, Diagnostics& diagnostics) {
  Diagnostics errors;
  for (const syntax::Document* document : sources.userDocuments()) {
    for (const Diagnostic& error : document->errors) errors.add(error);
  }
  if (errors.hasErrors()) diagnostics = std::move(errors);
}

/// C functions are found as the model is typed, and some are called meanwhile. They share their state, so the work
/// starts again when it needs one that was not compiled with the others.
void flattenWithCCode(syntax::Sources& sources, const std::string& model, Compilation& out, Diagnostics& diagnostics) {
  externals::CCode* code = out.context.cCode.get();
  const auto settles = [&] { return code == nullptr || code->settle(out.context); };
  for (const Diagnostics before = diagnostics;; diagnostics = before, out.context.objects.clear()) {
    try {
      out.flat = flat::flatten(sources, model, out.request.parameters, out.context, diagnostics, out.request.steering);
      if (settles()) break;
    } catch (const Error&) {
      if (settles()) throw;
    }
  }
  if (code == nullptr || code->functions().empty()) return;
  out.environment.cCode = out.context.cCode;
  if (out.request.lastStage != Stage::Flat && !diagnostics.hasErrors()) code->build();
}

/// A text need not say that it is for an older library, so that is tried once it has failed.
void flatten(syntax::Sources& sources, Compilation& out, Diagnostics& diagnostics) {
  const Diagnostics before = diagnostics;
  std::optional<Diagnostic> failure;
  do {
    diagnostics = before;
    failure.reset();
    try {
      const std::string model = chosenModel(sources, out.request);
      out.environment.readFile = [&sources, model](const std::string& path) {
        return sources.readResource(path, model);
      };
      out.context.readFile = out.environment.readFile;
      flattenWithCCode(sources, model, out, diagnostics);
    } catch (const Error& error) {
      failure = error.diagnostic;
    }
  } while ((failure || diagnostics.hasErrors()) && sources.convertOldNames());
  for (Diagnostic& warning : sources.versionWarnings()) diagnostics.add(std::move(warning));
  if (failure) throw Error(*failure);
}

void runStages(syntax::Sources& sources, Compilation& out, Diagnostics& diagnostics) {
  const Request& request = out.request;
  const auto stopsAfter = [&](Stage stage) { return stage == request.lastStage || diagnostics.hasErrors(); };

  for (Diagnostic& error : sources.syntaxErrors()) diagnostics.add(std::move(error));
  if (request.strict) preferSyntaxErrors(sources, diagnostics);
  if (diagnostics.hasErrors()) return;

  flatten(sources, out, diagnostics);
  if (stopsAfter(Stage::Flat)) return;

  if (request.perturb) out.perturbed = request.perturb(out.flat);
  out.scalar = std::make_shared<flat::scalar::System>(flat::scalar::scalarize(out.flat, out.context, {out.perturbed}));
  if (stopsAfter(Stage::Scalar)) return;

  out.sorted = std::make_shared<structure::SortedSystem>(structure::sort(std::move(*out.scalar), diagnostics));
  out.scalar = out.sorted->system;
  if (stopsAfter(Stage::Sorted)) return;
  if (request.steering != flat::Steering::None) keepProductsWithZeros(out);

  out.executable = std::make_shared<Executable>(codegen::generate(*out.sorted), request.executor);
}

}  // namespace

Stage stageNamed(std::string_view name) {
  if (name == "flat") return Stage::Flat;
  if (name == "scalar") return Stage::Scalar;
  if (name == "sorted") return Stage::Sorted;
  if (name == "program") return Stage::Program;
  failUsage(fmt::format("there is no stage \"{}\"; the stages are flat, scalar, sorted and program", name));
}

std::shared_ptr<Compilation> compile(syntax::Sources& sources, const Request& request, Diagnostics& diagnostics) {
  auto compilation = std::make_shared<Compilation>();
  compilation->request = request;
  if (request.strict) diagnostics.beStrict();
  if (externals::CHost::installed != nullptr) compilation->context.cCode = std::make_shared<externals::CCode>();
  try {
    runStages(sources, *compilation, diagnostics);
  } catch (...) {
    diagnostics.add(currentFailure());
    editor::addOtherUnknownNames(sources, diagnostics);
  }
  if (diagnostics.hasErrors()) {
    preferSyntaxErrors(sources, diagnostics);
    return nullptr;
  }
  compilation->texts = sources.retain();
  return compilation;
}

std::shared_ptr<Compilation> compileOrRefuse(syntax::Sources& sources, const Request& request,
                                             Diagnostics& diagnostics) {
  auto compilation = compile(sources, request, diagnostics);
  if (!compilation) throw Refusal{diagnostics};
  return compilation;
}

std::shared_ptr<Compilation> compileToRun(syntax::Sources& sources, Request request, Diagnostics& diagnostics) {
  if (request.steering == flat::Steering::InputsAndGrabbing) {
    if (auto compilation = compile(sources, request, diagnostics)) return compilation;
    request.steering = flat::Steering::Inputs;
    diagnostics = {};
  }
  return compileOrRefuse(sources, request, diagnostics);
}

std::string dump(const Compilation& compilation) {
  if (compilation.executable) return codegen::dump(compilation.executable->program().code);
  if (compilation.sorted) return structure::dump(*compilation.sorted);
  if (compilation.scalar) return flat::scalar::dump(*compilation.scalar);
  return flat::toModelica(compilation.flat);
}

Diagnostic currentFailure() {
  try {
    throw;
  } catch (const Error& error) {
    return error.diagnostic;
  } catch (const std::bad_alloc&) {
    return {"memory-limit", {}, "the model is past the limit of the engine's memory"};
  } catch (const std::exception& error) {
    return {
        .code = "internal", .message = fmt::format("a bug in Orrery: {}", error.what()), .failure = Failure::Internal};
  }
}

}  // namespace orrery::service
