#include "service/study/residuals.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "service/live/input_table.h"
#include "service/study/statistics.h"
#include "service/study/study.h"

namespace orrery::service::study {
namespace {

constexpr std::size_t kMostExperiments = 100;
constexpr double kMostSlopes = 2e7;

Signal signalIn(const Json& given) {
  Signal signal{textIn(given, "variable"), {}, {}};
  const Json& times = given.at("time");
  const Json& values = given.at("values");
  if (times.size() != values.size()) failUsage(fmt::format("'{}' needs as many times as values", signal.name));
  for (std::size_t k = 0; k < times.size(); ++k) {
    if (times[k].is_null() || values[k].is_null()) continue;
    const auto time = times[k].get<double>();
    if (!signal.time.empty() && time < signal.time.back())
      failUsage(fmt::format("the time of '{}' goes back from {} to {}", signal.name, signal.time.back(), time));
    signal.time.push_back(time);
    signal.values.push_back(values[k].get<double>());
  }
  if (signal.time.empty()) failUsage(fmt::format("'{}' has no points", signal.name));
  return signal;
}

std::vector<Signal> signalsIn(const Json& data, const Model& model) {
  if (data.is_object()) return readSignals(textIn(data, "path"), textIn(data, "text"), model, Gaps::Skipped);
  std::vector<Signal> signals;
  for (const Json& each : data) signals.push_back(signalIn(each));
  return signals;
}

/// Null if there is none.
const flat::Variable* variableOf(const Signal& signal, const Model& model) {
  const auto found = model.names().find(signal.name);
  return found && !found->empty() ? &model.flat().variables[found->front().variable] : nullptr;
}

/// How often the values turn back by more than `least`.
int turnsOf(const std::vector<double>& values, double least) {
  int turns = 0;
  double direction = 1;
  for (double furthest = values[0]; const double value : values) {
    if (direction * (furthest - value) > least) {
      direction = -direction;
      ++turns;
    }
    if (direction * (value - furthest) > 0) furthest = value;
  }
  return turns;
}

double spreadOf(const std::vector<double>& values) {
  const Summary summary = summarize(values);
  return summary.deviation > 0 ? summary.deviation : summary.mean != 0 ? std::abs(summary.mean) : 1;
}

}  // namespace

Residuals::Residuals(Compiler& compiler, Tally& tally, const Setup& setup, const Json& question) {
  const Json& experiments = question.at("experiments");
  if (experiments.empty() || experiments.size() > kMostExperiments)
    failUsage(fmt::format("a fit takes the data of 1 to {} experiments", kMostExperiments));
  for (const Json& experiment : experiments) add(compiler, tally, setup, experiment, question);
  formGroups();
  if (size() < varied().size())
    failUsage(
        fmt::format("{} parameters cannot be fitted to fewer points, and the data have {}", varied().size(), size()));
  if (static_cast<double>(size()) * static_cast<double>(varied().size()) > kMostSlopes)
    failUsage("the points times the parameters of a fit may be up to 20 million");
}

void Residuals::add(Compiler& compiler, Tally& tally, Setup setup, const Json& experiment, const Json& question) {
  const auto set = [&](const std::string& name, const std::string& value) {
    for (const Json& varied : question.at("vary")) {
      if (textIn(varied, "name") == name)
        failUsage(fmt::format("'{}' cannot be varied, since an experiment sets it", name));
    }
    setParameter(setup.request, name, value);
  };
  const Json own = experiment.value("parameters", Json::object());
  for (const auto& entry : own.items()) set(entry.key(), entry.value().get<std::string>());
  Model model = compiler.compile(setup.request);

  // A signal is a setting of the experiment, an input, or something to compare with.
  std::vector<Signal> inputs;
  std::vector<std::string> variables;
  std::vector<double> times;
  bool compilesAgain = false;
  for (Signal& signal : signalsIn(experiment.at("data"), model)) {
    const flat::Variable* variable = variableOf(signal, model);
    const bool isParameter = variable != nullptr ? variable->variability <= ir::Variability::Parameter
                                                 : signal.name.ends_with(flat::kStartSuffix);
    if (isParameter && std::ranges::min(signal.values) == std::ranges::max(signal.values)) {
      set(signal.name, fmt::format("{}", signal.values[0]));
      compilesAgain = true;
    } else if (isParameter || (variable != nullptr && variable->restingValue != nullptr)) {
      inputs.push_back(std::move(signal));
      compilesAgain = true;
    } else {
      columns_.push_back(std::ranges::find(variables, signal.name) - variables.begin());
      if (columns_.back() == variables.size()) variables.push_back(signal.name);
      times.insert(times.end(), signal.time.begin(), signal.time.end());
      const std::size_t first = series.empty() ? 0 : size();
      series.push_back({experiments_.size(), signal.name, std::move(signal.time), std::move(signal.values), first});
    }
  }
  if (variables.empty()) failUsage("the data have no variable to compare with, only inputs or parameters");
  if (!inputs.empty()) {
    if (setup.script) failUsage("the data have inputs of their own, so no other inputs or recording can be used");
    setup.request.steering = flat::Steering::Inputs;
    setup.script = [inputs](const Model& steered, Choices& choices) {
      return scriptOf(inputs, steered, steered.settings(choices).startTime);
    };
  }
  if (compilesAgain) model = compiler.compile(setup.request);
  std::ranges::sort(times);
  times.erase(std::ranges::unique(times).begin(), times.end());
  setup.choices.stopTime = std::max(times.back(), model.settings(setup.choices).startTime);
  std::vector<Varied> varied = experiments_.empty() ? variedIn(question, model) : this->varied();
  experiments_.push_back({{compiler, tally, std::move(setup), model, std::move(varied), std::move(variables)}, times});
  if (const double start = experiments_.back().trials.startTime(); times.front() < start)
    failUsage(
        fmt::format("the data begin at time {}, before the run does at {}; set the start time", times.front(), start));
}

void Residuals::formGroups() {
  constexpr std::size_t kLong = 30;
  std::map<std::string, std::size_t> shortOnes;
  std::vector<std::vector<double>> values;
  for (Series& each : series) {
    each.group = each.time.size() < kLong ? shortOnes.try_emplace(each.variable, groups).first->second : groups;
    values.resize(groups = std::max(groups, each.group + 1));
    values[each.group].insert(values[each.group].end(), each.values.begin(), each.values.end());
  }
  for (Series& each : series) {
    each.spread = spreadOf(values[each.group]);
    each.weight = 1 / each.spread;
  }
}

double Residuals::unseenSwings(const Point& point) {
  double most = 0;
  constexpr std::size_t kDensest = 2000;
  for (std::size_t number = 0; number < series.size(); ++number) {
    const Series& each = series[number];
    if (each.time.size() < 2 || each.time.size() > kDensest) continue;
    std::vector<double> times;
    for (std::size_t k = 0; k + 1 < each.time.size(); ++k) {
      for (const double share : {0.0, 0.17, 0.38, 0.53, 0.79})
        times.push_back(std::lerp(each.time[k], each.time[k + 1], share));
    }
    times.push_back(each.time.back());
    const Trace trace = experiments_[each.experiment].trials.run(point, {.level = level, .times = times});
    const auto turnsAt = [&](std::span<const double> when) {
      std::vector<double> values;
      for (const double time : when) values.push_back(trace.at(columns_[number], time));
      return turnsOf(values, 0.1 * each.spread);
    };
    if (trace.failure) continue;
    const double seen = turnsAt(each.time);
    most = std::max(most, (turnsAt(times) - seen - 1) / (seen + 1));
  }
  return most;
}

std::span<const double> Residuals::timesSeen(std::size_t experiment) const {
  const std::vector<double>& times = experiments_[experiment].times;
  return {times.begin(), std::ranges::upper_bound(times, std::lerp(times.front(), times.back(), horizon))};
}

std::vector<double> Residuals::weights() const {
  std::vector<double> all;
  for (const Series& each : series) {
    const double end = timesSeen(each.experiment).back();
    for (const double time : each.time) all.push_back(time <= end ? each.weight : 0);
  }
  return all;
}

std::size_t Residuals::pointsSeen() const { return size() - std::ranges::count(weights(), 0.0); }

std::vector<double> Residuals::weigh(const std::vector<double>& predicted) const {
  std::vector<double> weighed = weights();
  for (const Series& each : series) {
    for (std::size_t k = 0; k < each.values.size(); ++k)
      weighed[each.first + k] *= predicted[each.first + k] - each.values[k];
  }
  return weighed;
}

void Residuals::distribute(std::size_t experiment, const Response& response, std::vector<double>& points) const {
  const std::span<const double> times = timesSeen(experiment);
  points.resize(size());
  for (std::size_t number = 0; number < series.size(); ++number) {
    const Series& each = series[number];
    for (std::size_t k = 0, row = 0; each.experiment == experiment && k < each.time.size(); ++k) {
      while (row + 1 < times.size() && times[row] < each.time[k]) ++row;
      points[each.first + k] = response[columns_[number] * times.size() + row];
    }
  }
}

std::optional<std::vector<double>> Residuals::predict(const Point& point) {
  std::vector<double> points;
  for (std::size_t k = 0; k < experiments_.size(); ++k) {
    const Trace trace = experiments_[k].trials.run(point, {.level = level, .times = timesSeen(k), .isTentative = true});
    if (trace.failure) return std::nullopt;
    distribute(k, responseOf(trace, timesSeen(k)), points);
  }
  return points;
}

Residuals::Reference Residuals::confirm(const Point& point, int finer) {
  Reference reference;
  for (std::size_t k = 0; k < experiments_.size(); ++k) {
    Trace trace = experiments_[k].trials.run(point, {.level = level + finer, .confirms = true, .times = timesSeen(k)});
    if (trace.failure) throw Error(*trace.failure);
    distribute(k, responseOf(trace, timesSeen(k)), reference.values);
    reference.confirmed = reference.confirmed && trace.confirmed;
    std::ranges::move(trace.diagnostics, std::back_inserter(reference.diagnostics));
  }
  return reference;
}

std::optional<Slopes> Residuals::differentiate(const Point& point, SlopeMethod method) {
  Slopes all{std::vector<Response>(point.size())};
  for (std::size_t k = 0; k < experiments_.size(); ++k) {
    const Manner manner{.level = level, .times = timesSeen(k)};
    Slopes own;
    while (own.byParameter.size() < point.size()) {
      if (!extendSlopes(own, experiments_[k].trials, point, manner, method)) return std::nullopt;
    }
    for (std::size_t j = 0; j < point.size(); ++j) distribute(k, own.byParameter[j], all.byParameter[j]);
    all.exact = all.exact && own.exact;
    all.settled = all.settled && own.settled;
  }
  return all;
}

}  // namespace orrery::service::study
