#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace orrery::runtime {

enum class Solver : std::uint8_t { Auto, Adams, Bdf, Ida, RungeKutta, Radau };

/// As the command line spells it: "auto", "adams", "bdf", "ida", "rk-like", "radau".
const char* solverName(Solver solver);
std::optional<Solver> findSolver(std::string_view name);

struct Settings {
  double startTime = 0;
  double stopTime = 1;
  double interval = 0.002;  ///< Time between rows.
  /// If there are any, the rows are at these ascending times instead, besides the start, the stop and the events.
  std::vector<double> times = {};
  /// Nobody chose the interval, so rows are added where the curves need them.
  bool addsRows = false;
  double tolerance = 1e-6;
  Solver solver = Solver::Auto;
  /// A run whose frames outgrow this fails, and keeps the rows that it has.
  std::size_t resultBytes = std::size_t{1} << 30;
};

}  // namespace orrery::runtime
