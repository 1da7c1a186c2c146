// What the tolerances of parameters do to a model's curves and measures, by the Monte Carlo method.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numbers>

#include "service/study/ensemble.h"
#include "service/study/statistics.h"

namespace orrery::service::study {
namespace {

/// The step of SplitMix64 (Steele, Lea and Flood, 2014).
std::uint64_t mix(std::uint64_t z) {
  z += 0x9e3779b97f4a7c15U;
  z = (z ^ (z >> 30U)) * 0xbf58476d1ce4e5b9U;
  z = (z ^ (z >> 27U)) * 0x94d049bb133111ebU;
  return z ^ (z >> 31U);
}

class Distribution {
 public:
  Distribution(const Json& given, std::uint64_t seed) : name(textIn(given, "name")), key_(mix(seed)) {
    const std::string kind = textIn(given, "distribution");
    isNormal_ = kind == "normal";
    if (!isNormal_ && kind != "uniform") failUsage(fmt::format("there is no distribution \"{}\"", kind));
    const auto number = [&](const char* key) { return given.at(key).get<double>(); };
    centre = isNormal_ ? number("mean") : (number("low") + number("high")) / 2;
    width_ = isNormal_ ? number("deviation") : number("high") - number("low");
    if (!(width_ >= 0) || !std::isfinite(centre + width_)) {
      failUsage(fmt::format(isNormal_ ? "the standard deviation of '{}' must not be negative"
                                      : "the low end of '{}' must not be above its high end",
                            name));
    }
    for (const char letter : name) key_ = mix(key_ + static_cast<unsigned char>(letter));
  }

  double draw(std::size_t run) const {
    const auto uniform = [&](std::uint64_t k) {
      return (static_cast<double>(mix(mix(2 * static_cast<std::uint64_t>(run) + k) ^ key_) >> 12U) + 0.5) * 0x1p-52;
    };
    if (!isNormal_) return centre + width_ * (uniform(0) - 0.5);
    return centre + width_ * std::sqrt(-2 * std::log(uniform(0))) * std::cos(2 * std::numbers::pi * uniform(1));
  }

  std::string name;
  double centre = 0;

 private:
  std::uint64_t key_;
  bool isNormal_ = false;
  double width_ = 0;
};

class Sample final : public Ensemble {
 public:
  Sample(Compiler& compiler, Setup setup, Model model, const Design& design, const Json& question,
         std::vector<Distribution> distributions)
      : Ensemble(compiler, std::move(setup), std::move(model), design, question),
        distributions_(std::move(distributions)) {}

 private:
  Point pointOf(std::size_t run) const override {
    Point point;
    for (const Distribution& each : distributions_) point.push_back(each.draw(run));
    return point;
  }

  Json spreadOf(std::size_t number, std::string& data) const {
    const std::vector<double> values = column(number);
    const Summary summary = summarize(values);
    Json spread = {{"values", attach(data, values)},
                   {"mean", summary.mean},
                   {"deviation", summary.deviation},
                   {"histogram", {{"low", summary.low}, {"high", summary.high}, {"counts", summary.counts}}}};
    const Limit& limit = gauge_.limits()[number];
    if (!limit.isSet()) return spread;
    double made = 0;
    double met = 0;
    for (std::size_t run = 0; run < runCount(); ++run) {
      made += isMade(run) ? 1 : 0;
      met += limit.excess(values[run]) <= 0 ? 1 : 0;
    }
    const auto [low, high] = shareInterval(met, made);
    spread["meets"] = {{"share", met / made}, {"interval", Json::array({low, high})}};
    return spread;
  }

  Json bandOf(std::size_t curve, std::string& data) const {
    constexpr std::array kNames = {"least", "low", "median", "high", "greatest"};
    constexpr std::array kShares = {0.0, 0.025, 0.5, 0.975, 1.0};
    std::array<std::vector<double>, kShares.size()> edges;
    for (std::size_t row = 0; row < times_.size(); ++row) {
      const std::vector<double> found =
          quantiles(column(gauge_.limits().size() + curve * times_.size() + row), kShares);
      for (std::size_t k = 0; k < edges.size(); ++k) edges[k].push_back(found[k]);
    }
    Json band = {{"variable", curves_[curve]}};
    for (std::size_t k = 0; k < edges.size(); ++k) band[kNames[k]] = attach(data, edges[k]);
    return band;
  }

  Json answer(std::string& data) const override {
    Json sample = {{"parameters", Json::array()}, {"spreads", Json::array()}, {"bands", Json::array()}};
    for (const Distribution& each : distributions_) {
      std::vector<double> values(runCount());
      for (std::size_t run = 0; run < runCount(); ++run) values[run] = each.draw(run);
      sample["parameters"].push_back(attach(data, values));
    }
    for (std::size_t k = 0; k < gauge_.limits().size(); ++k) sample["spreads"].push_back(spreadOf(k, data));
    for (std::size_t k = 0; k < curves_.size(); ++k) sample["bands"].push_back(bandOf(k, data));
    sample["time"] = attach(data, times_);
    return sample;
  }

  std::vector<Distribution> distributions_;
};

}  // namespace

std::unique_ptr<Study> makeSample(Compiler& compiler, Setup setup, const Json& question) {
  constexpr double kLargestSeed = 0x1p53;
  const double seed = question.value("seed", 1.0);
  if (!(seed >= 0 && seed <= kLargestSeed) || seed != std::floor(seed))
    failUsage("the seed must be a whole number, from 0");
  Ensemble::Design design{.runs = countIn(question, "runs"),
                          .curves = question.value("curves", std::vector<std::string>())};
  for (const Json& each : question.value("measurements", Json::array())) design.limits.push_back(limitIn(each));
  if (question.at("vary").empty()) failUsage("name at least one parameter to vary");

  Model model = compiler.reuse(setup.request);
  std::vector<Distribution> distributions;
  for (const Json& each : question["vary"]) {
    const Distribution& added = distributions.emplace_back(each, static_cast<std::uint64_t>(seed));
    design.varied.emplace_back(describeVaried(model, added.name)).value = added.centre;
  }
  return std::make_unique<Sample>(compiler, std::move(setup), std::move(model), design, question,
                                  std::move(distributions));
}

}  // namespace orrery::service::study
