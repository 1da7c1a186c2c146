#include "runtime/simulation.h"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "runtime/linearization.h"
#include "runtime/run.h"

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

Simulation::Simulation(std::shared_ptr<const Executable> executable, const Settings& settings,
                       std::vector<Override> overrides, const Environment& environment)
    : run_(std::make_unique<Run>(std::move(executable), checked(settings), std::move(overrides), environment)) {}

Simulation::~Simulation() = default;

Status Simulation::advance(double milliseconds) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point begin = Clock::now();
  // Reading the clock leaves WebAssembly, which costs more than a small model's step.
  double lastReading = 0;
  int stride = 1;
  while (run_->status_ == Status::Running) {
    for (int k = 0; k < stride && run_->status_ == Status::Running; ++k) run_->proceed();
    const double elapsed = std::chrono::duration<double, std::milli>(Clock::now() - begin).count();
    if (elapsed >= milliseconds) break;
    stride = elapsed - lastReading < 0.5 ? std::min(2 * stride, 64) : 1;
    lastReading = elapsed;
  }
  return run_->status_;
}

double Simulation::time() const { return run_->here_.time; }
const Settings& Simulation::settings() const { return run_->settings_; }
const std::vector<Diagnostic>& Simulation::diagnostics() const { return run_->diagnostics_.all(); }
const std::vector<Event>& Simulation::events() const { return run_->events_; }
const std::vector<StepSpan>& Simulation::steps() const { return run_->steps_.spans(); }
std::span<const double> Simulation::times() const { return run_->frames_.times(); }

Statistics Simulation::statistics() const {
  const Integrator* integrator = run_->integrator_.get();
  if (integrator == nullptr) return {};
  const auto events = std::ranges::count_if(
      run_->events_, [](const Event& event) { return event.cause != Event::Cause::StateSelection; });
  return {integrator->steps(), events, run_->instance_.evaluations(), integrator->jacobians(), integrator->solver()};
}

std::vector<double> Simulation::table(std::span<const Quantity> quantities, std::size_t from, std::size_t to) {
  to = std::min(to, times().size());
  return from < to ? run_->frames_.table(quantities, from, to) : std::vector<double>();
}

Linearization Simulation::linearize(std::span<const Quantity> inputs, std::span<const Quantity> outputs,
                                    std::size_t row, bool steady) {
  return runtime::linearize(run_->instance_, run_->frames_, inputs, outputs, row, steady);
}

}  // namespace orrery::runtime
