#include "service/study/study.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "service/bytes.h"
#include "service/live/requests.h"

namespace orrery::service::study {

Json attach(std::string& data, std::span<const double> numbers) {
  appendBytes(data, numbers);
  return {{"$", {data.size() - numbers.size_bytes(), data.size()}}};
}

Study::Study(Compiler& compiler, const Json& question) : compiler_(compiler), quick_(question.value("quick", false)) {}

Json Study::ask(const std::string& call, const Json& request, std::string_view /*bulk*/, std::string& data) {
  if (call != "advance") failUsage(fmt::format("this study has no call \"{}\"", call));
  const Json budget = request.value("milliseconds", Json());
  return advance(budget.is_null() ? HUGE_VAL : budget.get<double>(), data);
}

Json Study::advance(double milliseconds, std::string& data) {
  constexpr double kYear = 3e10;
  const std::chrono::duration<double, std::milli> budget(std::min(milliseconds, kYear));
  deadline_ = Clock::now() + std::chrono::duration_cast<Clock::duration>(budget);
  const bool pauses = !confirming_ && milliseconds < kYear;
  try {
    while (status_ == runtime::Status::Running) {
      step();
      if (isDue() || (pauses && confirming_)) break;
    }
  } catch (...) {
    diagnostics_.push_back(currentFailure());
    status_ = runtime::Status::Failed;
  }
  const bool running = status_ == runtime::Status::Running;
  const bool done = status_ == runtime::Status::Done;
  Json progress = {{"status", running ? "running"
                              : done  ? "done"
                                      : "failed"},
                   {"confirming", running && confirming_},
                   {"runs", tally_.runs},
                   {"failedRuns", tally_.failed},
                   {"diagnostics", toJson(std::exchange(diagnostics_, {}))}};
  if (done) progress["confirmed"] = confirmed_;
  const bool isNew = std::exchange(hasNews_, false) && (running || done);
  if (isNew) answer_ = std::make_shared<Json>(answer(columns_ = {}));
  if (answer_ && (isNew || done)) {
    progress["answer"] = *answer_;
    data = columns_;
  }
  describe(progress);
  return progress;
}

void Study::finish(bool confirmed, std::vector<Diagnostic> diagnostics) {
  std::ranges::move(diagnostics, std::back_inserter(diagnostics_));
  confirmed_ = confirmed;
  status_ = runtime::Status::Done;
}

void Study::tellOfFailures(std::int64_t failed, std::int64_t runs, const Diagnostic& first, Severity severity) {
  Diagnostic told{.code = "failed-runs",
                  .message = fmt::format("{} of {} runs failed", failed, runs),
                  .notes = {{first.range, "the first to fail: " + first.message}},
                  .severity = severity};
  told.notes.insert(told.notes.end(), first.notes.begin(), first.notes.end());
  diagnostics_.push_back(std::move(told));
}

std::size_t countIn(const Json& question, const char* key) {
  const auto count = question.at(key).get<double>();
  if (!(count >= 0) || count != std::floor(count)) failUsage(fmt::format("the {} must be a whole number", key));
  return static_cast<std::size_t>(std::min(count, 1e9));
}

std::vector<Varied> variedIn(const Json& question, const Model& model) {
  constexpr std::size_t kMostVaried = 50;
  const Json& given = question.at("vary");
  if (given.empty()) failUsage("name at least one parameter to vary");
  if (given.size() > kMostVaried) failUsage(fmt::format("a search can vary up to {} parameters", kMostVaried));
  std::vector<Varied> varied;
  for (const Json& each : given) {
    const auto bound = [&](const char* key) {
      return each.value(key, Json()).is_null() ? std::nullopt : std::optional(each[key].get<double>());
    };
    setBounds(varied.emplace_back(describeVaried(model, textIn(each, "name"))), bound("low"), bound("high"));
  }
  return varied;
}

std::unique_ptr<Study> makeStudy(const std::string& kind, Compiler& compiler, Setup setup, const Json& question) {
  const bool replays = !question.contains("input") && question.at("settings").contains("recording");
  if (replays || question.contains("input")) {
    setup.request.steering = replays ? flat::Steering::InputsAndGrabbing : flat::Steering::Inputs;
    setup.script = [question](const Model& model, Choices& choices) { return scriptIn(question, model, choices); };
  }
  if (kind == "sensitivities") return makeSensitivities(compiler, std::move(setup), question);
  if (kind == "fit") return makeFit(compiler, setup, question);
  if (kind == "optimize") return makeOptimization(compiler, std::move(setup), question);
  if (kind == "sample") return makeSample(compiler, std::move(setup), question);
  if (kind == "map") return makeMap(compiler, std::move(setup), question);
  failUsage(fmt::format("there is no study \"{}\"", kind));
}

}  // namespace orrery::service::study
