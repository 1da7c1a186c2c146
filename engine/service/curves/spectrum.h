#pragma once

#include <optional>
#include <string>
#include <vector>

#include "service/run.h"

/// The shapes that wasm-bindings/api/curve-types.ts declares.
namespace orrery::service {

struct SpectrumQuestion {
  std::string variable;
  std::optional<double> from;
  std::optional<double> to;
  std::optional<double> fundamental;
  bool quick = false;
};

struct Spectrum {
  std::vector<double> frequency;
  std::vector<double> amplitude;
  std::optional<double> thd;
  double from = 0;
  double to = 0;
  bool confirmed = false;
  std::vector<std::string> remarks;
};

/// Traces the curve of a run that has ended, at two accuracies or more, until two spectra agree.
Spectrum spectrumOf(Run& run, const SpectrumQuestion& question);

}  // namespace orrery::service
