#include <cmath>
#include <nlohmann/json.hpp>
#include <numbers>

#include "service/json.h"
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

/// Those of a sampled system are in z.
Json rootsJson(const std::vector<Complex>& roots, double period) {
  constexpr double kRounding = 1e-12;
  Json pairs = Json::array();
  for (const Complex root : roots) {
    const double shifted = std::abs(1.0 + root) > kRounding ? 1 + root.real() : 0;
    pairs.push_back({period > 0 ? shifted : root.real(), root.imag()});
  }
  return pairs;
}

Json modesJson(const std::vector<Complex>& roots, double period) {
  Json modes = Json::array();
  for (const Json& pair : rootsJson(roots, period)) {
    const Complex root = continuousRoot(roots[modes.size()], period);
    if (period > 0 && pair == Json{0.0, 0.0}) {
      modes.push_back({{"frequency", nullptr}, {"damping", 1}});
    } else {
      modes.push_back({{"frequency", std::abs(root)}, {"damping", root == 0.0 ? 0 : 0 - root.real() / std::abs(root)}});
    }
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

Json locusJson(const RootLocus& locus, double period) {
  const auto critical = [](const FrequencyPoint& point) {
    return Json{{"frequency", point.frequency}, {"value", 1 / point.gain}};
  };
  return {{"gains", locus.gains},
          {"poles", each(locus.poles, [&](const auto& poles) { return rootsJson(poles, period); })},
          {"critical", each(locus.critical, critical)}};
}

}  // namespace

Question questionIn(const Json& request) {
  using Names = std::vector<std::string>;
  Question question{request.value("from", Names()), request.value("to", Names()), request.value("loop", "")};
  question.time = numberIn(request, "at");
  question.steady = request.value("steady", false);
  return question;
}

Json toJson(const Analysis& analysis) {
  using std::numbers::pi;
  const Linearization& system = analysis.system;
  const Transfer& transfer = analysis.transfer;
  const Transfer product = transfer.irrational ? Transfer() : transfer;
  const double period = transfer.period;
  Json json = {{"states", analysis.states},
               {"inputs", analysis.inputs},
               {"outputs", analysis.outputs},
               {"operatingPoint", system.point},
               {"A", matrixJson(system.a, analysis.states.size())},
               {"B", matrixJson(system.b, analysis.states.size())},
               {"C", matrixJson(system.c, analysis.outputs.size())},
               {"D", matrixJson(system.d, analysis.outputs.size())},
               {"poles", rootsJson(analysis.poles, period)},
               {"modes", modesJson(analysis.poles, period)},
               {"zeros", rootsJson(product.zeros, period)},
               {"transferPoles", rootsJson(product.poles, period)},
               {"gain", product.gain},
               {"response", responseJson(analysis.response)},
               {"step", stepJson(analysis.step)}};
  json["zeroModes"] = modesJson(product.zeros, period);
  if (period > 0) json["period"] = period;
  if (product.gainDecades != 0) json["gainDecades"] = product.gainDecades;
  if (product.delay > 0) json["delay"] = product.delay;
  if (transfer.irrational) json["responseOnly"] = true;
  json["held"] = {{"delayed", analysis.held.delayed}, {"discrete", analysis.held.discrete}};
  if (!analysis.locus.gains.empty()) json["rootLocus"] = locusJson(analysis.locus, period);
  if (const auto corner = cornerOf(transfer, analysis.response)) json["bandwidth"] = corner->frequency;
  if (const auto& point = analysis.margins.gainCrossover) {
    json["phaseMargin"] = {{"frequency", point->frequency}, {"value", std::remainder(point->phase + pi, 2 * pi)}};
  }
  if (const auto& point = analysis.margins.phaseCrossover) {
    json["gainMargin"] = {{"frequency", point->frequency}, {"value", 1 / point->gain}};
  }
  return json;
}

}  // namespace orrery::service::linear
