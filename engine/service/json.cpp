#include "service/json.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>
#include <optional>

#include "service/explain/jumps.h"
#include "service/json_list.h"

namespace orrery::service {
namespace {

const char* failureName(Failure failure) {
  switch (failure) {
    case Failure::Model: return "model";
    case Failure::Usage: return "usage";
    case Failure::Run: return "run";
    case Failure::Unsupported: return "unsupported";
    case Failure::Internal: break;
  }
  return "internal";
}

const char* typeName(ir::Scalar scalar) {
  switch (scalar) {
    case ir::Scalar::Real: return "Real";
    case ir::Scalar::Integer: return "Integer";
    case ir::Scalar::Boolean: return "Boolean";
    case ir::Scalar::String: return "String";
    case ir::Scalar::Enumeration: return "Enumeration";
    default: return nullptr;
  }
}

Json message(const std::string& text, SourceRange range) {
  Json json = {{"message", text}};
  if (range) json["range"] = toJson(range);
  return json;
}

Json diagnosticToJson(const Diagnostic& diagnostic) {
  constexpr std::array kSeverities = {"note", "warning", "error"};
  Json json = message(diagnostic.message, diagnostic.range);
  json["severity"] = kSeverities.at(static_cast<std::size_t>(diagnostic.severity));
  json["failure"] = failureName(diagnostic.failure);
  json["code"] = diagnostic.code.name();
  if (!diagnostic.instance.empty()) json["instance"] = diagnostic.instance;
  json["notes"] = each(diagnostic.notes, [](const Note& note) { return message(note.message, note.range); });
  json["fixes"] = toJson(diagnostic.fixes);
  json["text"] = render(diagnostic);
  return json;
}

Json axisToJson(const Axis& axis) {
  Json json = {{"label", axis.label}, {"unit", axis.unit}, {"log", axis.log}};
  if (axis.min) json["min"] = *axis.min;
  if (axis.max) json["max"] = *axis.max;
  return json;
}

Json plotToJson(const Plot& plot) {
  const auto curve = [](const PlotCurve& c) { return Json{{"x", c.x}, {"y", c.y}, {"legend", c.legend}}; };
  return {{"title", plot.title},
          {"x", axisToJson(plot.x)},
          {"y", axisToJson(plot.y)},
          {"curves", each(plot.curves, curve)}};
}

Json figureToJson(const Figure& figure) {
  return {{"title", figure.title},
          {"caption", figure.caption},
          {"preferred", figure.preferred},
          {"plots", each(figure.plots, plotToJson)}};
}

Json variableToJson(const Model& model, int index) {
  constexpr std::array kKinds = {"state", "algebraic", "discrete", "parameter", "constant"};
  const flat::Variable& variable = model.flat().variables[index];
  Json json;
  json["name"] = variable.name;
  json["dimensions"] = variable.type.dims;
  json["type"] = typeName(variable.type.scalar);
  json["kind"] = kKinds.at(static_cast<std::size_t>(model.kind(index)));
  json["description"] = variable.description;
  json["unit"] = variable.unit.str();
  json["displayUnit"] = variable.displayUnit.str();
  if (variable.isDifference) json["difference"] = true;
  json["protected"] = variable.isProtected;
  if (variable.causality != flat::Causality::None) {
    json["causality"] = variable.causality == flat::Causality::Input ? "input" : "output";
  }
  json["settable"] = model.isSettable(index);
  json["tunable"] = model.isTunable(index);
  if (const auto value = model.value(index)) {
    json["values"] = variable.type.scalar == ir::Scalar::String ? Json(value->strings) : Json(value->numbers);
  }
  const auto addBound = [&](const char* key, const ir::Expr* bound) {
    const auto value = bound != nullptr ? model.value(*bound) : std::nullopt;
    if (value && !value->numbers.empty() && std::isfinite(value->asNumber())) json[key] = value->asNumber();
  };
  addBound("min", variable.min);
  addBound("max", variable.max);
  if (const ir::Enumeration* type = variable.type.enumeration) {
    json["enumeration"] = {{"name", type->name}, {"literals", each(type->literals, [](Name n) { return n.str(); })}};
  }
  return json;
}

}  // namespace

Json toJson(SourceRange range) {
  if (!range) return nullptr;
  const Position begin = range.file->position(range.begin);
  const Position end = range.file->position(range.end);
  return {{"file", range.file->path()},
          {"line", begin.line},
          {"column", begin.column},
          {"endLine", end.line},
          {"endColumn", end.column}};
}

Json toJson(const std::vector<Fix>& edits) {
  return each(edits, [](const Fix& edit) {
    return Json{{"range", toJson(edit.range)}, {"replacement", edit.replacement}};
  });
}

Json toJson(std::span<const Diagnostic> diagnostics) { return each(diagnostics, diagnosticToJson); }

Json toJson(const runtime::Settings& settings) {
  return {{"startTime", settings.startTime},
          {"stopTime", settings.stopTime},
          {"interval", settings.interval},
          {"tolerance", settings.tolerance},
          {"solver", runtime::solverName(settings.solver)}};
}

Json toJson(const Documentation& documentation) {
  return {{"description", documentation.description},
          {"info", documentation.info},
          {"figures", each(documentation.figures, figureToJson)}};
}

Json toJson(const Scene& scene) {
  const auto shape = [](const Shape& s) {
    return Json{{"path", s.path}, {"type", s.type}, {"quantity", s.quantity}, {"wireframe", s.wireframe}};
  };
  return {{"up", scene.up}, {"shapes", each(scene.shapes, shape)}};
}

Json variablesToJson(const Model& model) {
  Json variables = Json::array();
  for (int index = 0; const flat::Variable& variable : model.flat().variables) {
    const bool shown = typeName(variable.type.scalar) != nullptr && ir::elementCount(variable.type.dims) > 0;
    if (shown && !variable.isHidden) variables.push_back(variableToJson(model, index));
    ++index;
  }
  return variables;
}

Json stepsToJson(Run& run) {
  return each(run.simulation().steps(), [](const runtime::StepSpan& span) {
    return Json{{"time", span.time}, {"shortest", span.shortest}, {"longest", span.longest}, {"count", span.count}};
  });
}

Json eventsToJson(Run& run, Rows numbers) {
  std::span<const runtime::Event> events = run.simulation().events();
  events = events.first(std::min(numbers.to, events.size()));
  return each(events.subspan(std::min(numbers.from, events.size())), [&](const runtime::Event& event) {
    const SourceRange range = event.place;
    // To a replay, a change of its inputs is one more scheduled event.
    constexpr std::array kCauses = {"crossing", "time", "stateSelection", "time"};
    Json json = {
        {"time", event.time}, {"cause", kCauses.at(static_cast<std::size_t>(event.cause))}, {"text", range.text()}};
    if (range) json["range"] = toJson(range);
    for (const runtime::Jump& jump : event.jumps) json["jumps"].push_back(jumpToJson(run, jump));
    return json;
  });
}

Json statisticsToJson(Run& run) {
  const Executable& executable = *run.model().compilation().executable;
  const runtime::Statistics statistics = run.simulation().statistics();
  return {{"unknowns", run.model().unknownCount()},
          {"states", executable.stateCount()},
          {"codeBytes", executable.codeBytes()},
          {"steps", statistics.steps},
          {"events", statistics.events},
          {"evaluations", statistics.evaluations},
          {"jacobians", statistics.jacobians},
          {"solver", runtime::solverName(statistics.solver)},
          {"passes", statistics.passes},
          {"totalEvaluations", statistics.totalEvaluations}};
}

Json progressToJson(Run& run, runtime::Status status) {
  constexpr std::array kStatuses = {"running", "done", "failed"};
  const runtime::Simulation& simulation = run.simulation();
  Json json = {{"status", kStatuses.at(static_cast<std::size_t>(status))},
               {"time", simulation.time()},
               {"rows", run.times().size()},
               {"pass", simulation.pass()},
               {"confirming", simulation.confirming()},
               {"diagnostics", toJson(run.takeDiagnostics())},
               {"output", run.takeOutput()}};
  const std::optional<runtime::Confirmation>& confirmation = simulation.confirmation();
  if (!confirmation) return json;
  const bool confirmed = confirmation->doubt == runtime::Doubt::None;
  Json& verdict = json["confirmation"];
  verdict = {{"confirmed", confirmed}, {"errorEstimate", confirmation->error}, {"until", confirmation->until}};
  if (!confirmed) verdict["reason"] = confirmation->doubt == runtime::Doubt::Sensitive ? "sensitive" : "budget";
  if (const auto quantity = run.model().compilation().executable->quantityAt(confirmation->slot))
    verdict["variable"] = run.model().names().spell(*quantity);
  return json;
}

std::string textIn(const Json& request, const char* key) { return request.at(key).get<std::string>(); }

std::optional<double> numberIn(const Json& request, const char* key) {
  return request.contains(key) ? std::optional(request[key].get<double>()) : std::nullopt;
}

}  // namespace orrery::service
