#pragma once

#include <optional>
#include <vector>

#include "service/linear/transfer.h"

namespace orrery::service::linear {

struct FrequencyPoint {
  double frequency = 0;  ///< In rad/s.
  double gain = 0;
  double phase = 0;  ///< In radians, without jumps of a full turn.
};

FrequencyPoint respond(const Transfer& transfer, double frequency);
/// Two decades beyond all poles and zeros, with extra points at resonances. A sampled system's ends at half its rate.
std::vector<FrequencyPoint> frequencyResponse(const Transfer& transfer);

/// The points at which the phase is an odd multiple of pi, from the frequency 0 on.
std::vector<FrequencyPoint> phaseCrossovers(const Transfer& loop, const std::vector<FrequencyPoint>& response);

/// How near a loop with this transfer function, closed by negative feedback, is to instability. Of several crossovers
/// each is the nearest.
struct Margins {
  std::optional<FrequencyPoint> gainCrossover;   ///< The gain is 1.
  std::optional<FrequencyPoint> phaseCrossover;  ///< The phase is an odd multiple of pi.
};
Margins marginsOf(const Transfer& loop, const std::vector<FrequencyPoint>& response);

/// The lowest frequency at which the power has fallen to half of that at rest, if there is one.
std::optional<FrequencyPoint> cornerOf(const Transfer& transfer, const std::vector<FrequencyPoint>& response);

struct StepResponse {
  struct Settling {
    double finalValue = 0;
    double overshoot = 0;     ///< As a fraction of the final value.
    double riseTime = 0;      ///< From 10 to 90 %.
    double settlingTime = 0;  ///< To within 2 %.
  };
  std::vector<double> times;
  std::vector<double> values;
  std::optional<Settling> settling;  ///< If it is stable, and ends away from zero.
};
StepResponse stepResponse(const Channel& channel, const Transfer& transfer);

}  // namespace orrery::service::linear
