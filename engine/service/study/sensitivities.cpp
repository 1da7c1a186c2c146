// Which parameters matter to a curve.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "service/study/gauge.h"
#include "service/study/slopes.h"
#include "service/study/study.h"

namespace orrery::service::study {
namespace {

constexpr std::size_t kMostParameters = 2000;
constexpr std::size_t kMostSensitivities = 20'000'000;
constexpr std::size_t kMostCurves = kMostSensitivities / 1000;

/// Those that the user wrote come first. One that is zero has no relative change.
std::vector<std::string> ownParameters(const Model& model) {
  std::vector<std::string> names;
  for (const bool users : {true, false}) {
    for (int index = 0; index < std::ssize(model.flat().variables); ++index) {
      const flat::Variable& variable = model.flat().variables[index];
      if (variable.type.scalar != ir::Scalar::Real || variable.isHidden || !model.isTunable(index)) continue;
      if (variable.binding->variability != ir::Variability::Constant || isUserText(variable.binding->range) != users)
        continue;
      const std::vector<double> values = model.value(index).value_or(ir::Value()).numbers;
      for (int k = 0; k < std::ssize(values); ++k) {
        if (values[k] != 0 && std::abs(values[k]) < 1e30) names.push_back(variable.elementName(k));
      }
    }
  }
  return names;
}

std::vector<Varied> parametersIn(const Json& question, const Model& model, std::vector<Diagnostic>& warnings) {
  const bool named = question.contains("parameters");
  auto names = named ? question["parameters"].get<std::vector<std::string>>() : ownParameters(model);
  const std::size_t variables = std::clamp<std::size_t>(question.at("variables").size(), 1, kMostCurves);
  const std::size_t room = std::min(kMostParameters, kMostCurves / variables);
  if (!named && names.size() > room) {
    warnings.push_back({"ignored",
                        {},
                        fmt::format("only the first {} of {} parameters are ranked; {} and those after it are left out",
                                    room, names.size(), names[room])});
    names.resize(room);
  }
  if (names.size() > kMostParameters)
    failUsage(fmt::format("sensitivities can be taken to up to {} parameters", kMostParameters));
  std::vector<Varied> varied;
  for (const std::string& name : names) {
    Varied& added = varied.emplace_back(describeVaried(model, name));
    // A value outside its bounds is still the one that is asked about.
    if (added.value < added.low || added.value > added.high || added.low == added.high) {
      added.low = -HUGE_VAL;
      added.high = HUGE_VAL;
    }
  }
  return varied;
}

class Sensitivities final : public Study {
 public:
  Sensitivities(Compiler& compiler, Setup setup, const Model& model, const Json& question)
      : Study(compiler, question),
        trials_(compiler, tally_, std::move(setup), model, parametersIn(question, model, diagnostics_),
                question.at("variables").get<std::vector<std::string>>()),
        gauge_(trials_, {}),
        point_(presentValues(trials_.varied())) {
    if (trials_.variables().empty()) failUsage("name at least one variable");
    if (curveCount() > kMostCurves) failUsage("these are too many variables and parameters; ask for fewer at a time");
  }

 private:
  std::size_t curveCount() const { return trials_.variables().size() * std::max<std::size_t>(point_.size(), 1); }

  void step() override {
    if (times_.empty()) {
      gauge_.placeRows(point_, std::min(kMostRows, kMostSensitivities / curveCount()), quick_);
      reference_ = quick_ ? gauge_.run(point_) : gauge_.calibrate(point_);
      if (reference_.failure) throw Error(*reference_.failure);
      if (gauge_.aliasing()) diagnostics_.push_back(*gauge_.aliasing());
    } else if (slopes_.byParameter.size() < point_.size()) {
      // Slopes take on more of a run's error than values do.
      const Manner manner{.level = gauge_.fineness.level + (quick_ ? 0 : 1), .times = times_};
      if (!extendSlopes(slopes_, trials_, point_, manner, SlopeMethod::Checked)) throw Error(*tally_.firstFailure);
    } else {
      if (!slopes_.settled) {
        diagnostics_.push_back({"unconfirmed",
                                {},
                                "some sensitivities are not confirmed: the curve does not change smoothly with every "
                                "parameter"});
      }
      hasNews_ = true;
      finish(reference_.confirmed && slopes_.settled, reference_.diagnostics);
    }
  }

  void describe(Json& progress) const override {
    progress["fraction"] = static_cast<double>(slopes_.byParameter.size() + 1) / static_cast<double>(point_.size() + 1);
  }

  Json answer(std::string& data) const override {
    Json all = Json::array();
    for (std::size_t v = 0; v < trials_.variables().size(); ++v) {
      const auto slopesOf = [&](std::size_t k) {
        return std::span(slopes_.byParameter[k]).subspan(v * times_.size(), times_.size());
      };
      const double range = rangeOf(reference_.columns[v]);
      const auto [low, high] = std::ranges::minmax(reference_.columns[v]);
      // A flat curve has no range, so its size stands in.
      const double size = high - low < range ? std::max(high, -low) : range;
      std::vector<std::pair<double, std::size_t>> ranking;
      for (std::size_t k = 0; k < point_.size(); ++k) {
        const double rms = measure({Measure::Rms, {}, {}, {}, {}, {}}, {times_, slopesOf(k)}, {});
        ranking.emplace_back(size > 0 && rms > 0 ? -rms * std::abs(point_[k]) / size : -0.0, k);
      }
      std::ranges::sort(ranking);
      for (const auto& [rank, k] : ranking) {
        all.push_back({{"variable", trials_.variables()[v]},
                       {"parameter", trials_.varied()[k].name},
                       {"slopes", attach(data, slopesOf(k))},
                       {"influence", -rank}});
      }
    }
    return {{"time", attach(data, times_)}, {"sensitivities", std::move(all)}, {"exact", slopes_.exact}};
  }

  Trials trials_;
  Gauge gauge_;
  Point point_;
  Trace reference_;
  const std::vector<double>& times_ = gauge_.times();
  Slopes slopes_;
};

}  // namespace

std::unique_ptr<Study> makeSensitivities(Compiler& compiler, Setup setup, const Json& question) {
  const Model model = compiler.compile(setup.request);
  return std::make_unique<Sensitivities>(compiler, std::move(setup), model, question);
}

}  // namespace orrery::service::study
