#include "service/curves/spectrum.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "service/curves/fourier.h"
#include "service/curves/solution.h"

namespace orrery::service {
namespace {

/// The times that are analysed.
struct Analysed {
  double from = 0;
  double to = 0;
  int periods = 0;  ///< Of the fundamental, if there is one.
};

Analysed timesFor(const SpectrumQuestion& question, std::span<const double> times) {
  constexpr double kMostPeriods = 1e6;
  // Whole periods must not be lost to the rounding of a time, or of a typed frequency.
  constexpr double kSlack = 1e-9;
  if (times.empty()) failUsage("the run has no result to take a spectrum of");
  const double slack = kSlack * (times.back() - times.front());
  Analysed span{question.from.value_or(times.front()), question.to.value_or(times.back())};
  for (const double time : {span.from, span.to}) {
    if (time >= times.front() - slack && time <= times.back() + slack) continue;
    failUsage(fmt::format("the run lasts from {:g} s to {:g} s, so it has no spectrum at {:g} s", times.front(),
                          times.back(), time));
  }
  span = {std::max(span.from, times.front()), std::min(span.to, times.back())};
  if (span.from >= span.to)
    failUsage(
        fmt::format("a spectrum needs a span of time, and there is none from {:g} s to {:g} s", span.from, span.to));
  if (!question.fundamental) return span;

  const double frequency = *question.fundamental;
  if (!(frequency > 0)) failUsage("the fundamental must be a positive frequency");
  const double periods = std::floor((span.to - span.from) * frequency * (1 + kSlack));
  if (periods < 1) {
    failUsage(fmt::format("a period of {:g} Hz lasts {:g} s, which does not fit between {:g} s and {:g} s", frequency,
                          1 / frequency, span.from, span.to));
  }
  if (periods > kMostPeriods) failUsage("the fundamental is too high: the limit is a million periods");
  return {std::max(span.from, span.to - periods / frequency), span.to, static_cast<int>(periods)};
}

/// Their largest difference, as a fraction of the largest line. A ripple is judged by itself, and not by the mean.
double differenceOf(const Lines& fine, const Lines& coarse, double smallestScale) {
  const std::vector<double>& own = fine.amplitudes;
  const std::vector<double>& other = coarse.amplitudes;
  const double scale = std::max(*std::max_element(own.begin() + 1, own.end()), smallestScale);
  double largest = 0;
  for (std::size_t k = 0; k < std::min(own.size(), other.size()); ++k) {
    const double difference = std::abs(own[k] - other[k]);
    if (difference > 0) largest = std::max(largest, difference / (k == 0 ? std::max(scale, own[0]) : scale));
  }
  return largest;
}

double peakOfRows(Run& run, const std::string& variable) {
  return measure({Measure::Peak, variable}, {run.times(), run.values({&variable, 1})[0]}, {});
}

}  // namespace

Spectrum spectrumOf(Run& run, const SpectrumQuestion& question) {
  // These two are those by which a run is confirmed.
  constexpr double kAgreement = 1e-3;
  constexpr double kOfMagnitude = 1e-5;
  constexpr int kTopRung = 3;
  constexpr double kNotable = 0.01;
  runtime::Simulation& simulation = run.simulation();
  const vm::Reading reading = scalarReading(run, question.variable);
  if (simulation.status() == runtime::Status::Running) failUsage("a spectrum needs a run that has ended");
  const Analysed span = timesFor(question, run.times());
  const auto linesAt = [&](int rung) -> std::optional<Lines> {
    const std::optional<runtime::Trace> trace = simulation.trace({{reading}, {{0, span.from, span.to}}, rung});
    if (!trace) return std::nullopt;
    const Curve curve{trace->times, trace->values[0]};
    return span.periods > 0 ? harmonicsOf(curve, span.from, span.to, span.periods) : tonesOf(curve, span.from, span.to);
  };

  std::optional<Lines> lines = linesAt(0);
  const double smallestScale = kOfMagnitude * peakOfRows(run, question.variable);
  double difference = HUGE_VAL;
  // A coarser pass is a fair witness only for a run that has been confirmed already.
  const bool settled = simulation.confirmation() && simulation.confirmation()->doubt == runtime::Doubt::None;
  if (const std::optional<Lines> coarse = lines && settled && !question.quick ? linesAt(-1) : std::nullopt)
    difference = differenceOf(*lines, *coarse, smallestScale);
  for (int rung = 1; rung <= kTopRung && difference > kAgreement && !(question.quick && lines); ++rung) {
    std::optional<Lines> finer = linesAt(rung);
    if (!finer && lines) break;
    if (lines) difference = differenceOf(*finer, *lines, smallestScale);
    lines = std::move(finer);
  }
  if (!lines) {
    failUsage(fmt::format("{} cannot be followed closely enough for a spectrum up to {:g} s; choose an earlier end",
                          question.variable, span.to));
  }

  Spectrum spectrum{{}, std::move(lines->amplitudes), lines->thd, span.from, span.to, difference <= kAgreement, {}};
  const double spacing = question.fundamental.value_or(1 / (span.to - span.from)) / lines->perPeriod;
  for (std::size_t k = 0; k < spectrum.amplitude.size(); ++k)
    spectrum.frequency.push_back(spacing * static_cast<double>(k));
  if (!spectrum.confirmed && !question.quick) {
    spectrum.remarks.push_back(fmt::format(
        "the spectrum of {} is not confirmed: {}", question.variable,
        std::isfinite(difference)
            ? fmt::format("at two tolerances it differs by {:.1f} % of its largest amplitude", 100 * difference)
            : "no run at another tolerance came through"));
  }
  if (lines->beyond > kNotable) {
    spectrum.remarks.push_back(fmt::format("{:.0f} % of the power of {} lies above {:g} Hz, where this spectrum ends",
                                           100 * lines->beyond, question.variable, spectrum.frequency.back()));
  }
  if (question.fundamental && !spectrum.thd) {
    spectrum.remarks.push_back(
        fmt::format("{} has nothing at {:g} Hz, so it has no THD", question.variable, *question.fundamental));
  }
  return spectrum;
}

}  // namespace orrery::service
