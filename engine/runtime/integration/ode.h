#pragma once

#include <span>
#include <vector>

namespace orrery::runtime {

/// Where a square matrix may be nonzero, by compressed rows. Each row's columns ascend and include the diagonal.
struct Sparsity {
  std::vector<int> rowStarts;
  std::vector<int> columns;
};

/// x' = f(t, x), smooth between events.
class Ode {
 public:
  virtual ~Ode() = default;

  /// The typical magnitude of each state.
  virtual std::span<const double> nominals() const = 0;
  /// False where f has no value; the integrator then tries a shorter step.
  virtual bool derivatives(double time, const double* states, double* rates) = 0;
  virtual const Sparsity& sparsity() = 0;

  int size() const { return static_cast<int>(nominals().size()); }
};

}  // namespace orrery::runtime
