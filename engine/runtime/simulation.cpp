#include "runtime/simulation.h"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "runtime/confirmation/passes.h"
#include "runtime/derivatives/linearization.h"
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

Status Simulation::advance(double milliseconds) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point begin = Clock::now();
  const bool pauses = !confirming() && std::isfinite(milliseconds);
  const auto goesOn = [&] {
    return passes_->status() == Status::Running && !(pauses && confirming()) && !passes_->result().isPaused();
  };
  // Reading the clock leaves WebAssembly, which costs more than a small model's step.
  double lastReading = 0;
  int stride = 1;
  while (goesOn()) {
    for (int k = 0; k < stride && goesOn(); ++k) passes_->proceed();
    const double elapsed = std::chrono::duration<double, std::milli>(Clock::now() - begin).count();
    if (elapsed >= milliseconds) break;
    stride = elapsed - lastReading < 0.5 ? std::min(2 * stride, 64) : 1;
    lastReading = elapsed;
  }
  return passes_->status();
}

Pass& Simulation::onlyPass() { return passes_->result(); }
Status Simulation::status() const { return passes_->status(); }
int Simulation::pass() const { return passes_->resultNumber(); }
bool Simulation::confirming() const { return passes_->confirming(); }
const std::optional<Confirmation>& Simulation::confirmation() const { return passes_->confirmation(); }
double Simulation::time() const { return passes_->result().time(); }
const Settings& Simulation::settings() const { return passes_->problem().settings; }
Statistics Simulation::statistics() const { return passes_->statistics(); }
const std::vector<Event>& Simulation::events() const { return passes_->result().events(); }
const std::vector<StepSpan>& Simulation::steps() const { return passes_->result().steps().spans(); }
std::span<const double> Simulation::times() const { return passes_->result().frames().times(); }

const Model& Simulation::modelAt(std::size_t row) const {
  return passes_->result().frames().modeAt(row).instance.model();
}

std::span<const Diagnostic> Simulation::diagnostics() const {
  if (!passes_->hasFinalResult()) return {};
  return passes_->result().state().diagnostics;
}

std::span<const std::string> Simulation::printed() const {
  if (!passes_->hasFinalResult()) return {};
  return passes_->result().state().printed;
}

std::vector<double> Simulation::table(std::span<const vm::Reading> readings, std::size_t from, std::size_t to) {
  to = std::min(to, times().size());
  return from < to ? passes_->result().frames().table(readings, from, to) : std::vector<double>();
}

std::vector<externals::WrittenFile> Simulation::files() const {
  if (!passes_->hasFinalResult()) return {};
  return externals::writtenFiles(passes_->result().state().context);
}

bool Simulation::changes(const vm::Reading& reading) const {
  return reading.varies || passes_->result().modes().first().tuning.has(reading.slot);
}

std::optional<Trace> Simulation::trace(const TraceRequest& request) {
  return traceAgain(passes_->problem(), passes_->result(), request);
}

Linearization Simulation::linearize(std::span<const Override> inputs, std::span<const vm::Reading> outputs,
                                    std::size_t row, bool steady) {
  if (row >= times().size()) failUsage("the result has no such row");
  return runtime::linearize(passes_->result().modes().first().instance, passes_->result().frames(), inputs, outputs,
                            row, steady);
}

}  // namespace orrery::runtime
