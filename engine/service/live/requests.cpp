#include "service/live/requests.h"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "service/live/grabbing.h"
#include "service/live/input_table.h"

namespace orrery::service {
namespace {

Json progressOf(Live& live) {
  Json json = progressToJson(live.run(), live.status());
  json.erase("pass");
  json.erase("confirming");
  json["firstRow"] = live.firstRow();
  json["rows"] = live.firstRow() + live.run().times().size();
  if (const std::optional<Spring> spring = springOf(live))
    json["spring"] = {{"point", spring->point}, {"target", spring->target}};
  return json;
}

}  // namespace

std::optional<Json> askLive(const std::string& call, const Json& request, Live& live) {
  if (call == "set") {
    Live::Values values;
    for (const auto& entry : request.at("values").items())
      values.emplace_back(entry.key(), entry.value().get<double>());
    return live.set(values);
  }
  if (call == "advance") {
    const Json budget = request.value("milliseconds", Json());
    live.advance(request.at("time").get<double>(), budget.is_null() ? HUGE_VAL : budget.get<double>());
    return progressOf(live);
  }
  if (call == "save") return Json{{"state", live.save()}, {"time", live.time()}};
  if (call == "restore") {
    live.restore(request.at("state").get<int>());
    return progressOf(live);
  }
  if (call == "recording") return toJson(live.recording());
  if (call == "grabbable") return grabbableShapes(live.run().model());
  if (call == "grab") {
    return grab(live, request.at("shape").get<int>(), request.at("point").get<Point>(),
                request.at("frequency").get<double>());
  }
  if (call == "drag") {
    drag(live, request.at("target").get<Point>());
  } else if (call == "release") {
    release(live);
  } else if (call == "drop") {
    live.drop(request.at("state").get<int>());
  } else {
    return std::nullopt;
  }
  return Json();
}

runtime::Script scriptIn(const Json& request, const Model& model, Choices& choices) {
  if (request.contains("input")) {
    const Json& file = request["input"];
    return readInputTable(textIn(file, "path"), textIn(file, "text"), model, model.settings(choices).startTime);
  }
  if (!request.at("settings").contains("recording")) return {};
  const Recording recording = recordingIn(request["settings"]["recording"]);
  // The settings of a workspace still have the start time of the run that this one was carried over from.
  if (recording.origin.empty() && choices.startTime.value_or(recording.startTime) != recording.startTime)
    failUsage(fmt::format("the recording starts at time {}, and so must its replay", recording.startTime));
  choices.startTime = recording.startTime;
  choices.stopTime = choices.stopTime.value_or(recording.stopTime);
  return replayOf(recording, model);
}

}  // namespace orrery::service
