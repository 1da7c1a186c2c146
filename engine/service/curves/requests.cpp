#include "service/curves/requests.h"

#include <nlohmann/json.hpp>

#include "service/bytes.h"
#include "service/curves/solution.h"
#include "service/curves/spectrum.h"

namespace orrery::service {
namespace {

Json answerSpectrum(const Json& request, Run& run, std::string& data) {
  const auto given = [&](const char* key) {
    return request.contains(key) ? std::optional(request[key].get<double>()) : std::nullopt;
  };
  const Spectrum spectrum = spectrumOf(run, {textIn(request, "variable"), given("from"), given("to"),
                                             given("fundamental"), request.value("quick", false)});
  appendBytes(data, spectrum.frequency);
  appendBytes(data, spectrum.amplitude);
  Json json = {
      {"from", spectrum.from}, {"to", spectrum.to}, {"confirmed", spectrum.confirmed}, {"remarks", spectrum.remarks}};
  if (spectrum.thd) json["thd"] = *spectrum.thd;
  return json;
}

}  // namespace

std::optional<Json> askCurves(const std::string& call, const Json& request, Run& run, std::string& data) {
  if (call == "spectrum") return answerSpectrum(request, run, data);
  if (call != "measure") return std::nullopt;
  std::vector<Measurement> measurements;
  for (const Json& given : request.at("measurements")) measurements.push_back(measurementIn(given));
  appendBytes(data, measureSolution(run, measurements));
  return Json();
}

}  // namespace orrery::service
