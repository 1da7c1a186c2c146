#include "runtime/settings.h"

#include <array>

namespace orrery::runtime {

namespace {

constexpr std::array<const char*, 6> kSolverNames = {"auto", "adams", "bdf", "ida", "rk-like", "radau"};

}  // namespace

const char* solverName(Solver solver) { return kSolverNames.at(static_cast<std::size_t>(solver)); }

std::optional<Solver> findSolver(std::string_view name) {
  for (std::size_t i = 0; i < kSolverNames.size(); ++i) {
    if (name == kSolverNames.at(i)) return static_cast<Solver>(i);
  }
  return std::nullopt;
}

}  // namespace orrery::runtime
