#pragma once

#include <cmath>
#include <cstdint>
#include <span>

#include "runtime/derivatives/lanes.h"
#include "vm/system.h"

namespace orrery::runtime {

using vm::Sparsity;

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
  /// At the point of the last call of `derivatives`: the derivative of f along some directions in the states.
  /// `slopes` may be the same array as `directions`.
  virtual bool differentiate(std::span<const Lanes> directions, int count, std::span<Lanes> slopes) = 0;
  /// At that point too: the size of the terms that make up each rate, with the time taken to be of the size given.
  virtual bool measureTerms(double time, std::span<double> sizes) = 0;
  virtual const Sparsity& sparsity() = 0;
  /// Of f, or of its derivative along one direction.
  virtual std::int64_t evaluations() const = 0;

  int size() const { return static_cast<int>(nominals().size()); }
};

}  // namespace orrery::runtime
