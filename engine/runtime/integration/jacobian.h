#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "runtime/integration/ode.h"
#include "runtime/integration/tolerances.h"

namespace orrery::runtime {

/// df/dx, exactly. Columns that share no row take one direction together (Curtis, Powell and Reid, 1974).
class Jacobian {
 public:
  Jacobian(Ode& ode, const Tolerances& tolerances) : ode_(ode), tolerances_(tolerances) {}

  /// False if f has no value there.
  bool update(double time, const double* states);
  /// Whether the values are the same at another point, as they are after an event that changes only an input.
  bool isUnchanged(double time, const double* states, const double* rates);
  /// Whether they would still serve Newton's method there, for a step so many times as long as the one that `solve` is
  /// for. That applies (I / step - J)⁻¹ in place. Values that overstate a stiffness shrink Newton's corrections to
  /// nothing, which would pass for convergence.
  bool serves(double time, const double* states, const double* rates, double growth,
              const std::function<void(double*)>& solve);
  /// In the order of the problem's sparsity.
  const std::vector<double>& values() const { return values_; }
  double diagonal(int row) const;
  void multiply(const double* vector, double* product) const;
  std::int64_t updates() const { return updates_; }

 private:
  void colour();
  bool measureMismatch(double time, const double* states, const double* rates);

  Ode& ode_;
  const Tolerances& tolerances_;
  std::vector<int> colours_;  ///< By column.
  int colourCount_ = 0;
  std::vector<double> values_;
  std::vector<Lanes> lanes_;      ///< Directions, and then the slopes along them.
  std::vector<double> move_;      ///< A small one, of all states at once.
  std::vector<double> expected_;  ///< The change of the rates, by the values.
  std::vector<double> mismatch_;  ///< The true change less that.
  std::int64_t updates_ = 0;
};

}  // namespace orrery::runtime
