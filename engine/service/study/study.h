#pragma once

#include <chrono>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "service/json.h"
#include "service/study/trials.h"

/// Questions that take many runs, as wasm-bindings/api/study-types.ts declares them.
namespace orrery::service::study {

/// Appends the numbers to the reply's data, and gives what stands for them in its JSON.
Json attach(std::string& data, std::span<const double> numbers);

/// Works in slices, so that it can show its progress and be stopped.
class Study {
 public:
  Study(Compiler& compiler, const Json& question);
  Study(const Study&) = delete;
  Study& operator=(const Study&) = delete;
  virtual ~Study() = default;

  /// Answers `advance`, and any call of its own kind. `bulk` came with the request, and `data` goes with the reply.
  virtual Json ask(const std::string& call, const Json& request, std::string_view bulk, std::string& data);

 protected:
  /// Does a run or a few. An error that it throws fails the study.
  virtual void step() = 0;
  virtual Json answer(std::string& data) const = 0;
  /// Adds to the progress, or corrects it.
  virtual void describe(Json& /*progress*/) const {}

  bool isDue() const { return Clock::now() >= deadline_; }
  /// With the messages of the run that gave the answer.
  void finish(bool confirmed, std::vector<Diagnostic> diagnostics = {});
  /// Says that so many of so many runs have failed, and why the first did.
  void tellOfFailures(std::int64_t failed, std::int64_t runs, const Diagnostic& first, Severity severity);

  Compiler& compiler_;
  const bool quick_;
  Tally tally_;
  bool confirming_ = false;
  bool hasNews_ = false;  ///< The answer has changed since the last progress.
  std::vector<Diagnostic> diagnostics_;

 private:
  using Clock = std::chrono::steady_clock;

  Json advance(double milliseconds, std::string& data);

  Clock::time_point deadline_;
  runtime::Status status_ = runtime::Status::Running;
  bool confirmed_ = false;
  // The last answer and its data, which are given again at the end.
  std::shared_ptr<Json> answer_;
  std::string columns_;
};

/// The whole number in a field that the question must have.
std::size_t countIn(const Json& question, const char* key);
/// The parameters that a question varies, with their bounds.
std::vector<Varied> variedIn(const Json& question, const Model& model);

// Each throws if the model or the question is wrong.
std::unique_ptr<Study> makeSensitivities(Compiler& compiler, Setup setup, const Json& question);
std::unique_ptr<Study> makeFit(Compiler& compiler, const Setup& setup, const Json& question);
std::unique_ptr<Study> makeOptimization(Compiler& compiler, Setup setup, const Json& question);
std::unique_ptr<Study> makeSample(Compiler& compiler, Setup setup, const Json& question);
std::unique_ptr<Study> makeMap(Compiler& compiler, Setup setup, const Json& question);

/// By the name of its method in the API.
std::unique_ptr<Study> makeStudy(const std::string& kind, Compiler& compiler, Setup setup, const Json& question);

}  // namespace orrery::service::study
