// A measure over a grid of two parameters.
#include <fmt/core.h>

#include <array>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>

#include "service/study/ensemble.h"

namespace orrery::service::study {
namespace {

using Axes = std::array<std::vector<double>, 2>;

class ParameterMap final : public Ensemble {
 public:
  ParameterMap(Compiler& compiler, Setup setup, Model model, const Design& design, const Json& question, Axes axes)
      : Ensemble(compiler, std::move(setup), std::move(model), design, question), axes_(std::move(axes)) {}

 private:
  Point pointOf(std::size_t run) const override {
    return {axes_[0][run % axes_[0].size()], axes_[1][run / axes_[0].size() % axes_[1].size()]};
  }

  Json answer(std::string& data) const override {
    return {{"x", attach(data, axes_[0])}, {"y", attach(data, axes_[1])}, {"values", attach(data, column(0))}};
  }

  Axes axes_;
};

}  // namespace

std::unique_ptr<Study> makeMap(Compiler& compiler, Setup setup, const Json& question) {
  constexpr std::size_t kMostValues = 1000;
  Model model = compiler.reuse(setup.request);
  Ensemble::Design design{.runs = 1, .limits = {limitIn(question.at("measurement"))}};
  Axes axes;
  for (std::vector<double>& values : axes) {
    const Json& axis = question.at(design.varied.empty() ? "x" : "y");
    Varied& varied = design.varied.emplace_back(describeVaried(model, textIn(axis, "name")));
    setBounds(varied, axis.at("low").get<double>(), axis.at("high").get<double>());
    varied.value = std::midpoint(varied.low, varied.high);
    const std::size_t count = countIn(axis, "count");
    if (count < 2 || count > kMostValues)
      failUsage(fmt::format("a map takes from 2 to {} values of '{}'", kMostValues, varied.name));
    for (std::size_t k = 0; k < count; ++k)
      values.push_back(std::lerp(varied.low, varied.high, static_cast<double>(k) / static_cast<double>(count - 1)));
    design.runs *= count;
  }
  return std::make_unique<ParameterMap>(compiler, std::move(setup), std::move(model), design, question,
                                        std::move(axes));
}

}  // namespace orrery::service::study
