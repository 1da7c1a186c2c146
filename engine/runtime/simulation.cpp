#include "runtime/simulation.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

#include "runtime/confirmation/passes.h"
#include "runtime/derivatives/linearization.h"
#include "runtime/parts/split_run.h"
#include "runtime/tracer.h"

namespace orrery::runtime {

namespace {

Settings checked(const Settings& settings) {
  constexpr double kMostRows = 1e8;
  const double span = settings.stopTime - settings.startTime;
  if (!std::isfinite(span)) failUsage("the start and stop times must be finite");
  if (span < 0) failUsage("the stop time is before the start time");
  if (span > 0 && !(settings.interval > 0 && std::isfinite(settings.interval)))
    failUsage("the interval must be positive");
  if (span > kMostRows * settings.interval) failUsage("the interval is too short: the limit is 100 million rows");
  if (!(settings.tolerance >= 1e-15 && settings.tolerance < 1)) failUsage("the tolerance must be between 1e-15 and 1");
  return settings;
}

}  // namespace

Simulation::Simulation(const Model& model, Variants& variants, const Settings& settings,
                       std::vector<Override> overrides, Environment environment,
                       const std::optional<std::vector<vm::Reading>>& confirmed, Script script) {
  if (script.automaticSeed) environment.automaticSeed = script.automaticSeed;
  if (!environment.automaticSeed) environment.automaticSeed = externals::seedFromClock();
  Problem problem{model, variants, checked(settings), std::move(overrides), std::move(environment), std::move(script)};
  if (confirmed) problem.curves.emplace(model.system, *confirmed, settings);
  passes_ = std::make_unique<Passes>(std::move(problem));
}

Simulation::~Simulation() = default;

void Simulation::keepOnly(std::span<const vm::Reading> readings) { passes_->keepOnly(Kept(readings)); }

Status Simulation::status() const { return split_ ? split_->status() : passes_->status(); }
SplitRun* Simulation::merged() const { return split_ && split_->status() != Status::Running ? split_.get() : nullptr; }

void Simulation::proceed() {
  if (split_) {
    split_->proceed();
    if (split_->hasGivenUp()) split_.reset();
    return;
  }
  passes_->proceed();
  if (!findParts_) return;
  const auto find = std::exchange(findParts_, nullptr);
  Pass& begun = passes_->result();
  const bool plain = begun.modes().current().isFirst && begun.events().empty() && !begun.state().termination;
  if (begun.status() != Status::Running || !plain || passes_->problem().span() == 0) return;
  if (std::unique_ptr<Parts> parts = find())
    split_ = std::make_unique<SplitRun>(passes_->problem(), begun, std::move(parts));
}

Status Simulation::advance(double milliseconds) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point begin = Clock::now();
  const bool pauses = !confirming() && std::isfinite(milliseconds);
  const auto goesOn = [&] {
    return status() == Status::Running && !(pauses && confirming()) && !passes_->result().isPaused();
  };
  // Reading the clock leaves WebAssembly, which costs more than a small model's step.
  double lastReading = 0;
  int stride = 1;
  while (goesOn()) {
    for (int k = 0; k < stride && goesOn(); ++k) proceed();
    const double elapsed = std::chrono::duration<double, std::milli>(Clock::now() - begin).count();
    if (elapsed >= milliseconds) break;
    stride = elapsed - lastReading < 0.5 ? std::min(2 * stride, 64) : 1;
    lastReading = elapsed;
  }
  return status();
}

Pass& Simulation::onlyPass() { return passes_->result(); }
int Simulation::pass() const { return passes_->resultNumber(); }
bool Simulation::confirming() const { return passes_->confirming(); }
const std::optional<Confirmation>& Simulation::confirmation() const {
  return merged() != nullptr ? split_->confirmation() : passes_->confirmation();
}
double Simulation::time() const { return split_ ? split_->time() : passes_->result().time(); }
const Settings& Simulation::settings() const { return passes_->problem().settings; }
Statistics Simulation::statistics() const { return split_ ? split_->statistics() : passes_->statistics(); }
const std::vector<Event>& Simulation::events() const {
  return merged() != nullptr ? split_->log().events() : passes_->result().events();
}
const std::vector<StepSpan>& Simulation::steps() const {
  return merged() != nullptr ? split_->log().steps() : passes_->result().steps().spans();
}
std::span<const double> Simulation::times() const {
  return merged() != nullptr ? split_->rows().times() : passes_->result().frames().times();
}

const Model& Simulation::modelAt(std::size_t row) const {
  return split_ ? passes_->problem().model : passes_->result().frames().modeAt(row).instance.model();
}

std::span<const Diagnostic> Simulation::diagnostics() const {
  if (merged() != nullptr) return split_->log().diagnostics();
  if (!passes_->hasFinalResult()) return {};
  return passes_->result().state().diagnostics;
}

std::span<const std::string> Simulation::printed() const {
  if (!passes_->hasFinalResult() && merged() == nullptr) return {};
  return passes_->result().state().printed;
}

std::vector<double> Simulation::table(std::span<const vm::Reading> readings, std::size_t from, std::size_t to) {
  const std::optional<Kept>& kept = passes_->problem().kept;
  const auto isLost = [&](const vm::Reading& reading) { return reading.varies && kept->find(reading.slot) < 0; };
  if (kept && std::ranges::any_of(readings, isLost)) failUsage("this run has kept only its outputs");
  to = std::min(to, times().size());
  if (from >= to) return {};
  return merged() != nullptr ? split_->rows().table(readings, from, to)
                             : passes_->result().frames().table(readings, from, to);
}

std::vector<externals::WrittenFile> Simulation::files() const {
  if (!passes_->hasFinalResult() && merged() == nullptr) return {};
  return externals::writtenFiles(passes_->result().state().context);
}

bool Simulation::changes(const vm::Reading& reading) const {
  return reading.varies || passes_->result().modes().first().tuning.has(reading.slot);
}

std::optional<Trace> Simulation::trace(const TraceRequest& request) {
  if (!split_) return traceAgain(passes_->problem(), passes_->result(), request);
  // Parts have no pass in common that could be repeated.
  if (!whole_) whole_ = std::make_unique<Passes>(passes_->problem());
  while (whole_->status() == Status::Running) whole_->proceed();
  return traceAgain(whole_->problem(), whole_->result(), request);
}

Linearization Simulation::linearize(std::span<const Override> inputs, std::span<const vm::Reading> outputs,
                                    std::size_t row, bool steady) {
  if (row >= times().size()) failUsage("the result has no such row");
  if (split_ || passes_->problem().kept) internalError("a run that is to be linearized must keep all its frames");
  return runtime::linearize(passes_->result().modes().first().instance, passes_->result().frames(), inputs, outputs,
                            row, steady);
}

}  // namespace orrery::runtime
