#include "runtime/tracer.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <utility>

#include "runtime/confirmation/comparison.h"
#include "runtime/confirmation/ladder.h"

namespace orrery::runtime {
namespace {

/// The range of a curve within a window, as far as the result shows it. `rows` holds the curve at each.
double rangeWithin(const Problem& problem, Pass& result, const vm::Reading& reading, std::span<const double> rows,
                   const TraceRequest::Window& window) {
  // A curve that has come to rest would otherwise be followed through its own errors.
  constexpr double kOfPeak = 1e-4;
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  double peak = 0;
  const auto include = [&](double time, double value) {
    peak = std::max(peak, std::abs(value));
    if (time < window.from || time > window.to) return;
    low = std::min(low, value);
    high = std::max(high, value);
  };
  const std::span<const double> times = result.frames().times();
  for (std::size_t row = 0; row < times.size(); ++row) include(times[row], rows[row]);
  // The rows may all fall on one phase of a wave, and the samples cannot.
  const int curve = problem.curves ? problem.curves->slots.find(reading.slot) : -1;
  for (std::size_t k = 0; curve >= 0 && k < result.samples().count(); ++k)
    include(problem.curves->times[k], reading.factor * result.samples().sample(k)[curve]);
  return std::max(high - low, kOfPeak * peak);
}

/// How far each curve may be from the lines between its points.
std::vector<double> allowancesFor(const Problem& problem, Pass& result, const TraceRequest& request) {
  const double share = request.rung < 0 ? 1e-4 : 3e-6 / (1 + request.rung);
  std::vector<double> allowances(request.readings.size(), HUGE_VAL);
  std::map<int, std::vector<double>> rows;
  for (const TraceRequest::Window& window : request.windows) {
    const vm::Reading& reading = request.readings[window.reading];
    if (window.from == window.to || !reading.varies) continue;
    std::vector<double>& own = rows[window.reading];
    if (own.empty()) own = result.frames().table({&reading, 1}, 0, result.frames().times().size());
    const double allowance = share * rangeWithin(problem, result, reading, own, window);
    allowances[window.reading] = std::clamp(allowance, std::numeric_limits<double>::min(), allowances[window.reading]);
  }
  return allowances;
}

Accuracy accuracyFrom(const Accuracy& base, int rung) {
  // Steps of a round length would end right on kinks, where rounding may hide them.
  constexpr double kUneven = 0.9637417;
  Accuracy accuracy = accuracyAt(rung, base.relative);
  accuracy.depth *= base.depth;
  accuracy.stride *= kUneven * base.stride;
  accuracy.sizes = base.sizes;
  return accuracy;
}

class Tracer {
 public:
  Tracer(const Problem& problem, Pass& result, const TraceRequest& request)
      : request_(request),
        allowances_(allowancesFor(problem, result, request)),
        pass_(problem, {.accuracy = accuracyFrom(result.plan().accuracy, request.rung),
                        .storesRows = false,
                        .observe = [this](double time, Mode& mode) { observe(time, mode); }}) {
    for (const TraceRequest::Window& window : request.windows) stops_.insert(stops_.end(), {window.from, window.to});
    std::ranges::sort(stops_);
    const std::int64_t usual = result.state().evaluations;
    const std::int64_t budget = budgetFor(problem.model.system, usual, problem.parts);
    const double points = std::min(std::clamp(static_cast<double>(budget) / 4, 2e4, 1e6),
                                   2e7 / static_cast<double>(request.readings.size()));
    // It differs from rung to rung, so that two traces cannot miss the same wave alike.
    shortest_ = (stops_.back() - stops_.front()) / points * (request.rung % 2 == 0 ? 1 : 1.41);
    mostEvaluations_ = budget + 4 * usual + 20 * static_cast<std::int64_t>(points);
    trace_.values.resize(request.readings.size());
  }
  Tracer(const Tracer&) = delete;
  Tracer& operator=(const Tracer&) = delete;

  std::optional<Trace> run(double startTime) {
    const double end = stops_.back();
    // One point past the end shows that all events there are over.
    while (pass_.status() == Status::Running && pass_.time() <= end + simultaneous(end)) {
      if (pass_.state().evaluations > mostEvaluations_) return std::nullopt;
      const auto next = std::ranges::upper_bound(stops_, pass_.time());
      pass_.pauseAt(next != stops_.end() ? *next : HUGE_VAL);
      pass_.proceed();
    }
    if (trace_.times.empty()) return std::nullopt;
    const double missing = end - trace_.times.back();
    if (missing <= 0) return std::move(trace_);
    // Two passes never call `terminate` at quite the same time.
    if (pass_.status() == Status::Failed || missing > kAgreement * (end - startTime)) return std::nullopt;
    trace_.times.push_back(end);
    for (std::vector<double>& values : trace_.values) values.push_back(values.back());
    return std::move(trace_);
  }

 private:
  void observe(double time, Mode& mode) {
    if (time < stops_.front() - simultaneous(time)) return;
    const auto [found, isNew] = readings_.try_emplace(&mode);
    if (isNew) found->second = resolveIn(mode);
    mode.instance.complete();
    // An event may move the time by a rounding.
    trace_.times.push_back(trace_.times.empty() ? std::min(time, stops_.front()) : std::max(time, trace_.times.back()));
    for (std::size_t k = 0; k < found->second.size(); ++k) {
      Mode& owner = request_.readings[k].varies ? mode : pass_.modes().first();
      trace_.values[k].push_back(found->second[k].in(owner.instance.slots()));
    }
  }

  /// From this point on the mode follows the curves closely. Gives their readings there.
  std::vector<vm::Reading> resolveIn(Mode& mode) const {
    std::vector<vm::Reading> readings;
    std::vector<std::pair<int, double>> followed;
    for (std::size_t k = 0; k < allowances_.size(); ++k) {
      const vm::Reading& given = request_.readings[k];
      const vm::Reading& own = readings.emplace_back(given.varies ? mode.translate(given) : given);
      if (std::isfinite(allowances_[k]) && own.slot != vm::kNoSlot) followed.emplace_back(own.slot, allowances_[k]);
    }
    if (followed.empty()) return readings;
    mode.inspector->resolveCurves(followed, shortest_);
    mode.inspector->acceptBreak(true);
    return readings;
  }

  const TraceRequest& request_;
  std::vector<double> allowances_;
  std::vector<double> stops_;
  double shortest_ = 0;
  std::int64_t mostEvaluations_ = 0;
  std::map<const Mode*, std::vector<vm::Reading>> readings_;
  Trace trace_;
  Pass pass_;
};

}  // namespace

std::optional<Trace> traceAgain(const Problem& problem, Pass& result, const TraceRequest& request) {
  return Tracer(problem, result, request).run(problem.settings.startTime);
}

}  // namespace orrery::runtime
