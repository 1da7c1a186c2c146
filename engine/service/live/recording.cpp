#include "service/live/recording.h"

#include <fmt/core.h>

#include <cmath>
#include <functional>
#include <nlohmann/json.hpp>

namespace orrery::service {
namespace {

void requireWhole(bool holds) {
  if (!holds) failUsage("the recording is damaged");
}

void requireInOrder(const std::vector<std::vector<double>>& rows, double startTime) {
  for (double last = startTime; const std::vector<double>& row : rows) {
    requireWhole(!row.empty() && row[0] >= last);
    last = row[0];
  }
}

/// Nothing unless it is one number that varies.
std::optional<vm::Reading> variableNamed(const Model& model, const std::string& name) {
  const auto found = model.names().find(name);
  const auto reading =
      found && found->size() == 1 ? model.compilation().executable->reading(found->front()) : std::nullopt;
  return reading && reading->varies ? reading : std::nullopt;
}

void addChanges(const Recording& recording, const Settables& settables, runtime::Script& script) {
  requireInOrder(recording.changes, recording.startTime);
  for (const std::vector<double>& row : recording.changes) {
    requireWhole(row.size() >= 3 && row.size() % 2 == 1);
    runtime::Change& change = script.changes.emplace_back(runtime::Change{row[0]});
    for (std::size_t k = 1; k < row.size(); k += 2) {
      requireWhole(row[k] >= 0 && row[k] < static_cast<double>(recording.inputs.size()) &&
                   row[k] == std::floor(row[k]));
      const std::string& name = recording.inputs[static_cast<std::size_t>(row[k])];
      if (name.starts_with('$') && settables.inlet(name) == nullptr)
        failUsage("the recording pulls on a body that the model no longer has");
      settables.require(change, name, row[k + 1]);
    }
  }
}

void addCheckpoints(const Recording& recording, const Model& model, runtime::Script& script) {
  requireInOrder(recording.checkpoints, recording.startTime);
  std::vector<std::size_t> columns;
  for (std::size_t k = 0; k < recording.states.size(); ++k) {
    const std::optional<vm::Reading> reading = variableNamed(model, recording.states[k]);
    if (!reading) continue;
    script.checked.push_back(*reading);
    columns.push_back(k + 1);
  }
  for (const std::vector<double>& row : recording.checkpoints) {
    script.checkpoints.push_back({row[0], {}});
    for (const std::size_t column : columns) script.checkpoints.back().values.push_back(row[column]);
  }
  script.ofSameModel = recording.model == fingerprintOf(model);
}

}  // namespace

std::string fingerprintOf(const Model& model) {
  return fmt::format("{:x}", std::hash<std::string>()(flat::toModelica(model.flat())));
}

runtime::Script startOf(const Recording& recording, const Model& model, const Settables& settables) {
  runtime::Script script;
  script.automaticSeed = recording.seed;
  runtime::Change inputs;
  for (const auto& [name, value] : recording.origin) {
    if (settables.inlet(name) != nullptr) {
      settables.require(inputs, name, value);
    } else if (const std::optional<vm::Reading> reading = variableNamed(model, name)) {
      script.origin[reading->slot] = value / reading->factor;
    }
  }
  script.initial = std::move(inputs.values);
  return script;
}

runtime::Script replayOf(const Recording& recording, const Model& model) {
  const Settables settables(model);
  try {
    runtime::Script script = startOf(recording, model, settables);
    addChanges(recording, settables, script);
    addCheckpoints(recording, model, script);
    return script;
  } catch (Error& error) {
    error.diagnostic.notes.push_back({{}, "so the recording cannot be replayed"});
    throw;
  }
}

Json toJson(const Recording& recording) {
  // Nine digits are finer than any move to a checkpoint, and take half the room in a link.
  std::vector<std::vector<double>> checkpoints = recording.checkpoints;
  for (std::vector<double>& row : checkpoints) {
    for (double& value : std::span(row).subspan(1)) value = std::strtod(fmt::format("{:.9g}", value).c_str(), nullptr);
  }
  Json json = {{"startTime", recording.startTime}, {"stopTime", recording.stopTime}, {"model", recording.model},
               {"seed", recording.seed},           {"inputs", recording.inputs},     {"changes", recording.changes},
               {"states", recording.states},       {"checkpoints", checkpoints}};
  for (const auto& [name, value] : recording.origin) json["origin"][name] = value;
  return json;
}

Recording recordingIn(const Json& json) {
  Recording recording;
  json.at("startTime").get_to(recording.startTime);
  json.at("stopTime").get_to(recording.stopTime);
  json.at("model").get_to(recording.model);
  const double seed = json.at("seed").get<double>();
  requireWhole(std::abs(seed) <= 2147483647);
  recording.seed = static_cast<std::int32_t>(seed);
  json.at("inputs").get_to(recording.inputs);
  json.at("changes").get_to(recording.changes);
  json.at("states").get_to(recording.states);
  json.at("checkpoints").get_to(recording.checkpoints);
  for (const std::vector<double>& row : recording.checkpoints) requireWhole(row.size() == recording.states.size() + 1);
  if (!json.contains("origin")) return recording;
  for (const auto& entry : json["origin"].items()) recording.origin[entry.key()] = entry.value().get<double>();
  return recording;
}

}  // namespace orrery::service
