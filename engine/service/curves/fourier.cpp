#include "service/curves/fourier.h"

#include <kiss_fftr.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include "service/curves/waveform.h"

namespace orrery::service {
namespace {

/// The first `count` amplitudes of the waveform that `Waveform::smoothed` gave these samples of, once zeros have made
/// it `padding` times as long.
std::vector<double> amplitudesOf(std::vector<double> samples, std::size_t padding, std::size_t count) {
  const auto given = static_cast<double>(samples.size());
  samples.resize(padding * samples.size());
  const auto size = static_cast<int>(samples.size());
  std::size_t bytes = 0;
  kiss_fftr_alloc(size, 0, nullptr, &bytes);
  std::vector<double> memory(bytes / sizeof(double) + 1);
  std::vector<kiss_fft_cpx> transform(size / 2 + 1);
  kiss_fftr(kiss_fftr_alloc(size, 0, memory.data(), &bytes), samples.data(), transform.data());
  std::vector<double> amplitudes(count);
  for (std::size_t k = 1; k < count; ++k) {
    const double angle = std::numbers::pi * static_cast<double>(k) / size;
    const double sinc = std::sin(angle) / angle;
    amplitudes[k] = 2 * std::hypot(transform[k].r, transform[k].i) / (given * sinc * sinc * sinc * sinc);
  }
  return amplitudes;
}

struct Resolved {
  std::vector<double> samples;
  Lines harmonics;
};

/// Takes ever more samples, `oversampling` for each harmonic, until the harmonics hold nearly all of the power.
Resolved resolve(const Waveform& waveform, std::size_t leastHarmonics, std::size_t oversampling) {
  constexpr std::size_t kMostHarmonics = 1U << 17U;
  constexpr double kLeftOut = 1e-3;
  // Rounding has power at every frequency.
  const double power = std::max(waveform.power(), 1e-20 * waveform.mean() * waveform.mean());
  for (std::size_t count = std::min(std::bit_ceil(leastHarmonics), kMostHarmonics);; count *= 2) {
    Resolved resolved{waveform.smoothed(oversampling * count), {}};
    Lines& lines = resolved.harmonics;
    lines.amplitudes = amplitudesOf(resolved.samples, 1, count + 1);
    double missing = waveform.power();
    for (const double amplitude : lines.amplitudes) missing -= amplitude * amplitude / 2;
    lines.beyond = missing > 0 ? missing / power : 0;
    if (lines.beyond < kLeftOut || count == kMostHarmonics) return resolved;
  }
}

/// A trace has several points for each wave, however weak that is.
std::size_t wavesIn(Curve curve) { return curve.time.size() / 6; }

/// Drops what lies far above the last line that could be seen on a chart, and puts the mean first.
void finish(Lines& lines, std::size_t least, double mean) {
  constexpr double kVisible = 1e-4;
  std::vector<double>& amplitudes = lines.amplitudes;
  const double visible = std::max(kVisible * std::ranges::max(amplitudes), 1e-10 * std::abs(mean));
  std::size_t last = amplitudes.size() - 1;
  while (last > 0 && amplitudes[last] <= visible) --last;
  amplitudes.resize(std::min(amplitudes.size(), std::max(2 * last, least) + 1));
  amplitudes[0] = std::abs(mean);
}

}  // namespace

Lines harmonicsOf(Curve curve, double from, double to, int periods) {
  constexpr std::size_t kLeastHarmonics = 1000;
  const Waveform waveform(curve, from, to, periods);
  Lines lines = resolve(waveform, std::max(kLeastHarmonics, wavesIn(curve) / periods), 8).harmonics;
  // By Parseval's theorem, so that it counts the harmonics beyond the last too.
  const double first = lines.amplitudes[1];
  if (first > 1e-5 * std::sqrt(waveform.power()) && first > 1e-10 * std::abs(waveform.mean()))
    lines.thd = std::sqrt(std::max(2 * waveform.power() - first * first, 0.0)) / first;
  finish(lines, kLeastHarmonics, waveform.mean());
  return lines;
}

Lines tonesOf(Curve curve, double from, double to) {
  // A tone between two lines then shows less than 1 % too low.
  constexpr std::size_t kPadding = 4;
  constexpr std::size_t kOversampling = 4;
  const Waveform waveform(curve, from, to, 1);
  Resolved resolved = resolve(waveform, std::max<std::size_t>(4096, wavesIn(curve)), kOversampling);
  std::vector<double>& samples = resolved.samples;
  const std::size_t count = samples.size();

  // Blackman's window, with a mean of 1. What it leaves of the curve's mean would show as a slow tone.
  std::vector<double> window(count);
  double level = 0;
  for (std::size_t k = 0; k < count; ++k) {
    const double cosine = std::cos(2 * std::numbers::pi * static_cast<double>(k) / static_cast<double>(count));
    window[k] = (0.34 - 0.5 * cosine + 0.16 * cosine * cosine) / 0.42;
    level += window[k] * samples[k] / static_cast<double>(count);
  }
  for (std::size_t k = 0; k < count; ++k) samples[k] = window[k] * (samples[k] - level);

  Lines lines{amplitudesOf(std::move(samples), kPadding, kPadding * count / kOversampling + 1), kPadding,
              resolved.harmonics.beyond};
  finish(lines, 100 * kPadding, waveform.mean());
  return lines;
}

}  // namespace orrery::service
