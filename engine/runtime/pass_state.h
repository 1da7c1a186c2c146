#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "runtime/history.h"
#include "runtime/model.h"

namespace orrery::runtime {

/// What lasts through a pass, whichever variant of the model is running.
struct PassState {
  explicit PassState(const Environment& environment) {
    context.readFile = [this, read = environment.readFile](const std::string& path) {
      hasReadFile = true;
      return read ? read(path) : std::nullopt;
    };
    context.print = [this](const std::string& line) {
      if (!muted) printed.push_back(line);
    };
    context.automaticSeed = environment.automaticSeed;
    context.cCode = environment.cCode;
  }
  PassState(const PassState&) = delete;
  PassState& operator=(const PassState&) = delete;
  ~PassState() = default;

  externals::Context context;
  /// By `vm::Delay::serial`, and by the position among those that share one.
  std::map<std::pair<int, int>, DelayLine> delays;
  std::vector<Transport> transports;
  std::vector<Diagnostic> diagnostics;
  std::vector<double> toldAt;  ///< The times of the first diagnostics.
  std::vector<std::string> printed;
  std::vector<SourceRange> warned;
  std::optional<Diagnostic> termination;
  std::int64_t evaluations = 0;
  bool hasReadFile = false;
  bool muted = false;  ///< The point being evaluated is no part of the solution.
};

}  // namespace orrery::runtime
