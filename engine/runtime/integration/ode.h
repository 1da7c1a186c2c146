#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

namespace orrery::runtime {

/// Where a square matrix may be nonzero, by compressed rows. Each row's columns ascend and include the diagonal.
struct Sparsity {
  std::vector<int> rowStarts;
  std::vector<int> columns;
};

/// Where the next step starts.
struct StepStart {
  double time;
  const double* states;
  double lastStep;
  double longestStep;
  double elapsed;  ///< Since the method was restarted.
};

/// Spreads the integers evenly over [0, 1). States that move by such shares also move the differences between them.
inline double unequalShare(std::int64_t index) { return std::fmod(0.6180339887 * static_cast<double>(index), 1.0); }

/// x' = f(t, x), smooth between events.
class Ode {
 public:
  virtual ~Ode() = default;

  /// The typical magnitude of each state.
  virtual std::span<const double> nominals() const = 0;
  /// False where f has no value; the integrator then tries a shorter step.
  virtual bool derivatives(double time, const double* states, double* rates) = 0;
  /// Like `derivatives`, at a point far from the solution, which must not affect later evaluations.
  virtual bool explore(double time, const double* states, double* rates) { return derivatives(time, states, rates); }
  /// How often f has had no value.
  virtual std::int64_t undefinedPoints() const { return 0; }
  virtual const Sparsity& sparsity() = 0;

  int size() const { return static_cast<int>(nominals().size()); }
};

}  // namespace orrery::runtime
