#include <cmath>
#include <nlohmann/json.hpp>
#include <numbers>

#include "service/json_list.h"
#include "service/linear/analysis.h"

namespace orrery::service::linear {
namespace {

Json matrixJson(const std::vector<double>& entries, std::size_t rows) {
  Json matrix = Json::array();
  const std::size_t columns = rows > 0 ? entries.size() / rows : 0;
  for (std::size_t i = 0; i < rows; ++i) {
    matrix.push_back(std::vector<double>(entries.data() + i * columns, entries.data() + (i + 1) * columns));
  }
  return matrix;
}

Json rootsJson(const std::vector<Complex>& roots) {
  Json pairs = Json::array();
  for (const Complex root : roots) pairs.push_back({root.real(), root.imag()});
  return pairs;
}

Json modesJson(const std::vector<Complex>& roots) {
  Json modes = Json::array();
  for (const Complex root : roots) {
    modes.push_back({{"frequency", std::abs(root)}, {"damping", root == 0.0 ? 0 : 0 - root.real() / std::abs(root)}});
  }
  return modes;
}

Json responseJson(const std::vector<FrequencyPoint>& response) {
  Json columns = {{"frequency", Json::array()}, {"gain", Json::array()}, {"phase", Json::array()}};
  for (const FrequencyPoint& point : response) {
    columns["frequency"].push_back(point.frequency);
    columns["gain"].push_back(point.gain);
    columns["phase"].push_back(point.phase);
  }
  return columns;
}

Json stepJson(const StepResponse& step) {
  Json json = {{"time", step.times}, {"value", step.values}};
  if (const auto& settling = step.settling) {
    json["settling"] = {{"finalValue", settling->finalValue},
                        {"overshoot", settling->overshoot},
                        {"riseTime", settling->riseTime},
                        {"settlingTime", settling->settlingTime}};
  }
  return json;
}

Json locusJson(const RootLocus& locus) {
  const auto critical = [](const FrequencyPoint& point) {
    return Json{{"frequency", point.frequency}, {"value", 1 / point.gain}};
  };
  return {
      {"gains", locus.gains}, {"poles", each(locus.poles, rootsJson)}, {"critical", each(locus.critical, critical)}};
}

}  // namespace

Question questionIn(const Json& request) {
  using Names = std::vector<std::string>;
  Question question{request.value("from", Names()), request.value("to", Names()), request.value("loop", "")};
  if (request.contains("at")) question.time = request["at"].get<double>();
  question.steady = request.value("steady", false);
  return question;
}

Json toJson(const Analysis& analysis) {
  using std::numbers::pi;
  const Linearization& system = analysis.system;
  Json json = {{"states", analysis.states},
               {"inputs", analysis.inputs},
               {"outputs", analysis.outputs},
               {"operatingPoint", system.point},
               {"A", matrixJson(system.a, analysis.states.size())},
               {"B", matrixJson(system.b, analysis.states.size())},
               {"C", matrixJson(system.c, analysis.outputs.size())},
               {"D", matrixJson(system.d, analysis.outputs.size())},
               {"poles", rootsJson(analysis.poles)},
               {"modes", modesJson(analysis.poles)},
               {"zeros", rootsJson(analysis.transfer.zeros)},
               {"transferPoles", rootsJson(analysis.transfer.poles)},
               {"gain", analysis.transfer.gain},
               {"response", responseJson(analysis.response)},
               {"step", stepJson(analysis.step)}};
  json["zeroModes"] = modesJson(analysis.transfer.zeros);
  json["held"] = {{"delayed", analysis.held.delayed}, {"discrete", analysis.held.discrete}};
  if (!analysis.locus.gains.empty()) json["rootLocus"] = locusJson(analysis.locus);
  if (const auto corner = cornerOf(analysis.transfer, analysis.response)) json["bandwidth"] = corner->frequency;
  if (const auto& point = analysis.margins.gainCrossover) {
    json["phaseMargin"] = {{"frequency", point->frequency}, {"value", std::remainder(point->phase + pi, 2 * pi)}};
  }
  if (const auto& point = analysis.margins.phaseCrossover) {
    json["gainMargin"] = {{"frequency", point->frequency}, {"value", 1 / point->gain}};
  }
  return json;
}

}  // namespace orrery::service::linear
